package dev.zipper.bench;

import static java.sql.Types.DATE;
import static java.sql.Types.DECIMAL;
import static java.sql.Types.REAL;
import static java.sql.Types.TIMESTAMP;

import dev.zipper.bytes.ByteWriter;
import dev.zipper.testing.TypedFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Timestamp;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;

/** Puts rows into a batch of ORC's writer. */
final class OrcCells implements Cells {
    private final VectorizedRowBatch batch;
    private int column;

    private OrcCells(VectorizedRowBatch batch) {
        this.batch = batch;
    }

    /** With the compression that Spark gives ORC files. */
    static void write(Day day, Path path) throws IOException {
        TypeDescription type = TypeDescription.createStruct();
        day.columns().forEach(column -> type.addField(column.name(), type(column.kind())));
        VectorizedRowBatch batch = type.createRowBatch();
        batch.reset();
        OrcCells cells = new OrcCells(batch);
        Row row = new Row(day);
        try (Writer writer = TypedFiles.orcWriter(path, type, CompressionKind.ZSTD)) {
            for (int key : day.workload().order(day.number())) {
                cells.column = 0;
                row.write(key, cells);
                if (++batch.size == batch.getMaxSize()) {
                    writer.addRowBatch(batch);
                    batch.reset();
                }
            }
            writer.addRowBatch(batch);
        }
    }

    private static TypeDescription type(Kind kind) {
        return TypeDescription.fromString(
                switch (kind) {
                    case CODE, NAME, TOKEN, CHINESE -> "string";
                    case COUNT -> "int";
                    case REAL -> "double";
                    case TIMESTAMP -> "timestamp with local time zone";
                    case SERIAL, FLAG, DATE, DECIMAL -> kind.sql;
                });
    }

    @Override
    public void nullable(boolean present) {
        column++;
        batch.cols[column].noNulls &= present;
        batch.cols[column].isNull[batch.size] = !present;
    }

    @Override
    public void separate() {
        column++;
    }

    @Override
    public void whole(long value) {
        ((LongColumnVector) batch.cols[column]).vector[batch.size] = value;
    }

    @Override
    public void flag(boolean value) {
        whole(value ? 1 : 0);
    }

    @Override
    public void real(long hundredths) {
        ((DoubleColumnVector) batch.cols[column]).vector[batch.size] = hundredths / 100.0;
    }

    @Override
    public void decimal(long hundredths) {
        ((DecimalColumnVector) batch.cols[column]).vector[batch.size].setFromLongAndScale(hundredths, 2);
    }

    @Override
    public void date(int epochDay) {
        whole(epochDay);
    }

    @Override
    public void timestamp(long epochMillis) {
        ((TimestampColumnVector) batch.cols[column]).set(batch.size, new Timestamp(epochMillis));
    }

    @Override
    public void text(ByteWriter text) {
        ((BytesColumnVector) batch.cols[column]).setVal(batch.size, text.array(), 0, text.size());
    }
}
