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
import dev.zipper.problem.Problem;
import dev.zipper.source.LocalHadoop;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.jspecify.annotations.Nullable;

/** ORC in Hive's types. Instants are timestamps in UTC, and times of day are text. */
final class OrcChain implements ChainFile {
    private final List<ChainColumn> columns;
    private final Writer writer;
    private final VectorizedRowBatch batch;

    OrcChain(Path path, List<ChainColumn> columns) throws IOException {
        this.columns = columns;
        TypeDescription schema = TypeDescription.createStruct();
        columns.forEach(column -> schema.addField(column.name(), type(column.type())));
        // Every release of Hive reads zlib.
        writer = OrcFile.createWriter(
                LocalHadoop.path(path),
                OrcFile.writerOptions(new Configuration(false))
                        .fileSystem(LocalHadoop.files())
                        .setSchema(schema)
                        .compress(CompressionKind.ZLIB)
                        .useUTCTimestamp(true)
                        .setProlepticGregorian(true)
                        .overwrite(true));
        batch = schema.createRowBatch();
        reset();
    }

    /** Its text is the type in HiveQL. */
    static TypeDescription type(ColumnType type) {
        return switch (type.kind()) {
            case BOOLEAN -> TypeDescription.createBoolean();
            case INT -> TypeDescription.createInt();
            case LONG -> TypeDescription.createLong();
            case FLOAT -> TypeDescription.createFloat();
            case DOUBLE -> TypeDescription.createDouble();
            case DECIMAL ->
                type.precision() > MAX_PRECISION
                        ? TypeDescription.createString()
                        : TypeDescription.createDecimal()
                                .withScale(type.scale())
                                .withPrecision(type.precision());
            case BYTES -> TypeDescription.createBinary();
            case DATE -> TypeDescription.createDate();
            case TIMESTAMP, LOCAL_TIMESTAMP -> TypeDescription.createTimestamp();
            case NULL, BIG_DECIMAL, TEXT, TIME, NANO_TIMESTAMP, JSON -> TypeDescription.createString();
        };
    }

    @Override
    public void write(List<@Nullable Object> row) throws IOException {
        int at = batch.size++;
        for (int i = 0; i < row.size(); i++) {
            Object value = row.get(i);
            if (value == null) {
                batch.cols[i].noNulls = false;
                batch.cols[i].isNull[at] = true;
            } else {
                set(i, at, value);
            }
        }
        if (batch.size == batch.getMaxSize()) {
            writer.addRowBatch(batch);
            reset();
        }
    }

    @Override
    public void close() throws IOException {
        try (writer) {
            writer.addRowBatch(batch);
        }
    }

    private void set(int column, int at, Object value) {
        switch (batch.cols[column]) {
            case LongColumnVector longs ->
                longs.vector[at] = switch (value) {
                    case Boolean flag -> flag ? 1 : 0;
                    case LocalDate date -> date.toEpochDay();
                    default -> (Long) value;
                };
            case DoubleColumnVector doubles -> doubles.vector[at] = ((Number) value).doubleValue();
            case DecimalColumnVector decimals -> decimals.set(at, HiveDecimal.create((BigDecimal) value));
            case TimestampColumnVector times -> {
                Instant instant = ChainFile.instant(value);
                if (instant.getEpochSecond() == -1 && instant.getNano() >= 1_000_000) {
                    throw Problem.badInput(
                            "Column '%s' holds %s. ORC would give any fraction of the last second of 1969 back a second later: export as Parquet or CSV."
                                    .formatted(columns.get(column).name(), value));
                }
                times.time[at] = instant.toEpochMilli();
                times.nanos[at] = instant.getNano();
            }
            default -> {
                byte[] bytes = ChainFile.bytes(value);
                ((BytesColumnVector) batch.cols[column]).setRef(at, bytes, 0, bytes.length);
            }
        }
    }

    /** The writer would otherwise take early dates for Julian ones, and move them. */
    private void reset() {
        batch.reset();
        for (ColumnVector vector : batch.cols) {
            if (vector instanceof DateColumnVector dates) {
                dates.setUsingProlepticCalendar(true);
            } else if (vector instanceof TimestampColumnVector times) {
                times.setUsingProlepticCalendar(true).setIsUTC(true);
            }
        }
    }
}
