package dev.zipper.row;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.zipper.bytes.ByteWriter;
import dev.zipper.bytes.Malformed;
import dev.zipper.column.Catalog;
import dev.zipper.column.ChainShape;
import dev.zipper.column.Database;
import dev.zipper.column.Roles;
import dev.zipper.protocol.Rules;
import dev.zipper.protocol.Table;
import dev.zipper.registry.WireFormat;
import dev.zipper.testing.Mutations;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Set {@code -Dfuzz.runs} for more rows, and {@code -Dfuzz.seed} for others. */
class RowFuzzTest {
    private static final int ROWS_A_SCHEMA = 200;
    private static final Table TABLE =
            new Table("t", Roles.keyedBy(List.of("id")), ChainShape.defaults("t"), Rules.DEFAULTS);

    private final Multiset<Verdict> verdicts = HashMultiset.create();

    private enum Verdict {
        /** Both give the same values. */
        READ,
        /** Neither can decode it. */
        UNDECODABLE,
        /** Avro decodes it, to a value that no warehouse stores. */
        UNSTORABLE,
        /** Avro passes over a fault, such as a boolean of 7, and would itself write other bytes. */
        ILL_FORMED
    }

    @Test
    @Timeout(600)
    void damagedRowsAreReadAsAvroReadsThemOrRefused() throws IOException {
        long seed = Long.getLong("fuzz.seed", 1);
        Random random = new Random(seed);
        RandomAvro avro = new RandomAvro(random);
        for (int left = Integer.getInteger("fuzz.runs", 40_000); left > 0; left -= ROWS_A_SCHEMA) {
            Schema schema = avro.table();
            Trial trial = new Trial(schema);
            for (int i = 0; i < ROWS_A_SCHEMA; i++) {
                byte[] whole = trial.avro.encode(avro.value(schema));
                assertThat(trial.explained(whole, seed)).isEqualTo(Verdict.READ);
                verdicts.add(trial.explained(Mutations.of(whole, random), seed));
            }
        }
        System.out.printf(
                "Seed %d, in a heap of %d MB: %s%n", seed, Runtime.getRuntime().maxMemory() >> 20, verdicts);
        assertThat(verdicts).contains(Verdict.values());
    }

    /** Holds the rows of one schema against Avro. */
    private static final class Trial {
        final AvroReading avro;
        private final Layout layout;
        private final ChainEncoder encoder;
        private final AvroReading chain;

        Trial(Schema schema) {
            avro = new AvroReading(schema);
            layout = new Layout(schema, TABLE.roles());
            Catalog catalog = Catalog.EMPTY.withAll(List.of(layout.columns()));
            encoder = new ChainEncoder(catalog, TABLE, 1, 2);
            chain = new AvroReading(ChainSchemas.value(catalog.chain(TABLE.roles(), TABLE.shape())));
        }

        Verdict explained(byte[] bytes, long seed) throws IOException {
            try {
                return verdict(bytes);
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError(
                        "With -Dfuzz.seed=%d, on %s of %s"
                                .formatted(seed, HexFormat.of().formatHex(bytes), layout.text()),
                        e);
            }
        }

        private Verdict verdict(byte[] bytes) throws IOException {
            GenericRecord record = avro.decode(bytes, 0);
            // Rows lie among others in a consumer's buffer, and nothing of those may be read.
            byte[] buffer = new byte[bytes.length + 20];
            System.arraycopy(bytes, 0, buffer, 4, bytes.length);
            Row row = new Row(layout, buffer, 4, 4 + bytes.length);
            try {
                var unusedKey = row.keyHash(new ByteWriter());
                var unusedFingerprint = row.fingerprint(new ByteWriter());
                RowCheck.check(row, Database.POSTGRESQL);
            } catch (Malformed refusal) {
                return record == null ? Verdict.UNDECODABLE : excuse(record, bytes, refusal);
            }
            assertThat(record).as("Avro's reading of a row that was taken").isNotNull();
            assertThat(IntStream.range(0, layout.fields.length)
                            .mapToObj(row::value)
                            .toList())
                    .isEqualTo(avro.values(record));
            assertThat(chain.decode(encoder.value(row, row, 0, null), WireFormat.PREFIX_BYTES))
                    .as("its chain record")
                    .isNotNull();
            return Verdict.READ;
        }

        private Verdict excuse(GenericRecord record, byte[] bytes, Malformed refusal) throws IOException {
            try {
                var _ = avro.values(record);
            } catch (AvroReading.Unstorable e) {
                return Verdict.UNSTORABLE;
            }
            assertThat(avro.encode(record))
                    .as("a good row that was refused: %s", refusal)
                    .isNotEqualTo(bytes);
            return Verdict.ILL_FORMED;
        }
    }
}
