package dev.zipper.past;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import dev.zipper.bytes.ByteReader;
import dev.zipper.bytes.ByteWriter;
import dev.zipper.bytes.Malformed;
import dev.zipper.client.LoadProgress;
import dev.zipper.client.Loader;
import dev.zipper.client.ProgressMeter;
import dev.zipper.client.Published;
import dev.zipper.column.Catalog;
import dev.zipper.column.Roles;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.problem.Problem;
import dev.zipper.row.DateText;
import dev.zipper.row.Fields;
import dev.zipper.row.Layout;
import dev.zipper.row.Row;
import dev.zipper.row.RowCheck;
import dev.zipper.row.RowComparer;
import dev.zipper.source.DatedRow;
import dev.zipper.source.Query;
import dev.zipper.source.Source;
import dev.zipper.spill.Spill;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.avro.Schema;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A history table, read whole and sorted on disk. */
public final class Past implements AutoCloseable {
    private static final byte[] NO_PREFIX = {};
    private static final Pattern TIME_OF_DAY = Pattern.compile("[ T](?!00:00(:00(\\.0+)?)?(?![:.\\d]))\\d\\d?:");

    private final TableSettings table;
    private final PastOptions options;
    private final PastColumns columns;
    private final Source source;
    private final Schema schema;
    private final Layout layout;
    private final RowComparer comparer;
    private final Survey survey = new Survey();
    private final Spill spill;

    /** Runs the query, and throws a problem if its columns do not fit the table. */
    public Past(Query query, String sql, TableSettings table, PastOptions options) {
        this.table = table;
        this.options = options;
        columns = new PastColumns(table, options);
        source = query.run(
                sql,
                columns.forReading(),
                options.through(),
                ImmutableMap.of("--begin-column", options.beginColumn(), "--end-column", options.endColumn()));
        schema = columns.row(source.schema());
        Roles roles = table.table().roles();
        layout = new Layout(schema, roles);
        comparer = new RowComparer(Catalog.EMPTY.with(
                List.of(layout.columns()), roles, table.table().shape()));
        spill = new Spill();
    }

    /**
     * Reads and tidies every row, and sends nothing.
     *
     * @param report takes what was found, before any overlap is refused
     * @throws Problem unless the history can be adopted
     */
    public void read(Consumer<LoadProgress> progress, Consumer<Survey> report) {
        sort(new ProgressMeter(List.of(source), progress));
        tidy(survey, (key, piece) -> {});
        survey.requireInterval(options);
        report.accept(survey);
        survey.requireSound(options);
    }

    public Published publish(Settings settings, Consumer<LoadProgress> progress) {
        ByteWriter value = new ByteWriter();
        ProgressMeter meter = new ProgressMeter(List.of(), progress);
        return new Loader(settings, table)
                .loadPast(
                        PastColumns.published(schema),
                        options.through(),
                        (prefix, rows) -> tidy(new Survey(), (key, piece) -> {
                            Fields.appendAll(piece.row(), value.clear().append(prefix, 0, prefix.length));
                            rows.accept(new DatedRow(
                                    options.through(),
                                    key,
                                    value.writeLong(piece.begin())
                                            .writeLong(piece.until())
                                            .toArray()));
                            meter.row("Sending");
                        }));
    }

    /** A spilt value is a row's begin and end, and then its kept fields. */
    private void sort(ProgressMeter meter) {
        Row read = Fields.view(source.schema());
        Row kept = new Row(layout, NO_PREFIX, 0, 0);
        int[] fields = columns.kept(source.schema());
        int begin = columns.position(source.schema(), options.beginColumn());
        int end = columns.position(source.schema(), options.endColumn());
        ByteWriter value = new ByteWriter();
        ByteWriter key = new ByteWriter();
        AtomicLong number = new AtomicLong();
        source.read(NO_PREFIX, (row, bytesRead) -> {
            number.incrementAndGet();
            try {
                read.wrap(read.layout(), row.value(), 0, row.value().length);
                int from = value.clear()
                        .writeLong(begin(Fields.text(read, begin)))
                        .writeLong(end(Fields.text(read, end)))
                        .size();
                for (int field : fields) {
                    Fields.appendWhole(read, field, value);
                }
                kept.wrap(layout, value.array(), from, value.size());
                kept.writeKey(key);
                RowCheck.check(kept, table.table().shape().database());
            } catch (Malformed e) {
                throw Problem.badInput("The query, row %d: %s. Correct it in the query, or leave it out."
                        .formatted(number.get(), StringUtils.stripEnd(e.getMessage(), ".")));
            }
            spill.put(key.toArray(), number.get(), value.toArray());
            meter.rowRead(source, bytesRead);
        });
    }

    private long begin(@Nullable String text) {
        if (text == null) {
            throw new Malformed("its '%s' is NULL".formatted(options.beginColumn()));
        }
        survey.withTime += TIME_OF_DAY.matcher(text).find() ? 1 : 0;
        return day(text, options.beginColumn());
    }

    private long end(@Nullable String text) {
        return text == null || text.isBlank() || text.equals("infinity") ? Span.OPEN : day(text, options.endColumn());
    }

    private long day(String text, String column) {
        ZoneId zone = table.table().roles().dateZone();
        try {
            return DateText.parse(
                            text,
                            table.habits().dateOrder(),
                            zone == null ? table.habits().timeZone() : zone)
                    .toEpochDay();
        } catch (Problem problem) {
            throw new Malformed(
                    "in column '%s': %s".formatted(column, problem.getMessage().replace("'date-zone'", "'time-zone'")));
        }
    }

    private void tidy(Survey findings, BiConsumer<byte[], Tidier.Piece> pieces) {
        Tidier tidier = new Tidier(options, comparer, findings);
        spill.forEach((key, values) -> {
            List<Span> spans = new ArrayList<>(values.size());
            for (Spill.Placed placed : values) {
                ByteReader in = new ByteReader(placed.value());
                spans.add(new Span(
                        in.readLong(), in.readLong(), new Row(layout, in.array(), in.position(), in.array().length)));
            }
            tidier.tidy(new String(key, UTF_8), spans).forEach(piece -> pieces.accept(key, piece));
        });
    }

    @Override
    public void close() {
        spill.close();
    }
}
