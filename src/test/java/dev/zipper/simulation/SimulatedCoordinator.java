package dev.zipper.simulation;

import dev.zipper.protocol.Command;
import dev.zipper.protocol.Errand;
import dev.zipper.protocol.Json;
import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.Report;
import dev.zipper.protocol.Summary;
import dev.zipper.protocol.Table;
import dev.zipper.snapshot.Coordinator;
import dev.zipper.snapshot.CoordinatorOutput;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** The coordinator's task. */
final class SimulatedCoordinator extends SimulatedTask implements CoordinatorOutput {
    private static final int CONTROL = 0;
    private static final int REPORTS = 1;

    private final Supplier<Table> table;
    private final SimulatedTopics topics;
    private final LongSupplier clock;
    private Coordinator coordinator;
    private boolean ticked;

    /** The errands whose reports this instance has sent. */
    final Set<Errand> done = new HashSet<>();

    SimulatedCoordinator(Supplier<Table> table, SimulatedTopics topics, LongSupplier clock) {
        this.table = table;
        this.topics = topics;
        this.clock = clock;
    }

    @Override
    void recover() {
        coordinator =
                new Coordinator(table.get(), topics.inbox.size(), true, stores.getFirst(), this, clock.getAsLong());
        ticked = false;
        done.clear();
    }

    /** They begin before the state that asks for them has committed, as they do in the service. */
    List<Errand> errands() {
        List<Errand> wanted = coordinator.errands();
        done.retainAll(wanted);
        return wanted.stream().filter(errand -> !done.contains(errand)).toList();
    }

    long nextTick() {
        return coordinator.nextTick().orElse(Long.MAX_VALUE);
    }

    private boolean due() {
        return !ticked || nextTick() <= clock.getAsLong();
    }

    @Override
    boolean hasWork() {
        return topics.control.readable(positions[CONTROL]) || topics.reports.readable(positions[REPORTS]) || due();
    }

    @Override
    void step(Random random) {
        long now = clock.getAsLong();
        switch (random.nextInt(4)) {
            case 0 ->
                positions[CONTROL] = topics.control.read(
                        positions[CONTROL], 1, (offset, message) -> coordinator.control(offset, message, now));
            case 1 -> {
                if (due()) {
                    ticked = true;
                    coordinator.tick(now);
                }
            }
            default ->
                positions[REPORTS] = topics.reports.read(
                        positions[REPORTS],
                        4,
                        (offset, report) -> coordinator.report(offset, Json.read(report, Report.class), now));
        }
    }

    @Override
    public void multicast(Command command) {
        byte[] bytes = Json.write(command);
        topics.inbox.forEach(inbox -> inbox.append(bytes, transaction));
    }

    @Override
    public void ledger(LedgerEntry entry, boolean moved) {
        topics.ledger.append(entry, transaction);
    }

    @Override
    public void erase(long id) {
        topics.ledger.append(id, transaction);
    }

    @Override
    public void summary(Summary summary) {
        topics.summary.append(summary, transaction);
    }

    @Override
    public void reject(long offset, byte[] message, String reason) {
        topics.rejects.append(reason, transaction);
    }
}
