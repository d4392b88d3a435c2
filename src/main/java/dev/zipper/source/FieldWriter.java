package dev.zipper.source;

import dev.zipper.bytes.ByteWriter;
import dev.zipper.row.DateOrder;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Writes one field from text. Empty text is NULL. Plain text keeps the spaces around it, and other values do not. */
final class FieldWriter {
    private static final int NO_BRANCH = -1;

    private final boolean nullable;
    private final int nullBranch;
    private final int valueBranch;
    private final boolean plainText;
    private final Conversion conversion;
    private final Conversion.Writer writer;

    FieldWriter(Schema schema, Numbers numbers, Times times) {
        List<Schema> branches = schema.isUnion() ? schema.getTypes() : List.of();
        this.nullable = schema.isNullable();
        this.nullBranch = branches.stream().map(Schema::getType).toList().indexOf(Schema.Type.NULL);
        this.valueBranch = branches.indexOf(Types.value(schema));
        this.plainText = Types.isPlain(schema, Schema.Type.STRING);
        this.conversion = Conversions.of(Types.value(schema), numbers, times);
        this.writer = conversion.writer();
    }

    /** For the text that a program makes of a value. */
    static FieldWriter exact(Schema schema) {
        return new FieldWriter(schema, Numbers.PLAIN, new Times(DateOrder.UNKNOWN, null));
    }

    /** What to say of text that was refused. */
    String refusal(String text, BadCell bad) {
        return "Expected %s, and found '%s'. %s"
                .formatted(conversion.expected(), BadCell.shown(text), bad.getMessage());
    }

    void write(char[] chars, int start, int end, ByteWriter out) {
        int from = start;
        int to = end;
        while (!plainText && from < to && chars[from] <= ' ') {
            from++;
        }
        while (!plainText && from < to && chars[to - 1] <= ' ') {
            to--;
        }
        if (from == to) {
            writeNull(out);
        } else {
            beginValue(out);
            writer.write(chars, from, to, out);
        }
    }

    /** For a source that tells NULL from empty text. */
    void write(@Nullable String text, ByteWriter out) {
        if (text == null) {
            writeNull(out);
        } else if (plainText) {
            beginValue(out);
            out.writeString(text);
        } else {
            write(text.toCharArray(), 0, text.length(), out);
        }
    }

    void writeNull(ByteWriter out) {
        if (!nullable) {
            throw new BadCell("An empty field is NULL. Fill it in, or allow null in the schema.");
        }
        if (nullBranch != NO_BRANCH) {
            out.writeLong(nullBranch);
        }
    }

    /** Comes before the bytes of a value. */
    void beginValue(ByteWriter out) {
        if (valueBranch != NO_BRANCH) {
            out.writeLong(valueBranch);
        }
    }
}
