package dev.zipper.source;

import dev.zipper.config.FieldNames;
import dev.zipper.config.TableSettings;
import org.apache.avro.LogicalType;
import org.apache.avro.Schema;

/**
 * The unit for timestamps whose format has room for nanoseconds and does not say whether it uses it. A warehouse holds
 * nanoseconds only as text, so they are read as microseconds unless the table's schema asks for more.
 */
record Precision(TableSettings table) {
    Times.Unit of(String column) {
        Schema schema = table.schema();
        int field = schema == null ? -1 : new FieldNames(schema).position(schema, column);
        LogicalType wanted = schema == null || field < 0
                ? null
                : Types.value(schema.getFields().get(field).schema()).getLogicalType();
        return wanted != null && wanted.getName().endsWith("-nanos") ? Times.Unit.NANOSECOND : Times.Unit.MICROSECOND;
    }
}
