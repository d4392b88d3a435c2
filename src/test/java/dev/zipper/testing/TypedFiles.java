package dev.zipper.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.sql.Types.BINARY;
import static java.sql.Types.DATE;
import static java.sql.Types.DECIMAL;
import static java.sql.Types.DOUBLE;
import static java.sql.Types.FLOAT;
import static java.sql.Types.TIMESTAMP;

import dev.zipper.source.LocalHadoop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;

/** Writes Parquet, ORC and Avro files, each with a writer that shares no code with Zipper's readers. */
public final class TypedFiles {
    private TypedFiles() {}

    /** DuckDB writes the result of a query. */
    public static Path parquet(Path path, String query, String options) throws IOException, SQLException {
        Files.createDirectories(path.getParent());
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            statement.execute("COPY (%s) TO '%s' (FORMAT parquet%s)"
                    .formatted(query, path.toString().replace("'", "''"), options));
        }
        return path;
    }

    public static Writer orcWriter(Path path, TypeDescription type, CompressionKind compression) throws IOException {
        Files.createDirectories(path.getParent());
        return OrcFile.createWriter(
                LocalHadoop.path(path),
                OrcFile.writerOptions(new Configuration(false))
                        .fileSystem(LocalHadoop.files())
                        .setSchema(type)
                        .compress(compression)
                        .useUTCTimestamp(true)
                        .setProlepticGregorian(true));
    }

    /** A value is null, text that spells it, or a list of an array's elements, a struct's fields or a map's keys and values. */
    public static Path orc(Path path, String type, CompressionKind compression, List<?>... rows) throws IOException {
        TypeDescription described = TypeDescription.fromString(type);
        VectorizedRowBatch batch = described.createRowBatch();
        batch.reset();
        try (Writer writer = orcWriter(path, described, compression)) {
            for (List<?> row : rows) {
                for (int i = 0; i < row.size(); i++) {
                    set(batch.cols[i], described.getChildren().get(i), batch.size, row.get(i));
                }
                batch.size++;
            }
            writer.addRowBatch(batch);
        }
        return path;
    }

    /** The rows are in Avro's JSON encoding, with single quotes; each gets a block of its own. */
    public static Path avro(Path path, String schemaText, String codec, String... rows) throws IOException {
        Schema schema = new Schema.Parser().parse(schemaText.replace('\'', '"'));
        Files.createDirectories(path.getParent());
        try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            writer.setCodec(CodecFactory.fromString(codec)).create(schema, path.toFile());
            for (String row : rows) {
                writer.append(new GenericDatumReader<>(schema)
                        .read(null, DecoderFactory.get().jsonDecoder(schema, row.replace('\'', '"'))));
                writer.flush();
            }
        }
        return path;
    }

    private static void set(ColumnVector vector, TypeDescription type, int row, Object value) {
        if (value == null) {
            vector.noNulls = false;
            vector.isNull[row] = true;
            return;
        }
        String text = value.toString();
        switch (type.getCategory()) {
            case DATE ->
                ((DateColumnVector) vector).vector[row] = LocalDate.parse(text).toEpochDay();
            case FLOAT, DOUBLE -> ((DoubleColumnVector) vector).vector[row] = Double.parseDouble(text);
            case STRING, BINARY -> ((BytesColumnVector) vector).setVal(row, text.getBytes(UTF_8));
            case DECIMAL -> ((DecimalColumnVector) vector).set(row, HiveDecimal.create(text));
            case TIMESTAMP, TIMESTAMP_INSTANT -> {
                ((TimestampColumnVector) vector).set(row, Timestamp.from(Instant.parse(text + "Z")));
            }
            case STRUCT ->
                IntStream.range(0, type.getChildren().size())
                        .forEach(i -> set(
                                ((StructColumnVector) vector).fields[i],
                                type.getChildren().get(i),
                                row,
                                ((List<?>) value).get(i)));
            case LIST, MAP -> setMany((MultiValuedColumnVector) vector, type.getChildren(), row, (List<?>) value);
            default -> ((LongColumnVector) vector).vector[row] = Long.parseLong(text);
        }
    }

    private static void setMany(MultiValuedColumnVector vector, List<TypeDescription> types, int row, List<?> values) {
        List<ColumnVector> children = vector instanceof MapColumnVector map
                ? List.of(map.keys, map.values)
                : List.of(((ListColumnVector) vector).child);
        int width = children.size();
        vector.offsets[row] = vector.childCount;
        vector.lengths[row] = values.size() / width;
        for (int i = 0; i < values.size(); i++) {
            set(children.get(i % width), types.get(i % width), vector.childCount + i / width, values.get(i));
        }
        vector.childCount += values.size() / width;
    }
}
