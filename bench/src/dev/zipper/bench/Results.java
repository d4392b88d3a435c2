package dev.zipper.bench;

import static dev.zipper.bench.Contestant.CONSUMER;
import static dev.zipper.bench.Contestant.DUCKDB_CSV;
import static dev.zipper.bench.Contestant.DUCKDB_PARQUET;
import static dev.zipper.bench.Contestant.EMPTY_STREAMS;
import static dev.zipper.bench.Contestant.FIRST_LOAD;
import static dev.zipper.bench.Contestant.LOAD_CSV;
import static dev.zipper.bench.Contestant.NEW_SCHEMA;
import static dev.zipper.bench.Contestant.POSTGRES;
import static dev.zipper.bench.Contestant.STEADY;
import static dev.zipper.bench.Contestant.TEXTBOOK;
import static dev.zipper.bench.Contestant.TEXTBOOK_FIRST_LOAD;
import static dev.zipper.bench.Contestant.UNALIGNED;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.math.Quantiles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The times of the days whose results were right. A speed is the table's rows over the median time. */
final class Results {
    private record Ratio(Contestant of, Contestant to, double goal) {
        String name() {
            return of + "/" + to;
        }
    }

    private static final List<Ratio> RATIOS = List.of(
            new Ratio(STEADY, TEXTBOOK, 12),
            new Ratio(STEADY, POSTGRES, 8),
            new Ratio(STEADY, DUCKDB_CSV, 2),
            new Ratio(STEADY, EMPTY_STREAMS, 0.7),
            new Ratio(UNALIGNED, STEADY, 0.4),
            new Ratio(NEW_SCHEMA, STEADY, 0.25),
            new Ratio(FIRST_LOAD, TEXTBOOK_FIRST_LOAD, 2),
            new Ratio(LOAD_CSV, POSTGRES, 2),
            new Ratio(STEADY, DUCKDB_PARQUET, 2),
            new Ratio(STEADY, CONSUMER, 0.8),
            new Ratio(Contestant.LOAD_GZIP, LOAD_CSV, 0.33),
            new Ratio(Contestant.LOAD_PARQUET, LOAD_CSV, 0.33),
            new Ratio(Contestant.LOAD_ORC, LOAD_CSV, 0.33),
            new Ratio(Contestant.LOAD_AVRO, LOAD_CSV, 0.33),
            new Ratio(Contestant.LOAD_JDBC, LOAD_CSV, 0.33));

    private final int rows;
    private final Map<Contestant, List<Double>> times = new EnumMap<>(Contestant.class);
    private @Nullable Double firstLoaded;

    Results(int rows) {
        this.rows = rows;
    }

    /** Shows a day's time, and keeps it if it counts. */
    void add(Contestant who, int day, boolean counts, double seconds, String detail) {
        Progress.say("%s %s%s: %.2f s%s", who, Workload.date(day), counts ? "" : " (does not count)", seconds, detail);
        if (counts) {
            times.computeIfAbsent(who, none -> new ArrayList<>()).add(seconds);
        }
    }

    void firstLoaded(double seconds) {
        firstLoaded = seconds;
    }

    String text() {
        StringBuilder text = new StringBuilder(
                "%-24s %12s %9s %9s %9s %5s%n".formatted("", "rows/s", "median s", "least s", "most s", "days"));
        times.forEach((who, seconds) -> {
            text.append(line(who.toString(), seconds));
            if (who == FIRST_LOAD && firstLoaded != null) {
                text.append(line("  to loaded", List.of(firstLoaded)));
            }
        });
        for (Ratio ratio : ratios()) {
            text.append(
                    String.format(Locale.ROOT, "%n%-31s %5.2f  (goal %s)", ratio.name(), value(ratio), ratio.goal()));
        }
        return text.toString().stripTrailing();
    }

    String json() {
        ObjectNode json = JsonNodeFactory.instance.objectNode().put("rows", rows);
        ObjectNode speeds = json.putObject("rows_per_second");
        times.forEach((who, seconds) -> speeds.put(who.toString(), speed(seconds)));
        ObjectNode values = json.putObject("ratios");
        ratios().forEach(ratio -> values.put(ratio.name(), Math.floor(value(ratio) * 1000) / 1000));
        return json.toString();
    }

    private String line(String name, List<Double> seconds) {
        return String.format(
                Locale.ROOT,
                "%-24s %,12d %9.2f %9.2f %9.2f %5d%n",
                name,
                speed(seconds),
                median(seconds),
                Collections.min(seconds),
                Collections.max(seconds),
                seconds.size());
    }

    private List<Ratio> ratios() {
        return RATIOS.stream()
                .filter(ratio -> times.containsKey(ratio.of()) && times.containsKey(ratio.to()))
                .toList();
    }

    private double value(Ratio ratio) {
        return median(times.get(ratio.to())) / median(times.get(ratio.of()));
    }

    private long speed(List<Double> seconds) {
        return Math.round(rows / median(seconds));
    }

    private static double median(List<Double> seconds) {
        return Quantiles.median().compute(seconds);
    }
}
