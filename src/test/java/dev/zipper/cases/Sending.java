package dev.zipper.cases;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.zipper.protocol.Control;
import dev.zipper.protocol.Run;
import dev.zipper.protocol.SnapshotKind;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One snapshot of a script. {@code D1{a=x,b=(y,NULL)}} is a full one and {@code ΔD2{(p,q)=z}} a delta. Each has a run of its
 * own, a manifest with the right {@code rows} and, unless it is written {@code {}}, also the unchanged key {@code k}.
 *
 * <p>Among the rows, {@code 1..100=x} is a hundred keys, {@code no a} is only a remark, {@code a deleted} is {@code a=(NULL,Y)},
 * {@code garbage} is no Avro and {@code tombstone} has no value.
 *
 * <p>Departures follow in angle brackets: {@code no k}, {@code no run}, {@code run R}, {@code no count}, {@code rows N},
 * {@code records N}, {@code no manifest}, {@code no date} (header), {@code full} (said in the manifest) and {@code by key}
 * (partitioned so, and not at random).
 */
record Sending(LocalDate date, boolean delta, List<Row> rows, List<String> departures) {
    static final String UNCHANGED_KEY = "k";
    static final Row GARBAGE = new Row(List.of("garbage"), List.of());
    static final Row TOMBSTONE = new Row(List.of("tombstone"), List.of());

    /** A comma that is in no brackets. */
    static final Splitter ITEMS =
            Splitter.onPattern(",(?![^(]*\\))").trimResults().omitEmptyStrings();

    private static final Pattern SNAPSHOT = Pattern.compile("(Δ?)(D\\d+|[\\d-]{10})\\{([^}]*)}(?:<([^>]*)>)?");
    private static final Pattern DEPARTURE =
            Pattern.compile("no (k|run|count|manifest|date)|run .+|(rows|records) \\d+|full|by key");

    /** A key's parts, and the values of the other columns; those left out are NULL. */
    record Row(List<String> key, List<String> values) {}

    static List<Sending> parse(String script) {
        checkArgument(SNAPSHOT.matcher(script).replaceAll("").isBlank(), "Not a script: %s", script);
        return SNAPSHOT.matcher(script)
                .results()
                .map(found -> {
                    List<String> departures = ITEMS.splitToList(Objects.requireNonNullElse(found.group(4), ""));
                    checkArgument(departures.stream().allMatch(DEPARTURE.asMatchPredicate()), departures);
                    List<Row> rows = new ArrayList<>();
                    ITEMS.split(found.group(3)).forEach(item -> rows(item).forEach(rows::add));
                    if (!found.group(3).isEmpty() && !departures.contains("no k")) {
                        rows.add(new Row(List.of(UNCHANGED_KEY), List.of()));
                    }
                    return new Sending(
                            Days.date(found.group(2)), !found.group(1).isEmpty(), rows, departures);
                })
                .toList();
    }

    private static Stream<Row> rows(String item) {
        if (item.startsWith("no ")) {
            return Stream.empty();
        }
        if (item.equals("garbage") || item.equals("tombstone")) {
            return Stream.of(item.equals("garbage") ? GARBAGE : TOMBSTONE);
        }
        List<String> sides = Splitter.on('=').splitToList(item.replace(" deleted", "=(NULL,Y)"));
        List<String> range = Splitter.on("..").splitToList(sides.getFirst());
        Stream<String> keys = range.size() == 1
                ? range.stream()
                : IntStream.rangeClosed(Integer.parseInt(range.getFirst()), Integer.parseInt(range.get(1)))
                        .mapToObj(Integer::toString);
        return keys.map(key -> new Row(tuple(key), tuple(sides.get(1))));
    }

    private static List<String> tuple(String text) {
        return ITEMS.splitToList(CharMatcher.anyOf("()").trimFrom(text));
    }

    boolean has(String departure) {
        return departures.contains(departure);
    }

    private Optional<String> after(String word) {
        return departures.stream()
                .filter(departure -> departure.startsWith(word + " "))
                .map(departure -> departure.substring(word.length() + 1))
                .findFirst();
    }

    Run run(String ownName) {
        return new Run(date, has("no run") ? "" : after("run").orElse(ownName));
    }

    Control.Manifest manifest(Run run) {
        Long records = after("records").map(Long::valueOf).orElse(null);
        Long count = after("rows").map(Long::valueOf).orElse(has("no count") || records != null ? null : keys());
        return new Control.Manifest(run, count, records, kind());
    }

    private Long keys() {
        return rows.stream()
                .filter(row -> row != TOMBSTONE)
                .map(Row::key)
                .distinct()
                .count();
    }

    private @Nullable SnapshotKind kind() {
        return delta ? SnapshotKind.DELTA : has("full") ? SnapshotKind.FULL : null;
    }
}
