package dev.zipper.warehouse;

import dev.zipper.column.ChainColumn;
import dev.zipper.column.ChainTable;
import dev.zipper.column.ColumnType;
import dev.zipper.column.ColumnType.Kind;
import dev.zipper.problem.Problem;
import dev.zipper.warehouse.StoredTable.StoredColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes a table fit a chain, in one transaction. Once a history has rows, columns are only added and widened, so the
 * sink can go on writing records of the chain's earlier schemas.
 */
final class Preparation {
    private final Session session;
    private final Ddl ddl;
    private final Target target;
    private final ChainTable chain;
    private final Set<String> primaryKey;

    Preparation(Session session, Ddl ddl) {
        this.session = session;
        this.ddl = ddl;
        this.target = ddl.target();
        this.chain = ddl.chain();
        this.primaryKey = Set.copyOf(Ddl.storedNames(chain.primaryKey()));
    }

    void run(boolean first) throws SQLException {
        session.run(List.of(Postgres.takeTurn(target)));
        StoredTable stored = StoredTable.read(session.connection(), target);
        if (stored == null && !first) {
            throw Problem.failed(
                    "The warehouse table %s held this history, and is gone. Run 'zipper setup', which makes it anew and loads the whole chain into it."
                            .formatted(target));
        }
        if (stored == null) {
            if (!StoredTable.hasSchema(session.connection(), target)) {
                session.run(List.of(ddl.createSchema()));
            }
            session.run(ddl.create());
            return;
        }
        if (first) {
            requireNoRows(session, target);
        }
        if (first && !stored.comment().contains(Ddl.MADE)) {
            adopt(stored);
        } else if (first && !isPartOfChain(stored)) {
            session.run(List.of("DROP TABLE " + target.sql()));
            session.run(ddl.create());
        } else {
            extend(stored, true);
        }
    }

    static void requireNoRows(Session session, Target target) throws SQLException {
        if (session.hasRows(target)) {
            throw Problem.badInput(
                    "The warehouse table %s must be empty when a history starts, and holds rows that are not of this history. Choose another 'target', or empty it yourself."
                            .formatted(target));
        }
    }

    /** Whether adding columns is all that it takes to get the table that {@link Ddl#create} makes. */
    private boolean isPartOfChain(StoredTable stored) {
        long same = chain.columns().stream()
                .filter(column -> {
                    StoredColumn found = stored.columns().get(Postgres.stored(column.name()));
                    return found != null
                            && PostgresTypes.asStored(column.type()).equals(found.type());
                })
                .count();
        return same == stored.columns().size()
                && stored.primaryKey().equals(primaryKey)
                && stored.columns().keySet().containsAll(Ddl.storedNames(ddl.indexed()));
    }

    private void adopt(StoredTable stored) throws SQLException {
        List<String> written = Ddl.storedNames(chain.columns());
        stored.columns().forEach((name, column) -> {
            if (!written.contains(name) && !column.nullable() && !column.filled()) {
                throw misfit("its column '%s' needs a value, and the chain has none for it".formatted(name));
            }
        });
        extend(stored, false);
        for (Map.Entry<String, List<String>> index :
                StoredTable.indexes(session.connection(), target, true).entrySet()) {
            if (!index.getValue().containsAll(primaryKey)) {
                throw misfit("its unique index '%s' could refuse a version".formatted(index.getKey()));
            }
        }
        if (!stored.comment().contains(Ddl.WRITTEN) && session.finds(Postgres.owns(target))) {
            if (!StoredTable.indexes(session.connection(), target, false)
                    .containsValue(Ddl.storedNames(ddl.indexed()))) {
                session.run(List.of(ddl.index()));
            }
            session.run(List.of(ddl.comment((stored.comment() + " " + Ddl.WRITTEN).strip())));
        }
    }

    /** @param retype whether a column that is all NULL may get a type of another kind */
    private void extend(StoredTable stored, boolean retype) throws SQLException {
        if (!stored.primaryKey().isEmpty() && !stored.primaryKey().equals(primaryKey)) {
            throw misfit("its primary key must be (%s), and is (%s)"
                    .formatted(
                            String.join(", ", Ddl.storedNames(chain.primaryKey())),
                            String.join(", ", stored.primaryKey())));
        }
        List<String> changes = new ArrayList<>();
        for (ChainColumn column : chain.columns()) {
            StoredColumn found = stored.columns().get(Postgres.stored(column.name()));
            if (found == null) {
                changes.add("ADD COLUMN " + Ddl.definition(column));
                continue;
            }
            if (column.nullable() && !found.nullable()) {
                changes.add("ALTER COLUMN " + Postgres.quoted(column.name()) + " DROP NOT NULL");
            }
            String change = typeChange(column, found, retype);
            if (change != null) {
                changes.add(change);
            }
        }
        if (stored.primaryKey().isEmpty()) {
            changes.add("ADD " + ddl.primaryKey());
        }
        if (!changes.isEmpty()) {
            session.run(List.of("ALTER TABLE " + target.sql() + " " + String.join(", ", changes)));
        }
    }

    private @Nullable String typeChange(ChainColumn column, StoredColumn found, boolean retype) throws SQLException {
        Kind kind = column.type().kind();
        ColumnType has = found.type();
        boolean exactNumber = kind == Kind.INT || kind == Kind.LONG || kind == Kind.DECIMAL;
        if (kind == Kind.NULL || (has != null && has.kind() == Kind.BIG_DECIMAL && exactNumber)) {
            return null;
        }
        ColumnType needs = PostgresTypes.asStored(column.type());
        ColumnType wide = has == null ? null : has.widen(needs);
        if (wide != null) {
            return wide.equals(has) && !found.cutShort()
                    ? null
                    : Postgres.changeType(column.name(), PostgresTypes.sql(wide), true);
        }
        if (!retype || session.hasRows(target, Postgres.quoted(column.name()) + " IS NOT NULL")) {
            throw misfit("its column '%s' must be %s, and is %s"
                    .formatted(column.name(), PostgresTypes.sql(needs), found.typeName()));
        }
        return Postgres.changeType(column.name(), PostgresTypes.sql(needs), false);
    }

    private Problem misfit(String why) {
        return Problem.badInput(
                "The warehouse table %s does not fit the chain: %s. Alter it, or choose another 'target'."
                        .formatted(target, why));
    }
}
