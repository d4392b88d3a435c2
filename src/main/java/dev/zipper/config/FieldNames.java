package dev.zipper.config;

import dev.zipper.column.ColumnNames;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Resolves the spellings of a column to its field. A field's own name counts before another's alias. */
public final class FieldNames {
    private final Map<String, String> ownNames = new HashMap<>();

    /** Without a schema, there are no aliases. */
    public FieldNames(@Nullable Schema schema) {
        if (schema != null) {
            for (Schema.Field field : schema.getFields()) {
                String own = ColumnNames.fold(field.name());
                ownNames.put(own, own);
                field.aliases().forEach(alias -> ownNames.putIfAbsent(ColumnNames.fold(alias), own));
            }
        }
    }

    /** The same text for any two names of one column. */
    public String identity(String name) {
        String folded = ColumnNames.fold(name);
        return ownNames.getOrDefault(folded, folded);
    }

    /** The position of a column's field in a record schema, or -1. */
    public int position(Schema schema, String column) {
        return schema.getFields().stream()
                .map(field -> identity(field.name()))
                .toList()
                .indexOf(identity(column));
    }
}
