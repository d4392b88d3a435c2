package dev.zipper.source;

import dev.zipper.bytes.ByteWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/** Writes one field from its cell. An empty cell is NULL. Text keeps the spaces around it, and other values do not. */
final class FieldWriter {
    private static final int NO_BRANCH = -1;

    private final int cell;
    private final boolean nullable;
    private final int nullBranch;
    private final int valueBranch;
    private final boolean plainText;
    private final Conversion conversion;
    private final Conversion.Writer writer;
    private final byte[] whenAbsent;

    FieldWriter(Schema.Field field, int cell, Numbers numbers, @Nullable ZoneId zone) {
        Schema schema = field.schema();
        List<Schema> branches = schema.isUnion() ? schema.getTypes() : List.of();
        List<Schema> values =
                branches.stream().filter(branch -> !branch.isNullable()).toList();
        Schema type = values.size() == 1 ? values.get(0) : schema;
        this.cell = cell;
        this.nullable = schema.isNullable();
        this.nullBranch = branches.stream().map(Schema::getType).toList().indexOf(Schema.Type.NULL);
        this.valueBranch = branches.indexOf(type);
        this.plainText = type.getType() == Schema.Type.STRING && type.getLogicalType() == null;
        this.conversion = Conversions.of(type, numbers, zone);
        this.writer = conversion.writer();
        this.whenAbsent = cell == FileSchema.ABSENT ? encodedDefault(field) : new byte[0];
    }

    int cell() {
        return cell;
    }

    String expected() {
        return conversion.expected();
    }

    void write(Cells cells, ByteWriter out) {
        if (cell == FileSchema.ABSENT) {
            out.append(whenAbsent, 0, whenAbsent.length);
            return;
        }
        char[] chars = cells.chars();
        int from = cells.start(cell);
        int to = cells.end(cell);
        while (!plainText && from < to && chars[from] <= ' ') {
            from++;
        }
        while (!plainText && from < to && chars[to - 1] <= ' ') {
            to--;
        }
        if (from == to && !nullable) {
            throw new BadCell("An empty field is NULL. Fill it in, or allow null in the schema.");
        }
        int branch = from == to ? nullBranch : valueBranch;
        if (branch != NO_BRANCH) {
            out.writeLong(branch);
        }
        if (from < to) {
            writer.write(chars, from, to, out);
        }
    }

    private static byte[] encodedDefault(Schema.Field field) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            new GenericDatumWriter<>(field.schema())
                    .write(
                            GenericData.get().getDefaultValue(field),
                            EncoderFactory.get().directBinaryEncoder(bytes, null));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
