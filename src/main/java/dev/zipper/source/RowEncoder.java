package dev.zipper.source;

import static java.util.Objects.requireNonNull;

import dev.zipper.bytes.ByteWriter;
import dev.zipper.bytes.Malformed;
import dev.zipper.column.Roles;
import dev.zipper.config.Habits;
import dev.zipper.config.TableSettings;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Topics;
import dev.zipper.row.DateText;
import dev.zipper.row.Layout;
import dev.zipper.row.Row;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/** Turns the rows that a cursor passes into the rows of a table. */
final class RowEncoder {
    static final String TOO_LARGE = "A row may have " + Topics.MAX_ROW_BYTES
            + " bytes as Avro, and this has more. Shorten it, or look for a stray quote.";

    private final Content.Cursor cursor;
    private final List<Integer> cells;
    private final FieldWriter[] writers;
    private final Content.Step[] steps;
    private final byte[] prefix;
    private final Layout layout;
    private final Row view;
    private final ByteWriter value = new ByteWriter();
    private final ByteWriter key = new ByteWriter();
    private final int dateCell;
    private final TableSettings table;

    // Rows of one date mostly come together, so the last date is kept with its text.
    private @Nullable LocalDate date;
    private String dateText = "";

    /** Without a date for the whole source, each row's is read from its date column. */
    RowEncoder(SourcePlan plan, Content.Cursor cursor, byte[] prefix) {
        Schema schema = plan.schema().schema();
        this.cursor = cursor;
        this.prefix = prefix;
        table = plan.table();
        cells = plan.schema().cells();
        date = plan.date();
        dateCell = date == null ? plan.schema().cell(table.table().roles().dateColumn()) : FileSchema.ABSENT;
        layout = new Layout(schema, table.table().roles());
        view = new Row(layout, prefix, 0, 0);
        writers = schema.getFields().stream().map(field -> writer(plan, field)).toArray(FieldWriter[]::new);
        steps = schema.getFields().stream().map(field -> step(plan, field)).toArray(Content.Step[]::new);
    }

    /** Throws a {@link Problem} that names the row. */
    DatedRow encode() {
        value.clear().append(prefix, 0, prefix.length);
        for (int i = 0; i < steps.length; i++) {
            try {
                steps[i].write(value);
            } catch (BadCell bad) {
                throw cursor.refusal(cells.get(i), writers[i].refusal(cursor.text(cells.get(i)), bad));
            }
        }
        if (value.size() - prefix.length > Topics.MAX_ROW_BYTES) {
            throw cursor.refusal(FileSchema.ABSENT, TOO_LARGE);
        }
        return new DatedRow(date(), key(), value.toArray());
    }

    /** The table's way with numbers is for text that people wrote, and not for a column that has a type. */
    private FieldWriter writer(SourcePlan plan, Schema.Field field) {
        int cell = cells.get(field.pos());
        Habits habits = table.habits();
        Roles roles = table.table().roles();
        boolean text = cell == FileSchema.ABSENT
                || Types.isPlain(plan.columns().field(cell).schema(), Schema.Type.STRING);
        boolean dates = roles.dateZone() != null && cell == plan.schema().cell(roles.dateColumn());
        return new FieldWriter(
                field.schema(),
                text
                        ? new Numbers(
                                plan.content().pointMayGroup() && habits.decimalMark() == null, habits.decimalMark())
                        : Numbers.PLAIN,
                new Times(habits.dateOrder(), dates ? roles.dateZone() : habits.timeZone()));
    }

    private Content.Step step(SourcePlan plan, Schema.Field field) {
        int cell = cells.get(field.pos());
        FieldWriter writer = writers[field.pos()];
        String folder = cell == FileSchema.ABSENT
                ? null
                : plan.folders().get(plan.columns().names().get(cell));
        if (cell != FileSchema.ABSENT && folder == null) {
            return cursor.step(cell, field.schema(), writer);
        }
        ByteWriter constant = folder == null ? encodedDefault(field) : new ByteWriter();
        try {
            if (folder != null) {
                writer.write(folder.toCharArray(), 0, folder.length(), constant);
            }
        } catch (BadCell bad) {
            throw Problem.badInput("%s, folder '%s': %s"
                    .formatted(plan.name(), field.name(), writer.refusal(requireNonNull(folder), bad)));
        }
        return out -> out.append(constant);
    }

    private static ByteWriter encodedDefault(Schema.Field field) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            new GenericDatumWriter<>(field.schema())
                    .write(
                            GenericData.get().getDefaultValue(field),
                            EncoderFactory.get().directBinaryEncoder(bytes, null));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new ByteWriter().append(bytes.toByteArray(), 0, bytes.size());
    }

    private LocalDate date() {
        String text = dateCell == FileSchema.ABSENT ? dateText : cursor.text(dateCell);
        if (date == null || !text.equals(dateText)) {
            try {
                date = DateText.parse(
                        text, table.habits().dateOrder(), table.table().roles().dateZone());
            } catch (Problem problem) {
                throw cursor.refusal(dateCell, problem.getMessage());
            }
            dateText = text;
        }
        return date;
    }

    /** Read back from the bytes by the service's own code, so that the two cannot disagree on a partition. */
    private byte @Nullable [] key() {
        view.wrap(layout, value.array(), prefix.length, value.size());
        try {
            view.writeKey(key);
            return key.toArray();
        } catch (Malformed e) {
            return null;
        }
    }
}
