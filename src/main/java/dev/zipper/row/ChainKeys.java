package dev.zipper.row;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.zipper.bytes.Malformed;
import dev.zipper.column.ChainColumn;
import dev.zipper.column.ChainTable;
import dev.zipper.column.ColumnType;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the keys of the chain topic back. For one thread. */
public final class ChainKeys {
    /** A version's {@link KeyText} in UTF-8, and its begin date in days since 1970. */
    public record Key(byte[] text, long begin) {}

    private final List<ChainColumn> columns;
    private final Row view;

    public ChainKeys(ChainTable chain) {
        columns = chain.primaryKey();
        view = Fields.view(ChainSchemas.key(chain));
    }

    /** Null unless the bytes, which have no prefix, are a key. */
    public @Nullable Key read(byte[] bytes) {
        view.wrap(view.layout(), bytes, 0, bytes.length);
        try {
            List<Object> parts =
                    IntStream.range(0, columns.size() - 1).mapToObj(this::part).toList();
            return new Key(KeyText.of(parts).getBytes(UTF_8), ((LocalDate) part(columns.size() - 1)).toEpochDay());
        } catch (Malformed | DateTimeParseException e) {
            return null;
        }
    }

    private Object part(int field) {
        Object value = requireNonNull(view.value(field));
        if (value instanceof String text && columns.get(field).type().kind() == ColumnType.Kind.NANO_TIMESTAMP) {
            return text.endsWith("Z") ? Instant.parse(text) : LocalDateTime.parse(text);
        }
        return value;
    }
}
