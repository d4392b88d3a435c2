package dev.zipper.warehouse;

import dev.zipper.column.ChainTable;
import dev.zipper.problem.Problem;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes a table fit a chain. It changes nothing before every check has passed, and can be run again if it is cut short. Once a history has rows, columns are only added and widened, so the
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
        this.primaryKey = Set.copyOf(ddl.storedNames(chain.primaryKey()));
    }

    void run(boolean first) throws SQLException {
        ddl.dialect().takeTurn(session, target);
        StoredTable stored = StoredTable.read(session, target);
        if (stored == null && !first) {
            throw Problem.failed(
                    "The warehouse table %s held this history, and is gone. Run 'zipper setup', which makes it anew and loads the whole chain into it."
                            .formatted(target));
        }
        if (stored == null) {
            ensureSchema(session, target);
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
            session.run(new Extension(session, ddl, stored, true).plan());
        }
    }

    static void ensureSchema(Session session, Target target) throws SQLException {
        if (!StoredTable.hasSchema(session, target)) {
            session.run(session.dialect().createSchema(target));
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
        ColumnTypes types = ddl.dialect().types();
        long same = chain.columns().stream()
                .filter(column -> {
                    StoredColumn found = stored.columns().get(ddl.stored(column));
                    return found != null && types.asStored(column.type()).equals(types.read(found));
                })
                .count();
        return same == stored.columns().size()
                && stored.primaryKey().equals(primaryKey)
                && stored.columns().keySet().containsAll(ddl.storedNames(ddl.indexed()));
    }

    private void adopt(StoredTable stored) throws SQLException {
        List<String> written = ddl.storedNames(chain.columns());
        stored.columns().forEach((name, column) -> {
            if (!written.contains(name) && !column.nullable() && !column.filled()) {
                throw Extension.misfit(
                        target, "its column '%s' needs a value, and the chain has none for it".formatted(name));
            }
        });
        List<String> changes = new Extension(session, ddl, stored, false).plan();
        for (Map.Entry<String, List<String>> index :
                StoredTable.indexes(session, target, true).entrySet()) {
            if (!index.getValue().containsAll(primaryKey)) {
                throw Extension.misfit(
                        target, "its unique index '%s' could refuse a version".formatted(index.getKey()));
            }
        }
        session.run(changes);
        if (!stored.comment().contains(Ddl.WRITTEN) && ddl.dialect().owns(session, target)) {
            if (!StoredTable.indexes(session, target, false).containsValue(ddl.storedNames(ddl.indexed()))) {
                session.run(List.of(ddl.index()));
            }
            session.run(List.of(ddl.comment((stored.comment() + " " + Ddl.WRITTEN).strip())));
        }
    }
}
