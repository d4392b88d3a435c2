package dev.zipper.row;

import static java.sql.Types.BOOLEAN;
import static java.sql.Types.DATE;
import static java.sql.Types.DECIMAL;
import static java.sql.Types.DOUBLE;
import static java.sql.Types.FLOAT;
import static java.sql.Types.TIME;
import static java.sql.Types.TIMESTAMP;

import dev.zipper.column.Catalog;
import dev.zipper.column.ChainColumn;
import dev.zipper.column.ChainTable;
import dev.zipper.column.ColumnType;
import dev.zipper.column.Database;
import java.util.List;
import java.util.Map;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/**
 * The Avro schemas of the chain topic: flat records whose fields keep the source's spelling.
 *
 * <p>Two properties, which Connect's Avro converters pass on, speak to Debezium's sink. {@code connect.name} names the
 * times and timestamps that Connect has no type for. {@code connect.parameters} names the warehouse's column where
 * that differs from the field: it is the name as unquoted SQL reads it.
 */
public final class ChainSchemas {
    /** The sink treats some record names, such as those ending in Envelope, specially; so no table's name is used. */
    private static final String NAMESPACE = "dev.zipper.chain";

    private ChainSchemas() {}

    /** The primary key's columns, in its order. */
    public static Schema key(ChainTable table) {
        return record("Key", table.primaryKey(), table.shape().database());
    }

    /** Every column in the table's order, but for those that have no type yet. */
    public static Schema value(ChainTable table) {
        return record("Version", table.columns(), table.shape().database());
    }

    private static Schema record(String name, List<ChainColumn> columns, Database database) {
        List<Schema.Field> fields = columns.stream()
                .filter(column -> column.type().kind() != ColumnType.Kind.NULL)
                .map(column -> field(column, database.fold(column.name())))
                .toList();
        return Schema.createRecord(name, null, NAMESPACE, false, fields);
    }

    private static Schema.Field field(ChainColumn column, String inWarehouse) {
        Schema type = type(column.primaryKey() ? Catalog.inChainKey(column.type()) : column.type());

        if (!inWarehouse.equals(column.name())) {
            type.addProp("connect.parameters", Map.of("__debezium.source.column.name", inWarehouse));
        }
        if (!column.nullable()) {
            return new Schema.Field(column.name(), type);
        }
        Schema nullable = Schema.createUnion(Schema.create(Schema.Type.NULL), type);
        return new Schema.Field(column.name(), nullable, null, Schema.Field.NULL_DEFAULT_VALUE);
    }

    private static Schema type(ColumnType type) {
        boolean millis = type.precision() == 3;
        return switch (type.kind()) {
            case NULL -> throw new IllegalArgumentException("A column without a type is not in the chain");
            case BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
            case INT -> Schema.create(Schema.Type.INT);
            case LONG -> Schema.create(Schema.Type.LONG);
            case FLOAT -> Schema.create(Schema.Type.FLOAT);
            case DOUBLE -> Schema.create(Schema.Type.DOUBLE);
            case DECIMAL -> logical(Schema.Type.BYTES, LogicalTypes.decimal(type.precision(), type.scale()));
            case BIG_DECIMAL, TEXT, JSON, NANO_TIMESTAMP -> Schema.create(Schema.Type.STRING);
            case BYTES -> Schema.create(Schema.Type.BYTES);
            case DATE -> logical(Schema.Type.INT, LogicalTypes.date());
            case TIME ->
                millis
                        ? logical(Schema.Type.INT, LogicalTypes.timeMillis())
                        : named(LogicalTypes.timeMicros(), "io.debezium.time.MicroTime");
            case TIMESTAMP ->
                millis
                        ? logical(Schema.Type.LONG, LogicalTypes.timestampMillis())
                        : named(LogicalTypes.timestampMicros(), "io.debezium.time.MicroTimestamp");
            case LOCAL_TIMESTAMP ->
                millis
                        ? named(LogicalTypes.localTimestampMillis(), "io.debezium.time.Timestamp")
                        : named(LogicalTypes.localTimestampMicros(), "io.debezium.time.MicroTimestamp");
        };
    }

    private static Schema logical(Schema.Type carrier, LogicalType meaning) {
        return meaning.addToSchema(Schema.create(carrier));
    }

    private static Schema named(LogicalType meaning, String connectName) {
        Schema schema = logical(Schema.Type.LONG, meaning);
        schema.addProp("connect.name", connectName);
        return schema;
    }
}
