package dev.zipper.source;

import static java.sql.Types.BINARY;
import static java.sql.Types.BOOLEAN;
import static java.sql.Types.DOUBLE;
import static java.sql.Types.FLOAT;

import com.google.common.primitives.UnsignedLong;
import dev.zipper.bytes.ByteReader;
import dev.zipper.source.ParquetTypes.Part;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.UUID;
import org.apache.avro.Schema;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UnknownLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** The Avro types of Parquet's primitive ones. */
record ParquetScalars(ParquetTypes file) {
    private static final long SECONDS_A_DAY = 86_400;
    private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    private interface Whole {
        long of(Group group, int field, int index);
    }

    Part of(PrimitiveType type) {
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        if (meaning instanceof UnknownLogicalTypeAnnotation) {
            return new Part(Schema.create(Schema.Type.NULL), (group, field, index, out) -> {});
        }
        return switch (type.getPrimitiveTypeName()) {
            case BOOLEAN ->
                new Part(
                        Schema.create(Schema.Type.BOOLEAN),
                        (group, field, index, out) -> out.writeByte(group.getBoolean(field, index) ? 1 : 0));
            case FLOAT ->
                new Part(
                        Schema.create(Schema.Type.FLOAT),
                        (group, field, index, out) ->
                                out.writeFixedInt(Float.floatToIntBits(group.getFloat(field, index))));
            case DOUBLE ->
                new Part(
                        Schema.create(Schema.Type.DOUBLE),
                        (group, field, index, out) ->
                                out.writeFixedLong(Double.doubleToLongBits(group.getDouble(field, index))));
            case INT32 -> whole(meaning, Schema.Type.INT, Group::getInteger);
            case INT64 -> whole(meaning, Schema.Type.LONG, Group::getLong);
            case INT96 -> number(Types.timestamp(true, file.unit()), this::int96);
            case BINARY, FIXED_LEN_BYTE_ARRAY -> binary(meaning);
        };
    }

    private Part whole(@Nullable LogicalTypeAnnotation meaning, Schema.Type form, Whole raw) {
        if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
            return new Part(
                    Types.decimal(decimal.getPrecision(), decimal.getScale()),
                    (group, field, index, out) -> Numbers.writeDecimal(raw.of(group, field, index), 0, out));
        }
        if (meaning instanceof DateLogicalTypeAnnotation) {
            return number(Types.DATE, (group, field, index) -> gregorian(raw.of(group, field, index), 1));
        }
        if (meaning instanceof TimeLogicalTypeAnnotation time) {
            long nanos = unit(time.getUnit()).nanos();
            return number(
                    Types.TIME,
                    (group, field, index) -> Times.Unit.MICROSECOND.count(0, raw.of(group, field, index) * nanos));
        }
        if (meaning instanceof TimestampLogicalTypeAnnotation timestamp) {
            Times.Unit unit = unit(timestamp.getUnit());
            long ticksADay = unit.count(SECONDS_A_DAY, 0);
            return number(
                    Types.timestamp(timestamp.isAdjustedToUTC(), unit),
                    (group, field, index) -> gregorian(raw.of(group, field, index), ticksADay));
        }
        if (meaning instanceof IntLogicalTypeAnnotation integer
                && !integer.isSigned()
                && integer.getBitWidth() >= Integer.SIZE) {
            return form == Schema.Type.INT
                    ? number(
                            Schema.create(Schema.Type.LONG),
                            (group, field, index) -> Integer.toUnsignedLong(group.getInteger(field, index)))
                    : new Part(
                            Types.UNSIGNED_LONG,
                            (group, field, index, out) ->
                                    out.writeBytes(UnsignedLong.fromLongBits(group.getLong(field, index))
                                            .bigIntegerValue()
                                            .toByteArray()));
        }
        return number(Schema.create(form), raw);
    }

    private Part binary(@Nullable LogicalTypeAnnotation meaning) {
        if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
            return new Part(
                    Types.decimal(decimal.getPrecision(), decimal.getScale()),
                    (group, field, index, out) -> out.writeBytes(
                            new BigInteger(group.getBinary(field, index).getBytesUnsafe()).toByteArray()));
        }
        if (meaning instanceof UUIDLogicalTypeAnnotation) {
            return new Part(Types.UUID_TEXT, (group, field, index, out) -> {
                ByteBuffer bytes = ByteBuffer.wrap(group.getBinary(field, index).getBytesUnsafe());
                out.writeString(new UUID(bytes.getLong(), bytes.getLong()).toString());
            });
        }
        if (meaning instanceof IntervalLogicalTypeAnnotation || meaning instanceof Float16LogicalTypeAnnotation) {
            throw BadCell.unsupported(file.column(), "of the type " + meaning);
        }
        boolean text = meaning instanceof StringLogicalTypeAnnotation
                || meaning instanceof EnumLogicalTypeAnnotation
                || meaning instanceof JsonLogicalTypeAnnotation;
        return new Part(
                text ? Types.TEXT : Schema.create(Schema.Type.BYTES),
                (group, field, index, out) ->
                        out.writeBytes(group.getBinary(field, index).getBytesUnsafe()));
    }

    /** The nanoseconds of a day, and then its Julian day number. Spark and Hive mean them in UTC. */
    private long int96(Group group, int field, int index) {
        ByteReader in = new ByteReader(group.getInt96(field, index).getBytesUnsafe());
        long nanos = in.readFixedLong();
        return file.unit().count(gregorian(in.readFixedInt() - JULIAN_DAY_OF_1970, 1) * SECONDS_A_DAY, nanos);
    }

    private long gregorian(long ticks, long ticksADay) {
        if (file.julian() && ticks / ticksADay < FIRST_GREGORIAN_DAY) {
            throw new BadCell(
                    "It is before 1582-10-15, and the file counts such days in the Julian calendar. Write the file again in the proleptic one, as Spark 3 does.");
        }
        return ticks;
    }

    private static Part number(Schema type, Whole value) {
        return new Part(type, (group, field, index, out) -> out.writeLong(value.of(group, field, index)));
    }

    private static Times.Unit unit(LogicalTypeAnnotation.TimeUnit unit) {
        return switch (unit) {
            case MILLIS -> Times.Unit.MILLISECOND;
            case MICROS -> Times.Unit.MICROSECOND;
            case NANOS -> Times.Unit.NANOSECOND;
        };
    }
}
