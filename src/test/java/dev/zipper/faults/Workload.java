package dev.zipper.faults;

import dev.zipper.protocol.Control;
import dev.zipper.protocol.Run;
import dev.zipper.protocol.SnapshotKind;
import dev.zipper.simulation.NaiveReplay;
import dev.zipper.simulation.NaiveReplay.Accepted;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A seeded series of full, delta, late, replaced and retracted dates. None of them may be held, so what the warehouse must
 * hold follows from what was sent, with no word from the ledger.
 */
final class Workload {
    static final String SCHEMA = """
            {"type": "record", "name": "t", "fields": [
              {"name": "k", "type": "string"}, {"name": "v", "type": "string"}]}""";

    private static final List<String> KEYS =
            IntStream.range(0, 20_000).mapToObj(key -> "k" + key).toList();

    /** Few, so that keys also go back to a value that they had. */
    private static final List<Map<String, String>> ROWS = IntStream.range(0, 8)
            .mapToObj(value -> Map.of("v", ("value " + value).repeat(1 + value)))
            .toList();

    private final Random random;
    private final Upstream upstream;
    private final List<Accepted> accepted = new ArrayList<>();
    private final Map<String, Integer> sent = new TreeMap<>();
    private Map<String, Map<String, String>> today = new HashMap<>();
    private LocalDate newest = LocalDate.of(2001, 1, 1);
    private int steps;
    private long lastOffset = -1;

    Workload(Random random, Upstream upstream) {
        this.random = random;
        this.upstream = upstream;
        KEYS.forEach(key -> today.put(key, anyRow()));
    }

    void step() throws IOException {
        int dice = steps++ < 2 ? 0 : random.nextInt(10);
        if (dice < 4) {
            today = changed(today);
            newest = newest.plusDays(2);
            send("full", newest, true, today);
        } else if (dice < 6) {
            Map<String, Map<String, String>> rows = new HashMap<>();
            random.ints(1_000, 0, KEYS.size()).forEach(key -> rows.put(KEYS.get(key), anyRow()));
            send("delta", newest.plusDays(1 - random.nextInt(6)), false, rows);
        } else if (dice < 8) {
            send("late", newest.minusDays(1 + 2L * random.nextInt(3)), true, changed(today));
        } else if (dice < 9) {
            send("replaced", recentDate(), true, changed(today));
        } else if (accepted.size() > 3) {
            LocalDate date = recentDate();
            accepted.removeIf(snapshot -> snapshot.date().equals(date));
            write("retracted", new Control.Retract(date));
        }
    }

    private LocalDate recentDate() {
        return accepted.get(accepted.size() - 1 - random.nextInt(Math.min(4, accepted.size())))
                .date();
    }

    private Map<String, Map<String, String>> changed(Map<String, Map<String, String>> before) {
        Map<String, Map<String, String>> after = new HashMap<>(before);
        random.ints(600, 0, KEYS.size()).forEach(key -> after.put(KEYS.get(key), anyRow()));
        random.ints(100, 0, KEYS.size()).forEach(key -> after.remove(KEYS.get(key)));
        return after;
    }

    private Map<String, String> anyRow() {
        return ROWS.get(random.nextInt(ROWS.size()));
    }

    private void send(String kind, LocalDate date, boolean full, Map<String, Map<String, String>> rows)
            throws IOException {
        Run run = new Run(date, "step-" + steps);
        boolean aligned = random.nextBoolean();
        for (Map.Entry<String, Map<String, String>> row : rows.entrySet()) {
            upstream.send(run, aligned, List.of(row.getKey(), row.getValue().get("v")));
        }
        accepted.add(new Accepted(date, steps, full, rows));
        // Counting records, not keys, holds a snapshot of which any row was taken twice.
        write(kind, new Control.Manifest(run, null, (long) rows.size(), full ? SnapshotKind.FULL : SnapshotKind.DELTA));
    }

    void write(String kind, Control control) {
        lastOffset = upstream.write(control);
        sent.merge(kind, 1, Integer::sum);
    }

    /** The date of the next daily snapshot. */
    LocalDate nextDate() {
        return newest.plusDays(2);
    }

    long lastOffset() {
        return lastOffset;
    }

    /** Each version as its key, value, begin and end. */
    List<String> expected() {
        return new NaiveReplay(Set.of("v"), Set.of(), false)
                .chain(accepted).stream()
                        .map(span -> String.join(
                                "|",
                                span.key(),
                                span.row().get("v"),
                                span.begin().toString(),
                                span.until() == null
                                        ? "2999-12-31"
                                        : span.until().toString()))
                        .toList();
    }

    @Override
    public String toString() {
        return sent.toString();
    }
}
