package dev.zipper.bench;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;

/**
 * One day's snapshot of a workload.
 *
 * @param additions the days, up to this one, on which a column was added
 */
record Day(Workload workload, int number, List<Integer> additions) {
    static final int THREADS = Runtime.getRuntime().availableProcessors();
    static final String IGNORED = "extracted_at";

    record Column(String name, Kind kind, boolean key) {}

    Day(Workload workload, int number) {
        this(workload, number, List.of());
    }

    LocalDate date() {
        return Workload.date(number);
    }

    /** What it does to a history that ends on the day before. */
    Outcome outcome() {
        return workload.outcome(number - 1, number);
    }

    /** In the order in which {@link Row} writes them. */
    List<Column> columns() {
        List<Column> columns = new ArrayList<>(List.of(new Column("id", Kind.SERIAL, true)));
        if (workload.shape == Shape.COMPOSITE_KEY) {
            columns.add(new Column("branch", Kind.CODE, true));
        }
        for (Kind kind : workload.shape.kinds()) {
            columns.add(new Column(kind.name().toLowerCase(Locale.ROOT) + "_" + columns.size(), kind, false));
        }
        if (workload.shape == Shape.IGNORE) {
            columns.add(new Column(IGNORED, Kind.TIMESTAMP, false));
        }
        additions.forEach(day -> columns.add(new Column("added_" + day, Kind.TOKEN, false)));
        return columns;
    }

    Schema schema() {
        SchemaBuilder.FieldAssembler<Schema> fields =
                SchemaBuilder.record("account").fields();
        for (Column column : columns()) {
            if (column.key()) {
                fields.name(column.name()).type(column.kind().avro).noDefault();
            } else {
                fields.name(column.name()).type().optional().type(column.kind().avro);
            }
        }
        return fields.endRecord();
    }

    /** Gives each core a share of the keys, and returns how many there are. */
    int inShares(Consumer<int[]> writer) {
        int[] keys = workload.order(number);
        IntStream.range(0, THREADS)
                .parallel()
                .forEach(share ->
                        writer.accept(Arrays.copyOfRange(keys, (int) ((long) keys.length * share / THREADS), (int)
                                (keys.length * (share + 1L) / THREADS))));
        return keys.length;
    }
}
