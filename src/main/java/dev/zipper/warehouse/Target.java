package dev.zipper.warehouse;

import com.google.common.base.Splitter;
import dev.zipper.column.ColumnNames;
import dev.zipper.problem.Problem;
import java.util.List;

/**
 * A warehouse table's name as the database stores it. It always has a schema: given none, the sink would write to the
 * first table of that name that it finds in any schema.
 */
record Target(String schema, String name) {
    static Target of(String setting, String defaultSchema) {
        List<String> parts =
                Splitter.on('.').splitToList(setting.contains(".") ? setting : defaultSchema + "." + setting);
        if (parts.size() != 2 || !parts.stream().allMatch(part -> part.equals(ColumnNames.avro(part)))) {
            throw Problem.badInput(
                    "'target' must be TABLE or SCHEMA.TABLE, each of letters, digits and '_' and with no digit first, and is '%s'. Choose another."
                            .formatted(String.join(".", parts)));
        }
        return new Target(Postgres.stored(parts.getFirst()), Postgres.stored(parts.get(1)));
    }

    String sql() {
        return Postgres.quoted(schema) + "." + Postgres.quoted(name);
    }

    @Override
    public String toString() {
        return schema + "." + name;
    }
}
