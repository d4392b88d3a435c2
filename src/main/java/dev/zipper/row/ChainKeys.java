package dev.zipper.row;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.zipper.bytes.Malformed;
import dev.zipper.column.Catalog;
import dev.zipper.column.ChainTable;
import dev.zipper.column.Column;
import dev.zipper.column.ColumnType;
import dev.zipper.protocol.Table;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the keys of the chain topic back. For one thread. */
public final class ChainKeys {
    /** A version's {@link KeyText} in UTF-8, and its begin date in days since 1970. */
    public record Key(byte[] text, long begin) {}

    /** Of the values in a snapshot, some of which the chain carries as text. */
    private final List<ColumnType.Kind> kinds;

    private final Row view;

    public ChainKeys(Catalog catalog, Table table) {
        ChainTable chain = catalog.chain(table.roles(), table.shape());
        kinds = chain.primaryKey().stream()
                .map(part -> catalog.columns().stream()
                        .filter(column -> column.name().equals(part.name()))
                        .findFirst()
                        .map(Column::type)
                        .orElse(part.type())
                        .kind())
                .toList();
        view = Fields.view(ChainSchemas.key(chain));
    }

    /** Null unless the bytes, which have no prefix, are a key. */
    public @Nullable Key read(byte[] bytes) {
        view.wrap(view.layout(), bytes, 0, bytes.length);
        try {
            List<Object> parts =
                    IntStream.range(0, kinds.size() - 1).mapToObj(this::part).toList();
            return new Key(KeyText.of(parts).getBytes(UTF_8), ((LocalDate) part(kinds.size() - 1)).toEpochDay());
        } catch (Malformed | DateTimeParseException e) {
            return null;
        }
    }

    private Object part(int field) {
        Object value = requireNonNull(view.value(field));
        return switch (value) {
            case String text when kinds.get(field) == ColumnType.Kind.TIME -> LocalTime.parse(text);
            case String text
            when kinds.get(field) == ColumnType.Kind.NANO_TIMESTAMP ->
                text.endsWith("Z") ? Instant.parse(text) : LocalDateTime.parse(text);
            default -> value;
        };
    }
}
