package dev.zipper.source;

import dev.zipper.bytes.ByteWriter;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Writes records of one schema from the exact text of their values. For one thread. */
public final class TextRecord {
    private final List<FieldWriter> writers;

    public TextRecord(Schema schema) {
        writers = schema.getFields().stream()
                .map(field -> FieldWriter.exact(field.schema()))
                .toList();
    }

    /** Null unless the types hold the values. */
    public byte @Nullable [] encode(List<@Nullable String> texts) {
        ByteWriter out = new ByteWriter();
        try {
            for (int i = 0; i < writers.size(); i++) {
                writers.get(i).write(texts.get(i), out);
            }
            return out.toArray();
        } catch (BadCell bad) {
            return null;
        }
    }
}
