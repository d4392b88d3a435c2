package dev.zipper.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zipper.protocol.Control;
import dev.zipper.protocol.HoldReason;
import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.Run;
import dev.zipper.protocol.SnapshotKind;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

/** A seeded sequence of tries, retractions and decisions, which holds a rig against {@link NaiveReplay} whenever it rests. */
final class Scenario {
    private final RandomTable settings;
    private final Rig rig;
    private final Random random;
    private final Audit audit;
    private final Map<Run, Try> tries = new LinkedHashMap<>();
    private final List<Try> sending = new ArrayList<>();
    private final AtomicInteger manifests = new AtomicInteger();
    private final int keys;
    private final int length;
    private final boolean inOrder;
    private int day;

    /** A large one may have hundreds of keys, or dozens of dates. */
    Scenario(RandomTable settings, Rig rig, Random random, boolean mayBeLarge) {
        this.settings = settings;
        this.rig = rig;
        this.random = random;
        audit = new Audit(settings, rig, tries);
        int size = mayBeLarge ? random.nextInt(60) : -1;
        keys = size == 0 ? 200 : 1 + random.nextInt(6);
        length = size == 1 ? 90 : 3 + random.nextInt(8);
        inOrder = random.nextInt(4) == 0;
    }

    void play() {
        if (random.nextBoolean()) {
            rig.settle();
        }
        for (int i = 0; i < length; i++) {
            int choice = random.nextInt(60);
            if (choice < 6 && !inOrder) {
                rig.control(new Control.Retract(randomDate()));
            } else if (choice < 18) {
                rest();
                decide(false);
            } else if (choice == 18) {
                reset();
            } else {
                begin();
            }
        }
        for (rest(); decide(true); rest()) {
            assertThat(sending).isEmpty();
        }
    }

    /** Retracts every date, after which nothing may be left. */
    void undo() {
        tries.keySet().stream().map(Run::date).distinct().forEach(date -> rig.control(new Control.Retract(date)));
        rest();
        assertThat(rig.warehouse()).isEmpty();
    }

    private LocalDate randomDate() {
        return RandomTable.FIRST_DATE.plusDays(random.nextInt(length));
    }

    private void begin() {
        day += random.nextInt(4) == 0 ? 2 : 1;
        LocalDate date = inOrder ? RandomTable.FIRST_DATE.plusDays(day) : randomDate();
        Run run = new Run(
                date, random.nextInt(4) > 0 || tries.containsKey(new Run(date, "")) ? "run-" + tries.size() : "");
        Try next = new Try(settings, rig, random, run, keys, manifests);
        tries.put(run, next);
        sending.add(next);
        send(inOrder && random.nextInt(4) > 0 ? Integer.MAX_VALUE : random.nextInt(2 * keys + 2));
    }

    /** Sends so many messages of the tries under way, interleaved. */
    private void send(int messages) {
        for (int i = 0; i < messages && !sending.isEmpty(); i++) {
            Try one = sending.get(random.nextInt(sending.size()));
            one.steps.remove().run();
            sending.removeIf(other -> other.steps.isEmpty());
        }
    }

    private void rest() {
        send(Integer.MAX_VALUE);
        rig.settle();
        audit.check();
    }

    private void reset() {
        send(Integer.MAX_VALUE);
        rig.control(new Control.Reset(rig.snapshotEnds()));
        rig.settle();
        tries.clear();
        audit.startOver();
        assertThat(rig.ledger()).isEmpty();
        assertThat(rig.warehouse()).isEmpty();
    }

    /** Approves or discards some open snapshots, or all, and says whether there were any. */
    private boolean decide(boolean all) {
        List<LedgerEntry> open =
                rig.ledger().stream().filter(entry -> entry.state().open()).toList();
        for (LedgerEntry entry : open) {
            String run = Objects.requireNonNullElse(entry.run(), "");
            if (!all && random.nextBoolean()) {
                continue;
            }
            if (entry.reason() == null || entry.reason() == HoldReason.CONFLICT || random.nextInt(4) == 0) {
                rig.control(new Control.Discard(entry.date(), run));
            } else {
                SnapshotKind kind = random.nextBoolean() ? SnapshotKind.FULL : SnapshotKind.DELTA;
                boolean partial = entry.reason() == HoldReason.SHORT || entry.reason() == HoldReason.REJECTS;
                audit.approved(new Run(entry.date(), run), entry.reason(), partial ? kind : null);
                rig.control(new Control.Approve(entry.date(), run, entry.reason(), partial ? kind : null));
            }
        }
        if (!all) {
            rest();
        }
        return !open.isEmpty();
    }
}
