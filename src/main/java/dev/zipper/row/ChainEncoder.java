package dev.zipper.row;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Bytes;
import dev.zipper.bytes.ByteReader;
import dev.zipper.bytes.ByteWriter;
import dev.zipper.column.Catalog;
import dev.zipper.column.ChainShape;
import dev.zipper.column.Column;
import dev.zipper.column.ColumnType;
import dev.zipper.column.Role;
import dev.zipper.column.Roles;
import dev.zipper.protocol.Table;
import dev.zipper.registry.WireFormat;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes versions as the records of {@link ChainSchemas}, in Confluent's wire format. For one thread. */
public final class ChainEncoder {
    /** With the types that they have in the chain. */
    private final List<Column> columns;

    private final ChainShape shape;
    private final BoundColumns bound;
    private final byte[] keyPrefix;
    private final byte[] valuePrefix;
    private final int[] keyColumns;
    private final Map<Layout, ChainPlan> plans = new HashMap<>();
    private final ByteWriter out = new ByteWriter();
    private final ByteWriter scratch = new ByteWriter();

    public ChainEncoder(Catalog catalog, Table table, int keySchemaId, int valueSchemaId) {
        shape = table.shape();
        columns = catalog.columns().stream()
                .map(column -> new Column(
                        column.name(), column.names(), table.shape().database().carried(column), column.role()))
                .toList();
        bound = new BoundColumns(catalog);
        keyPrefix = WireFormat.prefix(keySchemaId);
        valuePrefix = WireFormat.prefix(valueSchemaId);
        keyColumns = table.roles().key().stream()
                .flatMapToInt(name -> IntStream.range(0, catalog.columns().size())
                        .filter(i -> Roles.is(name, catalog.columns().get(i).names())))
                .toArray();
    }

    /** The business key and the begin date, which is in days since 1970. */
    public byte[] key(Row row, long begin) {
        out.clear().append(keyPrefix, 0, keyPrefix.length);
        int[] fields = bound.fields(row);
        for (int column : keyColumns) {
            writeKeyPart(row, fields[column], column);
        }
        return out.writeLong(begin).toArray();
    }

    /** A key that is given without its prefix. */
    public byte[] key(byte[] bare) {
        return Bytes.concat(keyPrefix, bare);
    }

    /**
     * A version's chain row.
     *
     * @param first its row on its first date
     * @param last its row on its last date, which gives the {@code overwrite} columns
     * @param until the day on which it no longer holds, or null if it is open
     */
    public byte[] value(Row first, Row last, long begin, @Nullable Long until) {
        out.clear().append(valuePrefix, 0, valuePrefix.length);
        for (ChainPlan.Piece piece : plan(first).pieces()) {
            Column column = columns.get(piece.column());
            switch (piece.way()) {
                case KEY -> writeKeyPart(first, piece.from(), piece.column());
                case COPY -> out.append(first.array(), first.offset(piece.from()), first.boundary(piece.to()));
                case REWRAP -> rewrap(first, piece.from());
                case CONVERT -> {
                    Row row = column.role() == Role.OVERWRITE ? last : first;
                    convert(row.value(bound.fields(row)[piece.column()]), column.type());
                }
            }
        }
        out.writeLong(begin);
        out.writeLong(until == null ? shape.openEnd().toEpochDay() : shape.closedInterval() ? until - 1 : until);
        if (shape.currentColumn() != null) {
            out.writeByte(until == null ? 1 : 0);
        }
        if (shape.versionIdColumn() != null) {
            out.writeString(versionId(first, begin));
        }
        return out.toArray();
    }

    private ChainPlan plan(Row row) {
        return plans.computeIfAbsent(row.layout(), layout -> ChainPlan.of(columns, layout, bound.fields(row)));
    }

    private void writeKeyPart(Row row, int field, int column) {
        ValueWriter.write(
                ValueWriter.canonical(requireNonNull(row.value(field))),
                Catalog.inChainKey(columns.get(column).type()),
                out);
    }

    private void rewrap(Row row, int field) {
        ByteReader in = row.open(field);
        out.writeLong(in == null ? 0 : 1);
        if (in != null) {
            out.append(row.array(), in.position(), row.offset(field + 1));
        }
    }

    private void convert(@Nullable Object value, ColumnType type) {
        out.writeLong(value == null ? 0 : 1);
        if (value != null) {
            ValueWriter.write(value, type, out);
        }
    }

    /** The name-based UUID (version 3) of the key's text, {@code @} and the begin date, such as "A@2016-11-01". */
    private String versionId(Row row, long begin) {
        row.writeKey(scratch);
        byte[] date = ("@" + LocalDate.ofEpochDay(begin)).getBytes(UTF_8);
        return UUID.nameUUIDFromBytes(scratch.append(date, 0, date.length).toArray())
                .toString();
    }
}
