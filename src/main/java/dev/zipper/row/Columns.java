package dev.zipper.row;

import dev.zipper.column.Column;
import dev.zipper.column.Roles;
import java.util.List;
import org.apache.avro.Schema;

/** The columns that a schema gives a table. */
public final class Columns {
    private Columns() {}

    /** One column for each field of a record schema. */
    public static List<Column> of(Schema schema, Roles roles) {
        return schema.getFields().stream()
                .map(field -> new Field(field, roles).column)
                .toList();
    }
}
