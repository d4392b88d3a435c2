package dev.zipper.export;

import static java.sql.Types.BOOLEAN;
import static java.sql.Types.DATE;
import static java.sql.Types.DECIMAL;
import static java.sql.Types.DOUBLE;
import static java.sql.Types.FLOAT;
import static java.sql.Types.TIME;
import static java.sql.Types.TIMESTAMP;

import dev.zipper.column.ChainColumn;
import dev.zipper.column.ColumnType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** Parquet with snappy, in its own logical types. Times are in microseconds. */
final class ParquetChain implements ChainFile {
    private final List<ChainColumn> columns;
    private final MessageType schema;
    private final ParquetWriter<Group> writer;

    ParquetChain(Path path, List<ChainColumn> columns) throws IOException {
        this.columns = columns;
        schema = new MessageType(
                "version",
                columns.stream()
                        .map(column -> field(column.type()).named(column.name()))
                        .map(Type.class::cast)
                        .toList());
        writer = ExampleParquetWriter.builder(new LocalOutputFile(path))
                .withConf(new Configuration(false))
                .withType(schema)
                .withCompressionCodec(CompressionCodecName.SNAPPY)
                .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
                .build();
    }

    private static Types.PrimitiveBuilder<PrimitiveType> field(ColumnType type) {
        return switch (type.kind()) {
            case BOOLEAN -> Types.optional(PrimitiveTypeName.BOOLEAN);
            case INT -> Types.optional(PrimitiveTypeName.INT32);
            case LONG -> Types.optional(PrimitiveTypeName.INT64);
            case FLOAT -> Types.optional(PrimitiveTypeName.FLOAT);
            case DOUBLE -> Types.optional(PrimitiveTypeName.DOUBLE);
            case DECIMAL ->
                Types.optional(PrimitiveTypeName.BINARY)
                        .as(
                                type.precision() > MAX_PRECISION
                                        ? LogicalTypeAnnotation.stringType()
                                        : LogicalTypeAnnotation.decimalType(type.scale(), type.precision()));
            case BYTES -> Types.optional(PrimitiveTypeName.BINARY);
            case DATE -> Types.optional(PrimitiveTypeName.INT32).as(LogicalTypeAnnotation.dateType());
            case TIME ->
                Types.optional(PrimitiveTypeName.INT64).as(LogicalTypeAnnotation.timeType(false, TimeUnit.MICROS));
            case TIMESTAMP, LOCAL_TIMESTAMP ->
                Types.optional(PrimitiveTypeName.INT64)
                        .as(LogicalTypeAnnotation.timestampType(
                                type.kind() == ColumnType.Kind.TIMESTAMP, TimeUnit.MICROS));
            case NULL, BIG_DECIMAL, TEXT, NANO_TIMESTAMP, JSON ->
                Types.optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.stringType());
        };
    }

    @Override
    public void write(List<@Nullable Object> row) throws IOException {
        Group group = new SimpleGroup(schema);
        for (int i = 0; i < row.size(); i++) {
            Object value = row.get(i);
            if (value != null) {
                add(group, i, value);
            }
        }
        writer.write(group);
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }

    private void add(Group group, int field, Object value) {
        ColumnType type = columns.get(field).type();
        switch (value) {
            case Boolean flag -> group.add(field, flag);
            case Long number when type.kind() == ColumnType.Kind.INT -> group.add(field, number.intValue());
            case Long number -> group.add(field, number.longValue());
            case Float number -> group.add(field, number.floatValue());
            case Double number -> group.add(field, number.doubleValue());
            case BigDecimal number
            when type.precision() <= MAX_PRECISION ->
                group.add(
                        field,
                        Binary.fromConstantByteArray(number.unscaledValue().toByteArray()));
            case LocalDate date -> group.add(field, (int) date.toEpochDay());
            case LocalTime time -> group.add(field, time.getLong(ChronoField.MICRO_OF_DAY));
            case Instant _, LocalDateTime _ ->
                group.add(field, ChronoUnit.MICROS.between(Instant.EPOCH, ChainFile.instant(value)));
            default -> group.add(field, Binary.fromConstantByteArray(ChainFile.bytes(value)));
        }
    }
}
