package dev.zipper.snapshot;

import dev.zipper.column.Catalog;
import dev.zipper.protocol.Json;
import dev.zipper.protocol.Meaning;
import dev.zipper.protocol.Run;
import dev.zipper.protocol.Summary;
import dev.zipper.protocol.Table;
import dev.zipper.store.Shelf;
import dev.zipper.store.Store;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that the coordinator keeps, as read from its store, and the time of the event at hand. */
final class Books {
    private static final int MAX_REFUSALS = 20;

    final Table table;
    final int partitions;
    final CoordinatorOutput output;
    final Head head;
    final Ledger ledger;
    final Jobs jobs;

    /** Milliseconds since 1970. */
    long now;

    private final Shelf headShelf;
    private final Shelf meaningShelf;
    private @Nullable Meaning meaning;
    private @Nullable String stopped;
    private @Nullable Summary published;

    Books(Table table, int partitions, Store store, CoordinatorOutput output) {
        this.table = table;
        this.partitions = partitions;
        this.output = output;
        headShelf = new Shelf(store, Shelf.LASTING, 'H');
        meaningShelf = new Shelf(store, Shelf.LASTING, 'S');
        byte[] storedHead = headShelf.get(0);
        head = storedHead == null ? new Head() : Json.read(storedHead, Head.class);
        ledger = new Ledger(table.name(), store, output);
        jobs = new Jobs(store);
        byte[] storedMeaning = meaningShelf.get(0);
        if (storedMeaning != null) {
            meaning = Json.read(storedMeaning, Meaning.class);
            stopped = meaning.conflictWith(table);
        }
    }

    Catalog catalog() {
        return meaning == null ? Catalog.EMPTY : meaning.catalog();
    }

    void setCatalog(Catalog catalog) {
        meaning = Meaning.of(table, catalog);
        meaningShelf.put(0, Json.write(meaning));
    }

    /** Whether the warehouse table that the settings name is the one that this history wrote. */
    boolean ownsTarget() {
        return meaning != null
                && meaning.shape().target().equalsIgnoreCase(table.shape().target());
    }

    void forgetMeaning() {
        meaning = null;
        stopped = null;
        meaningShelf.delete(0);
    }

    boolean stopped() {
        return stopped != null;
    }

    /** The last date that is not in the future: two days after today's in UTC, which no zone is ahead of. */
    LocalDate horizon() {
        return LocalDate.ofInstant(Instant.ofEpochMilli(now), ZoneOffset.UTC).plusDays(2);
    }

    Snapshot newSnapshot(Run run, long seen) {
        Snapshot snapshot = new Snapshot(++head.lastSnapshotId, run);
        snapshot.seen = seen;
        snapshot.heard = ++head.lastOrder;
        snapshot.beganAt = now;
        snapshot.activeAt = now;
        ledger.publish(snapshot, true, now);
        return snapshot;
    }

    void schedule(Job.Reason reason, Snapshot snapshot) {
        jobs.add(new Job.Due(
                ++head.lastOrder, head.roundAsked + 1, reason, snapshot.run, snapshot.id, snapshot.activeAt));
    }

    void refuse(long offset, byte[] message, String reason) {
        output.reject(offset, message, reason);
        head.refusals.add(new Summary.Refusal(offset, reason));
        if (head.refusals.size() > MAX_REFUSALS) {
            head.refusals.remove(0);
        }
    }

    /** Ends an event: after this, the store and the summary topic hold everything. */
    void flush() {
        headShelf.put(0, Json.write(head));
        long handled = head.step instanceof Step.Resetting resetting
                ? resetting.offset()
                : jobs.asked().findFirst().map(Job.Asked::offset).orElse(head.nextControlOffset);
        String trouble = head.troubles.values().stream().findFirst().orElse(null);
        Summary summary = new Summary(
                handled,
                head.changes,
                head.applied,
                head.loaded,
                stopped,
                trouble,
                List.copyOf(head.refusals),
                catalog());
        if (!summary.equals(published)) {
            output.summary(summary);
            published = summary;
        }
    }
}
