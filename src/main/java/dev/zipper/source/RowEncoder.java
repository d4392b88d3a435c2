package dev.zipper.source;

import dev.zipper.bytes.ByteWriter;
import dev.zipper.bytes.Malformed;
import dev.zipper.column.Roles;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Topics;
import dev.zipper.row.DateText;
import dev.zipper.row.Layout;
import dev.zipper.row.Row;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns one file's records into rows, straight from the cells to Avro's bytes. */
final class RowEncoder {
    private final RecordChecks checks;
    private final FieldWriter[] fields;
    private final byte[] prefix;
    private final Layout layout;
    private final Row view;
    private final ByteWriter value = new ByteWriter();
    private final ByteWriter key = new ByteWriter();
    private final int dateCell;
    private final @Nullable ZoneId dateZone;

    // Rows of one date mostly come together, so the last date is kept with its text.
    private @Nullable LocalDate date;
    private char[] dateText = {};

    /** Without a date for the whole file, each row's is read from its date column. */
    RowEncoder(FileSchema schema, Roles roles, RecordChecks checks, byte[] prefix, @Nullable LocalDate fileDate) {
        this.checks = checks;
        this.prefix = prefix;
        this.date = fileDate;
        this.dateCell = fileDate == null ? schema.cell(roles.dateColumn()) : FileSchema.ABSENT;
        this.dateZone = roles.dateZone();
        this.layout = new Layout(schema.schema(), roles);
        this.view = new Row(layout, prefix, 0, 0);
        Numbers numbers = new Numbers(checks.header().separator().sign() == ';');
        this.fields = schema.schema().getFields().stream()
                .map(field -> {
                    int cell = schema.cells().get(field.pos());
                    return new FieldWriter(
                            field, cell, numbers, cell == schema.cell(roles.dateColumn()) ? dateZone : null);
                })
                .toArray(FieldWriter[]::new);
    }

    /** Throws a {@link Problem} that names the line. */
    DatedRow encode(Cells cells) {
        checks.check(cells);
        value.clear().append(prefix, 0, prefix.length);
        for (FieldWriter field : fields) {
            try {
                field.write(cells, value);
            } catch (BadCell bad) {
                throw checks.refuse(cells, field.cell(), field.expected(), bad);
            }
        }
        if (value.size() - prefix.length > Topics.MAX_ROW_BYTES) {
            throw checks.tooLarge(cells);
        }
        return new DatedRow(date(cells), key(), value.toArray());
    }

    private LocalDate date(Cells cells) {
        if (date == null || (dateCell != FileSchema.ABSENT && !isLastDate(cells))) {
            String text = cells.text(dateCell);
            try {
                date = DateText.parse(text, dateZone);
            } catch (Problem problem) {
                throw checks.refuse(cells, dateCell, problem.getMessage());
            }
            dateText = text.toCharArray();
        }
        return date;
    }

    private boolean isLastDate(Cells cells) {
        return Arrays.equals(cells.chars(), cells.start(dateCell), cells.end(dateCell), dateText, 0, dateText.length);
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
