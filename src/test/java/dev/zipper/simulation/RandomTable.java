package dev.zipper.simulation;

import dev.zipper.column.ChainShape;
import dev.zipper.column.Database;
import dev.zipper.column.Roles;
import dev.zipper.protocol.Rules;
import dev.zipper.protocol.SnapshotKind;
import dev.zipper.protocol.Table;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/**
 * Random settings for a table with the columns {@code k} and {@code k2} (the key, or its first part), {@code a} and
 * {@code w} (tracked), {@code o} (perhaps overwritten), {@code n} (perhaps ignored or dropped), and perhaps a deleted flag,
 * a {@code latest-by} and a date column.
 */
final class RandomTable {
    static final LocalDate FIRST_DATE = LocalDate.of(2016, 11, 1);

    final Table table;
    final int partitions;
    final Set<String> tracked = new TreeSet<>(Set.of("a", "w"));
    final Set<String> overwritten = new TreeSet<>();
    final Set<String> ignored = new TreeSet<>();

    RandomTable(String name, Random random) {
        partitions = 1 + random.nextInt(4);
        (random.nextBoolean() ? tracked : overwritten).add("o");
        List<String> dropped = new ArrayList<>();
        List.of(tracked, ignored, ignored, dropped).get(random.nextInt(4)).add("n");
        boolean composite = random.nextBoolean();
        if (!composite) {
            tracked.add("k2");
        }
        String latestBy = random.nextInt(4) == 0 ? "ts" : null;
        Roles roles = new Roles(
                composite ? List.of("k", "K2") : List.of("k"),
                null,
                List.copyOf(ignored),
                List.copyOf(overwritten),
                dropped,
                random.nextInt(3) == 0 ? "day" : null,
                null,
                random.nextBoolean() ? "gone" : null,
                latestBy);
        Stream.ofNullable(latestBy).forEach(ignored::add);
        ChainShape shape = new ChainShape(
                name + "_hs",
                "begindt",
                "enddt",
                LocalDate.of(2999, 12, 31),
                random.nextInt(4) == 0,
                random.nextInt(4) == 0 ? "is_current" : null,
                null,
                Database.POSTGRESQL);
        Rules rules = new Rules(
                random.nextInt(4) == 0 ? SnapshotKind.DELTA : SnapshotKind.FULL,
                random.nextInt(3) == 0,
                random.nextBoolean() ? 0.25 : 0.9,
                0,
                Duration.ofDays(7),
                null);
        table = new Table(name, roles, shape, rules);
    }

    /** One of several schemas that hold the same values in other bytes. */
    Schema schema(int variant, boolean withW) {
        Schema.Type whole = variant % 2 == 0 ? Schema.Type.INT : Schema.Type.LONG;
        Roles roles = table.roles();
        List<Schema.Field> fields = new ArrayList<>();
        fields.add(new Schema.Field("k", optional(Schema.Type.STRING, variant)));
        fields.add(new Schema.Field("k2", Schema.create(whole)));
        Stream.of("a", "o", "n", withW ? "w" : null, roles.latestBy())
                .filter(Objects::nonNull)
                .forEach(column -> fields.add(new Schema.Field(column, optional(whole, variant))));
        Stream.of(roles.deletedColumn(), roles.dateColumn())
                .filter(Objects::nonNull)
                .forEach(column -> fields.add(new Schema.Field(column, optional(Schema.Type.STRING, variant))));
        if (variant > 1) {
            Collections.shuffle(fields, new Random(variant));
        }
        return Schema.createRecord("Row", null, null, false, fields);
    }

    private static Schema optional(Schema.Type type, int variant) {
        List<Schema> branches = List.of(Schema.create(Schema.Type.NULL), Schema.create(type));
        return Schema.createUnion(variant == 3 ? branches.reversed() : branches);
    }

    /** What a row means, for {@link NaiveReplay}. */
    Map<String, String> meaning(Map<String, Object> row) {
        Map<String, String> text = new TreeMap<>();
        row.forEach((column, value) -> {
            if (column.startsWith("k")
                    || tracked.contains(column)
                    || overwritten.contains(column)
                    || ignored.contains(column)) {
                text.put(column, value.toString());
            }
        });
        if ("Y".equals(row.get("gone"))) {
            text.put(NaiveReplay.DELETED, "");
        }
        return text;
    }

    /** A version as the warehouse shows it. */
    Map<String, String> chainRow(NaiveReplay.Span span) {
        ChainShape shape = table.shape();
        Map<String, String> row = new TreeMap<>(span.row());
        row.put("begindt", span.begin().toString());
        row.put(
                "enddt",
                (span.until() == null ? shape.openEnd() : span.until().minusDays(shape.closedInterval() ? 1 : 0))
                        .toString());
        if (shape.currentColumn() != null) {
            row.put(shape.currentColumn(), Boolean.toString(span.until() == null));
        }
        return row;
    }
}
