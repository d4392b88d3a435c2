package dev.zipper.simulation;

import dev.zipper.protocol.Control;
import dev.zipper.protocol.HoldReason;
import dev.zipper.protocol.Run;
import dev.zipper.protocol.SnapshotKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** One random try at a date: its messages in the order they are sent, and what should come of them. */
final class Try {
    /** What goes wrong on the way. */
    enum Flaw {
        NONE(null),
        REDELIVERED(null),
        /** The manifest overtakes some rows. */
        OVERTAKEN(null),
        /** Some rows, and no manifest. */
        CRASHED(null),
        SHORT(HoldReason.SHORT),
        SURPLUS(HoldReason.SURPLUS),
        REJECT(HoldReason.REJECTS),
        CONFLICT(HoldReason.CONFLICT);

        final @Nullable HoldReason hold;

        Flaw(@Nullable HoldReason hold) {
            this.hold = hold;
        }
    }

    final Run run;
    final Flaw flaw;
    final Map<String, Map<String, String>> rows = new TreeMap<>();
    final Deque<Runnable> steps = new ArrayDeque<>();

    /** As the manifest says, until an approval says otherwise. */
    boolean full;

    int manifestOrder = -1;

    private final RandomTable settings;
    private final Rig rig;
    private final Random random;
    private final boolean withW;
    private final int variant;

    Try(RandomTable settings, Rig rig, Random random, Run run, int keys, AtomicInteger manifests) {
        this.settings = settings;
        this.rig = rig;
        this.random = random;
        this.run = run;
        full = random.nextInt(3) > 0;
        withW = random.nextInt(5) == 0;
        variant = random.nextInt(3) == 0 ? random.nextInt(4) : 0;
        double share = random.nextInt(6) == 0 ? 0.15 : full ? 0.85 : 0.4;
        List<Map<String, Object>> drawn = IntStream.range(0, keys)
                .filter(key -> random.nextDouble() < share)
                .mapToObj(this::row)
                .toList();
        flaw = drawn.isEmpty() || random.nextBoolean()
                ? Flaw.NONE
                : Flaw.values()[random.nextInt(Flaw.values().length)];
        drawn.forEach(row -> rows.put((String) row.get("k") + "/" + row.get("k2"), settings.meaning(row)));
        List<Runnable> sends = sends(drawn);
        long count =
                (long) drawn.size() + (flaw == Flaw.SHORT || flaw == Flaw.REJECT ? 1 : flaw == Flaw.SURPLUS ? -1 : 0);
        SnapshotKind kind = full ? SnapshotKind.FULL : SnapshotKind.DELTA;
        boolean countless = flaw == Flaw.NONE && !run.name().isEmpty() && random.nextInt(4) == 0;
        Control.Manifest manifest = new Control.Manifest(
                run,
                countless ? null : count,
                null,
                kind == settings.table.rules().kind() ? null : kind);
        if (flaw != Flaw.CRASHED) {
            sends.add(flaw == Flaw.OVERTAKEN ? random.nextInt(sends.size()) : sends.size(), () -> {
                manifestOrder = manifests.incrementAndGet();
                rig.control(manifest);
            });
        }
        steps.addAll(sends);
    }

    /** Few values, so that rows often come back to what they were. */
    private Map<String, Object> row(int key) {
        boolean composite = settings.table.roles().key().size() > 1;
        Map<String, Object> row =
                new HashMap<>(Map.of("k", "key|" + (composite ? key / 2 : key), "k2", composite ? key % 2 : 0));
        for (String column : withW ? List.of("a", "o", "n", "w") : List.of("a", "o", "n")) {
            int value = random.nextInt(column.equals("n") && !settings.tracked.contains("n") ? 100 : 8);
            if (value >= 6) {
                row.put(column, value);
            }
        }
        if (settings.table.roles().deletedColumn() != null) {
            row.put("gone", random.nextInt(8) == 0 ? "Y" : "no");
        }
        row.put("ts", 10 + random.nextInt(3));
        row.put("day", run.date().toString());
        return row;
    }

    private List<Runnable> sends(List<Map<String, Object>> drawn) {
        List<Map<String, Object>> sent = new ArrayList<>(drawn);
        for (Map<String, Object> row : drawn) {
            if (flaw == Flaw.REDELIVERED && random.nextBoolean()) {
                sent.add(row);
            }
            if (settings.table.roles().latestBy() != null && flaw != Flaw.OVERTAKEN && random.nextBoolean()) {
                sent.add(with(with(row, "ts", random.nextInt(10)), "a", 6 + random.nextInt(2)));
            }
        }
        if (flaw == Flaw.CONFLICT) {
            sent.add(with(with(drawn.getFirst(), "a", 99), "gone", "no"));
        } else if (flaw == Flaw.REJECT) {
            sent.add(with(drawn.getFirst(), "k", null));
        }
        Collections.shuffle(sent, random);
        return sent.stream().map(this::send).collect(Collectors.toCollection(ArrayList::new));
    }

    private static Map<String, Object> with(Map<String, Object> row, String column, @Nullable Object value) {
        Map<String, Object> changed = new HashMap<>(row);
        changed.put(column, value);
        return changed;
    }

    private Runnable send(Map<String, Object> row) {
        int rowVariant = random.nextInt(10) == 0 ? random.nextInt(4) : variant;
        Schema schema = settings.schema(rowVariant, withW);
        Map<String, Object> typed = new HashMap<>(row);
        typed.replaceAll((column, value) ->
                value instanceof Integer whole && rowVariant % 2 == 1 ? (Object) (long) whole : value);
        Map<String, String> headers = new HashMap<>(Message.headers(run));
        if (settings.table.roles().dateColumn() != null && random.nextBoolean()) {
            headers.remove(Run.DATE_HEADER);
        }
        int partition = random.nextInt(rig.partitions());
        return () -> rig.send(partition, Message.of(rig.register(schema), schema, typed, headers));
    }

    NaiveReplay.Accepted accepted() {
        return new NaiveReplay.Accepted(run.date(), manifestOrder, full, rows);
    }
}
