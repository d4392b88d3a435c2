package dev.zipper.snapshot;

import dev.zipper.problem.Problem;
import dev.zipper.protocol.Command;
import dev.zipper.protocol.Control;
import dev.zipper.protocol.ControlJson;
import dev.zipper.protocol.Errand;
import dev.zipper.protocol.Report;
import dev.zipper.protocol.SchemaIds;
import dev.zipper.protocol.Table;
import dev.zipper.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/**
 * Decides what becomes of a table's snapshots. Every method that takes the time is one event, after which the store is
 * consistent and may commit; a new instance on the same store goes on from any such point.
 *
 * <p>A manifest or a decision becomes a job. Once a barrier shows that every row written before it has been read, the
 * partitions count its run, it is judged, and they are told to apply it. The next job's count queues up behind that.
 */
public final class Coordinator {
    private final Books books;
    private final Head head;
    private final Verdicts verdicts;
    private final Dispatch dispatch;
    private final Arrivals arrivals;
    private final Completions completions;
    private final Timers timers;

    /** Recovers the coordinator from its store. Times are in milliseconds since 1970. */
    public Coordinator(
            Table table, int partitions, boolean hasWarehouse, Store store, CoordinatorOutput output, long now) {
        books = new Books(table, partitions, store, output);
        books.now = now;
        head = books.head;
        head.troubles.clear();
        verdicts = new Verdicts(books);
        dispatch = new Dispatch(books, verdicts);
        arrivals = new Arrivals(books, verdicts);
        completions = new Completions(books, hasWarehouse);
        timers = new Timers(books, now);
    }

    /** Takes a record of the control topic. */
    public void control(long offset, byte[] message, long now) {
        if (offset < head.nextControlOffset) {
            return;
        }
        books.now = now;
        head.nextControlOffset = offset + 1;
        try {
            Control control = ControlJson.read(message);
            if (control instanceof Control.Reset reset) {
                reset(reset, offset);
            } else {
                noteActivity(control);
                books.jobs.add(new Job.Asked(++head.lastOrder, offset, control));
            }
        } catch (Problem refusal) {
            books.refuse(offset, message, refusal.getMessage());
        }
        proceed();
    }

    private void noteActivity(Control control) {
        for (Snapshot snapshot : books.ledger.open()) {
            if ((control instanceof Control.Manifest manifest && manifest.run().equals(snapshot.run))
                    || (control instanceof Control.Approve approve
                            && approve.date().equals(snapshot.date()))) {
                snapshot.activeAt = Math.max(books.now, snapshot.activeAt + 1);
                books.ledger.save(snapshot);
            }
        }
    }

    /** A reset does not queue: it is the way out for a table that is stopped or stuck. */
    private void reset(Control.Reset reset, long offset) {
        if (reset.offsets().size() != books.partitions) {
            throw Problem.badInput("Expected an offset for each of the %d partitions, and found %d. Use 'zipper reset'."
                    .formatted(books.partitions, reset.offsets().size()));
        }
        boolean emptyTarget =
                books.ownsTarget() || (head.step instanceof Step.Resetting earlier && earlier.emptyTarget());
        books.jobs.clear();
        books.ledger.clear();
        books.forgetMeaning();
        head.epoch++;
        head.step = new Step.Resetting(offset, books.partitions, emptyTarget);
        head.applications.clear();
        head.applied = head.changes;
        head.loaded = head.changes;
        head.schemaIds = SchemaIds.NONE;
        head.approvedLosses = Positions.NONE;
        head.pendingDoubt = Doubt.NONE;
        head.doubtUntil = 0;
        for (int partition = 0; partition < books.partitions; partition++) {
            head.lostBefore.put(partition, reset.offsets().get(partition));
        }
        books.output.multicast(new Command.Reset(head.epoch, reset.offsets()));
    }

    /** Takes a record of the reports topic. */
    public void report(long offset, Report report, long now) {
        if (offset < head.nextReportOffset) {
            return;
        }
        books.now = now;
        head.nextReportOffset = offset + 1;
        if (!(report instanceof Report.OfEpoch stamped) || stamped.epoch() == head.epoch) {
            take(report);
        }
        proceed();
    }

    private void take(Report report) {
        switch (report) {
            case Report.Seen seen -> arrivals.seen(seen);
            case Report.Lost lost -> arrivals.lost(lost.partition(), lost.before());
            case Report.Reached reached -> arrivals.reached(reached);
            case Report.Counted counted -> verdicts.counted(counted.tally());
            case Report.Prepared prepared -> verdicts.prepared(prepared);
            case Report.Applied applied -> completions.applied(applied);
            case Report.Loaded loaded -> completions.loaded(loaded.change());
            case Report.Stuck stuck -> head.troubles.compute(stuck.lane(), (_, _) -> stuck.cause());
            case Report.Wiped _ -> {
                if (head.step instanceof Step.Resetting step) {
                    head.step = new Step.Resetting(step.offset(), step.awaited() - 1, step.emptyTarget());
                }
            }
            case Report.Cleared cleared -> {
                if (head.step instanceof Step.Resetting && cleared.epoch() == head.epoch) {
                    head.step = null;
                }
            }
        }
    }

    /** Lets time pass. It is due once after a start, and then at {@link #nextTick()}. */
    public void tick(long now) {
        books.now = now;
        arrivals.show();
        timers.fire();
        proceed();
    }

    public OptionalLong nextTick() {
        return LongStream.concat(timers.next().stream(), arrivals.showTimes()).min();
    }

    /** The errands that should be under way now. Any other that is may be given up. */
    public List<Errand> errands() {
        List<Errand> errands = new ArrayList<>();
        if (head.roundAsked > head.roundPassed && books.jobs.first() != null && !books.stopped()) {
            errands.add(new Errand.Barrier(head.roundAsked));
        }
        if (head.step instanceof Step.Preparing preparing && !books.stopped()) {
            errands.add(preparing.errand());
        } else if (head.step instanceof Step.Resetting resetting && resetting.awaited() == 0) {
            errands.add(new Errand.Clear(head.epoch, resetting.emptyTarget()));
        }
        completions.errand().ifPresent(errands::add);
        return errands;
    }

    private void proceed() {
        for (Job job = books.jobs.first();
                job != null && head.step == null && !books.stopped() && passed(job);
                job = books.jobs.first()) {
            dispatch.begin(job);
            if (head.step == null) {
                books.jobs.finishFirst();
            }
        }
        if (head.roundAsked == head.roundPassed && !books.jobs.all().allMatch(this::passed)) {
            head.roundAsked++;
        }
        completions.watch();
        head.troubles.keySet().retainAll(errands().stream().map(Errand::lane).toList());
        books.flush();
    }

    private boolean passed(Job job) {
        return switch (job) {
            case Job.Asked asked -> asked.offset() < head.controlReached;
            case Job.Due due -> due.round() <= head.roundPassed;
        };
    }
}
