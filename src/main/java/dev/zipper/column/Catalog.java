package dev.zipper.column;

import static java.sql.Types.DECIMAL;
import static java.sql.Types.TIME;
import static java.sql.Types.TIMESTAMP;

import dev.zipper.problem.Problem;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Every column that a table's accepted snapshots have had, each with the widest type it came in. Columns are only ever
 * appended, so a position names a column for good.
 */
public record Catalog(List<Column> columns) {
    public static final Catalog EMPTY = new Catalog(List.of());

    /** PostgreSQL allows 1,600 columns, and Oracle 1,000; Zipper adds up to four. */
    public static final int MAX_COLUMNS = 996;

    /** The position of the column that a snapshot's column continues, or -1. Its own name counts before an alias. */
    public int indexOf(Column column) {
        for (String name : column.names()) {
            for (int i = 0; i < columns.size(); i++) {
                if (columns.get(i).names().contains(name)) {
                    return i;
                }
            }
        }
        return -1;
    }

    /**
     * Takes in the columns of a snapshot, which has one list for each of its schemas.
     *
     * @throws Problem if they cannot be reconciled with these columns or with the settings
     */
    public Catalog with(Collection<List<Column>> schemas, Roles roles, ChainShape shape) {
        Catalog merged = withAll(schemas);
        for (List<Column> schema : schemas) {
            ColumnChecks.check(schema, merged, roles, shape);
        }
        return merged;
    }

    /** As {@link #with(Collection, Roles, ChainShape)}, without a look at the settings. */
    public Catalog withAll(Collection<List<Column>> schemas) {
        Catalog merged = this;
        for (List<Column> schema : schemas) {
            merged = merged.with(schema);
        }
        return merged;
    }

    private Catalog with(List<Column> schema) {
        List<Column> merged = new ArrayList<>(columns);
        Catalog view = new Catalog(merged);
        Map<Integer, String> taken = new HashMap<>();
        for (Column column : schema) {
            int index = view.indexOf(column);
            if (index < 0) {
                index = merged.size();
                merged.add(column);
            }
            String rival = taken.put(index, column.name());
            if (rival != null) {
                throw Problem.badInput(
                        "Columns '%s' and '%s' both mean the column '%s', since names match without regard to case and through aliases. Rename one of them."
                                .formatted(
                                        rival, column.name(), merged.get(index).name()));
            }
            merged.set(index, view.continued(merged.get(index), column));
        }
        return new Catalog(List.copyOf(merged));
    }

    private Column continued(Column known, Column found) {
        if (known.role() != found.role()) {
            throw Problem.badInput(
                    "Column '%s' continues '%s', but the settings give the two names different roles. Keep the Avro alias, or list both names in the setting."
                            .formatted(found.name(), known.name()));
        }
        Set<String> names = new LinkedHashSet<>(known.names());
        found.names().stream()
                .filter(name ->
                        columns.stream().noneMatch(other -> other.names().contains(name)))
                .forEach(names::add);
        return new Column(known.name(), List.copyOf(names), widened(known, found), known.role());
    }

    private static ColumnType widened(Column known, Column found) {
        if (!known.role().shown()) {
            return known.type();
        }
        ColumnType wide = known.type().widen(found.type());
        if (wide == null || (known.role() == Role.KEY && !inChainKey(wide).equals(inChainKey(known.type())))) {
            throw Problem.badInput("Column '%s' is %s in the history, and this snapshot has it as %s. Send it as %s%s."
                    .formatted(
                            found.name(),
                            known.type(),
                            found.type(),
                            known.type(),
                            known.role() == Role.KEY ? "" : ", or under a new name"));
        }
        return wide;
    }

    /** A key column's type in the chain topic's key: wide from the start, since compaction compares keys as bytes. */
    public static ColumnType inChainKey(ColumnType type) {
        return switch (type.kind()) {
            case INT -> ColumnType.of(ColumnType.Kind.LONG);
            case DECIMAL -> ColumnType.decimal(Math.max(38, type.precision()), type.scale());
            case TIME, TIMESTAMP, LOCAL_TIMESTAMP -> new ColumnType(type.kind(), 6, 0);
            default -> type;
        };
    }

    /** The chain of a table with these columns. */
    public ChainTable chain(Roles roles, ChainShape shape) {
        List<ChainColumn> all = new ArrayList<>();
        columns.stream()
                .filter(column -> column.role().shown())
                .map(column -> inChain(column, shape))
                .forEach(all::add);
        all.addAll(shape.addedColumns());
        List<ChainColumn> primaryKey = new ArrayList<>();
        for (String part : roles.key()) {
            columns.stream()
                    .filter(column -> Roles.is(part, column.names()))
                    .map(column -> inChain(column, shape))
                    .forEach(primaryKey::add);
        }
        primaryKey.add(shape.addedColumns().getFirst());
        return new ChainTable(shape, List.copyOf(all), List.copyOf(primaryKey));
    }

    private static ChainColumn inChain(Column column, ChainShape shape) {
        boolean key = column.role() == Role.KEY;
        return new ChainColumn(column.name(), shape.database().carried(column), key, !key);
    }
}
