package dev.zipper.audit;

import static java.sql.Types.DECIMAL;
import static java.sql.Types.DOUBLE;
import static java.sql.Types.FLOAT;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hashing;
import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import dev.zipper.bytes.ByteReader;
import dev.zipper.bytes.ByteWriter;
import dev.zipper.column.ChainColumn;
import dev.zipper.column.ChainTable;
import dev.zipper.column.ColumnType;
import dev.zipper.column.Database;
import dev.zipper.history.Version;
import dev.zipper.protocol.Dates;
import dev.zipper.row.Fields;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the same bytes of a version, whether its text comes from the chain topic or from the warehouse. */
final class Digests {
    private static final Hasher128 HASHER = Hashing.xxh3_128();

    private final ChainTable chain;
    private final int[] keyColumns;
    private final int endColumn;
    private final ByteWriter scratch = new ByteWriter();

    Digests(ChainTable chain) {
        this.chain = chain;
        keyColumns =
                chain.primaryKey().stream().mapToInt(chain.columns()::indexOf).toArray();
        endColumn = chain.columns().indexOf(chain.shape().addedColumns().get(1));
    }

    static List<@Nullable String> texts(List<@Nullable Object> values) {
        return values.stream().<@Nullable String>map(Fields::text).toList();
    }

    /** A row's values for the primary key. */
    List<@Nullable String> keyOf(List<@Nullable String> row) {
        return Arrays.stream(keyColumns).mapToObj(row::get).toList();
    }

    /** The business key, which is the primary key without its last column. */
    byte[] group(List<@Nullable String> key) {
        return write(key.subList(0, key.size() - 1), chain.primaryKey()).toArray();
    }

    /** The values that {@link #group} was given, each in one spelling. */
    static List<@Nullable String> parts(byte[] group) {
        List<@Nullable String> parts = new ArrayList<>();
        for (ByteReader in = new ByteReader(group); in.hasMore(); ) {
            parts.add(in.readByte() == 0 ? null : in.readString());
        }
        return parts;
    }

    /** The day on which the version no longer holds (8 bytes), and a hash of all its values (16). */
    byte[] digest(List<@Nullable String> row) {
        HashValue128 hash =
                HASHER.hashBytesTo128Bits(write(row, chain.columns()).array(), 0, scratch.size());
        LocalDate end = Dates.iso(String.valueOf(row.get(endColumn)));
        long until = end == null || !end.isBefore(chain.shape().openEnd())
                ? Version.OPEN
                : end.toEpochDay() + (chain.shape().closedInterval() ? 1 : 0);
        return scratch.clear()
                .writeFixedLong(until)
                .writeFixedLong(hash.getMostSignificantBits())
                .writeFixedLong(hash.getLeastSignificantBits())
                .toArray();
    }

    static long until(byte[] digest) {
        return new ByteReader(digest).readFixedLong();
    }

    private ByteWriter write(List<@Nullable String> texts, List<ChainColumn> columns) {
        scratch.clear();
        for (int i = 0; i < texts.size(); i++) {
            String text = asStored(texts.get(i), columns.get(i));
            scratch.writeByte(text == null ? 0 : 1);
            if (text != null) {
                scratch.writeString(oneSpelling(text, columns.get(i).type().kind()));
            }
        }
        return scratch;
    }

    /** Oracle stores empty text and empty bytes as NULL. */
    private @Nullable String asStored(@Nullable String text, ChainColumn column) {
        String empty = column.type().kind() == ColumnType.Kind.BYTES ? "\\x" : "";
        return chain.shape().database() == Database.ORACLE && empty.equals(text) ? null : text;
    }

    private static String oneSpelling(String text, ColumnType.Kind kind) {
        try {
            return switch (kind) {
                case INT, LONG, DECIMAL, BIG_DECIMAL ->
                    text.indexOf('.') < 0
                            ? text
                            : new BigDecimal(text).stripTrailingZeros().toPlainString();
                case FLOAT -> NumberOutput.toString(NumberInput.parseFloat(text, true) + 0.0f, true);
                case DOUBLE -> NumberOutput.toString(NumberInput.parseDouble(text, true) + 0.0, true);
                default -> text;
            };
        } catch (NumberFormatException noNumber) {
            return text;
        }
    }
}
