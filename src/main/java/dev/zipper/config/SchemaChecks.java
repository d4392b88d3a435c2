package dev.zipper.config;

import dev.zipper.column.Catalog;
import dev.zipper.column.Roles;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Table;
import dev.zipper.row.Columns;
import java.util.List;
import org.apache.avro.Schema;

/** Holds a table's settings against its {@code schema}, as the service will hold them against each snapshot's. */
final class SchemaChecks {
    private SchemaChecks() {}

    static void check(Table table, Schema schema, Section section) {
        Roles roles = table.roles();
        try {
            Catalog.EMPTY.with(List.of(Columns.of(schema, roles)), roles, table.shape());
        } catch (Problem problem) {
            problem.getMessage().lines().forEach(line -> section.report("schema", line));
        }
        if (roles.dateColumn() != null && roles.dateZone() == null) {
            FieldNames names = new FieldNames(schema);
            String dateColumn = names.identity(roles.dateColumn());
            if (schema.getFields().stream()
                    .filter(field -> names.identity(field.name()).equals(dateColumn))
                    .anyMatch(field -> isInstant(field.schema()))) {
                section.report(
                        "date-column",
                        "Column '%s' is an instant, whose date depends on the zone. Add 'date-zone', such as UTC."
                                .formatted(roles.dateColumn()));
            }
        }
    }

    private static boolean isInstant(Schema type) {
        if (type.isUnion()) {
            return type.getTypes().stream().anyMatch(SchemaChecks::isInstant);
        }
        return type.getLogicalType() != null && type.getLogicalType().getName().startsWith("timestamp-");
    }
}
