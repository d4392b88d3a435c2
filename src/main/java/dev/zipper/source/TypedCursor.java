package dev.zipper.source;

import com.google.common.base.Strings;
import dev.zipper.bytes.ByteWriter;
import dev.zipper.problem.Problem;
import dev.zipper.row.Fields;
import dev.zipper.row.Row;
import java.io.IOException;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/**
 * Reads typed rows. A value that already has its field's type is copied. Any other goes through its exact text, and so
 * is taken or refused as it would be in a CSV file.
 */
final class TypedCursor implements Content.Cursor {
    private final SourceColumns columns;
    private final TypedRows rows;
    private final Row row;
    private final ByteWriter bytes = new ByteWriter();
    private long number;

    TypedCursor(SourceColumns columns, TypedRows rows) {
        this.columns = columns;
        this.rows = rows;
        row = Fields.view(Types.record(
                "Source",
                IntStream.range(0, columns.names().size())
                        .mapToObj(columns::field)
                        .toList()));
    }

    @Override
    public boolean next() throws IOException {
        number++;
        try {
            boolean found = rows.next(bytes.clear());
            row.wrap(row.layout(), bytes.array(), 0, bytes.size());
            return found;
        } catch (TypedRows.BadColumn bad) {
            throw refusal(bad.cell, String.valueOf(bad.getMessage()));
        } catch (RuntimeException e) {
            throw TypedContent.damage(e);
        }
    }

    @Override
    public Content.Step step(int cell, Schema type, FieldWriter writer) {
        Schema found = columns.typed().get(cell).schema();
        if (found.equals(type)) {
            return out -> Fields.appendWhole(row, cell, out);
        }
        if (!hasSameBytes(found, type)) {
            return out -> writer.write(Fields.text(row, cell), out);
        }
        return out -> {
            if (Fields.isNull(row, cell)) {
                writer.writeNull(out);
            } else {
                writer.beginValue(out);
                Fields.appendValue(row, cell, out);
            }
        };
    }

    @Override
    public String text(int cell) {
        return Strings.nullToEmpty(Fields.text(row, cell));
    }

    @Override
    public long bytesRead() {
        return rows.bytesRead();
    }

    @Override
    public Problem refusal(int cell, String message) {
        return Problem.badInput("%s, row %d%s: %s"
                .formatted(
                        columns.place(),
                        number,
                        cell == FileSchema.ABSENT
                                ? ""
                                : ", column '" + columns.names().get(cell) + "'",
                        message));
    }

    @Override
    public void close() throws IOException {
        rows.close();
    }

    /** Older writers store text as bytes that they do not mark. The service rejects any that are not UTF-8. */
    private static boolean hasSameBytes(Schema found, Schema type) {
        boolean simple = !found.isUnion() || (found.getTypes().size() == 2 && found.isNullable());
        return simple
                && (Types.value(found).equals(Types.value(type))
                        || (Types.isPlain(found, Schema.Type.INT) && Types.isPlain(type, Schema.Type.LONG))
                        || (Types.isPlain(found, Schema.Type.BYTES) && Types.isPlain(type, Schema.Type.STRING)));
    }
}
