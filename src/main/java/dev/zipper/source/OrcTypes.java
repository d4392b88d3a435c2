package dev.zipper.source;

import static java.sql.Types.BINARY;
import static java.sql.Types.BOOLEAN;
import static java.sql.Types.DATE;
import static java.sql.Types.DECIMAL;
import static java.sql.Types.DOUBLE;
import static java.sql.Types.FLOAT;
import static java.sql.Types.TIMESTAMP;
import static java.sql.Types.VARCHAR;

import dev.zipper.bytes.ByteWriter;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.orc.TypeDescription;

/** Gives one column of an ORC file its Avro type, and the way to write its values in that. Any value may be NULL. */
record OrcTypes(String column, Times.Unit unit) {
    interface Value {
        void write(ColumnVector vector, int row, ByteWriter out);
    }

    record Part(Schema schema, Value value) {}

    Part field(TypeDescription type) {
        Part one = value(type);
        return new Part(Types.nullable(one.schema()), (vector, row, out) -> {
            int index = vector.isRepeating ? 0 : row;
            boolean present = vector.noNulls || !vector.isNull[index];
            out.writeLong(present ? 1 : 0);
            if (present) {
                one.value().write(vector, index, out);
            }
        });
    }

    private Part value(TypeDescription type) {
        return switch (type.getCategory()) {
            case BOOLEAN ->
                new Part(
                        Schema.create(Schema.Type.BOOLEAN),
                        (vector, row, out) -> out.writeByte((int) ((LongColumnVector) vector).vector[row]));
            case BYTE, SHORT, INT -> whole(Schema.create(Schema.Type.INT));
            // Spark stores its timestamps without a zone so.
            case LONG ->
                whole(
                        "timestamp_ntz".equals(type.getAttributeValue("spark.sql.catalyst.type"))
                                ? Types.timestamp(false, Times.Unit.MICROSECOND)
                                : Schema.create(Schema.Type.LONG));
            case DATE -> whole(Types.DATE);
            case FLOAT ->
                new Part(
                        Schema.create(Schema.Type.FLOAT),
                        (vector, row, out) -> out.writeFixedInt(
                                Float.floatToIntBits((float) ((DoubleColumnVector) vector).vector[row])));
            case DOUBLE ->
                new Part(
                        Schema.create(Schema.Type.DOUBLE),
                        (vector, row, out) ->
                                out.writeFixedLong(Double.doubleToLongBits(((DoubleColumnVector) vector).vector[row])));
            case STRING, VARCHAR, CHAR -> new Part(Types.TEXT, OrcTypes::bytes);
            case BINARY -> new Part(Schema.create(Schema.Type.BYTES), OrcTypes::bytes);
            case DECIMAL -> decimal(type.getPrecision(), type.getScale());
            case TIMESTAMP -> timestamp(false);
            case TIMESTAMP_INSTANT -> timestamp(true);
            case LIST -> list(field(type.getChildren().getFirst()));
            case MAP ->
                map(
                        value(type.getChildren().getFirst()),
                        field(type.getChildren().get(1)));
            case STRUCT -> struct(type);
            default -> throw BadCell.unsupported(column, "of the type " + type);
        };
    }

    private static Part whole(Schema type) {
        return new Part(type, (vector, row, out) -> out.writeLong(((LongColumnVector) vector).vector[row]));
    }

    private static void bytes(ColumnVector vector, int row, ByteWriter out) {
        BytesColumnVector bytes = (BytesColumnVector) vector;
        out.writeLong(bytes.length[row]);
        if (bytes.length[row] > 0) {
            out.append(bytes.vector[row], bytes.start[row], bytes.start[row] + bytes.length[row]);
        }
    }

    private static Part decimal(int precision, int scale) {
        return new Part(Types.decimal(precision, scale), (vector, row, out) -> {
            HiveDecimalWritable value = ((DecimalColumnVector) vector).vector[row];
            if (precision <= Numeral.PLAIN_DIGITS) {
                Numbers.writeDecimal(value.serialize64(scale), 0, out);
            } else {
                out.writeBytes(value.getHiveDecimal()
                        .bigDecimalValue()
                        .setScale(scale)
                        .unscaledValue()
                        .toByteArray());
            }
        });
    }

    private Part timestamp(boolean instant) {
        return new Part(Types.timestamp(instant, unit), (vector, row, out) -> {
            TimestampColumnVector times = (TimestampColumnVector) vector;
            out.writeLong(unit.count(Math.floorDiv(times.time[row], 1000), times.nanos[row]));
        });
    }

    private static Part list(Part element) {
        return many(
                Schema.createArray(element.schema()),
                (vector, row, out) -> element.value().write(((ListColumnVector) vector).child, row, out));
    }

    private Part map(Part key, Part value) {
        if (!Types.isMapKey(key.schema())) {
            throw BadCell.unsupported(column, "a map whose keys are neither text nor whole numbers");
        }
        return many(Schema.createMap(value.schema()), (vector, row, out) -> {
            MapColumnVector map = (MapColumnVector) vector;
            int index = map.keys.isRepeating ? 0 : row;
            if (map.keys instanceof LongColumnVector numbers) {
                out.writeString(Long.toString(numbers.vector[index]));
            } else {
                bytes(map.keys, index, out);
            }
            value.value().write(map.values, row, out);
        });
    }

    private static Part many(Schema collection, Value item) {
        return new Part(collection, (vector, row, out) -> {
            MultiValuedColumnVector items = (MultiValuedColumnVector) vector;
            out.writeLong(items.lengths[row]);
            for (int i = 0; i < items.lengths[row]; i++) {
                item.write(vector, (int) items.offsets[row] + i, out);
            }
            if (items.lengths[row] > 0) {
                out.writeLong(0);
            }
        });
    }

    private Part struct(TypeDescription type) {
        List<Part> parts = type.getChildren().stream().map(this::field).toList();
        List<Schema.Field> fields = IntStream.range(0, parts.size())
                .mapToObj(i ->
                        Types.field(type.getFieldNames().get(i), parts.get(i).schema()))
                .toList();
        return new Part(Types.nested("Struct" + type.getId(), fields), (vector, row, out) -> {
            for (int i = 0; i < parts.size(); i++) {
                parts.get(i).value().write(((StructColumnVector) vector).fields[i], row, out);
            }
        });
    }
}
