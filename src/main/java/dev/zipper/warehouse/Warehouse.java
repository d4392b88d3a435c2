package dev.zipper.warehouse;

import dev.zipper.column.ChainColumn;
import dev.zipper.column.ChainShape;
import dev.zipper.column.ChainTable;
import dev.zipper.config.WarehouseSettings;
import dev.zipper.problem.Masks;
import dev.zipper.problem.Problem;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The database that holds the zipper tables. Each call has a connection and a transaction of its own, so any thread may
 * call. What can never work is a problem of bad input; an outage, a missing right or a wait for a lock is a failure.
 */
public final class Warehouse {
    private final Dialect dialect;

    public Warehouse(WarehouseSettings settings) {
        this(Dialect.of(settings));
    }

    Warehouse(Dialect dialect) {
        this.dialect = dialect;
    }

    /** Throws a problem unless the database answers and can hold any text. */
    public void check() {
        transaction("log in", session -> {
            String needed = dialect.lacksUnicode(session);
            if (needed != null) {
                throw Problem.badInput("The warehouse at %s cannot hold every text. Use a database made with %s."
                        .formatted(dialect.address(), needed));
            }
            return true;
        });
    }

    /**
     * Creates the chain's table, or adds and widens its columns. When nothing changes, it only reads the catalog.
     *
     * @param first whether this history has never written a row; then the table must be empty, and is made anew if it
     *     is Zipper's own and has another shape. Otherwise it must exist.
     */
    public void prepare(ChainTable chain, boolean first) {
        Ddl ddl = statements(chain);
        transaction("prepare " + ddl.target(), session -> {
            new Preparation(session, ddl).run(first);
            return true;
        });
    }

    /** What a target holds. */
    public enum Contents {
        NO_TABLE,
        NO_ROWS,
        ROWS
    }

    public Contents contents(ChainShape shape) {
        Target target = target(shape);
        if (transaction("read " + target, session -> StoredTable.read(session, target) == null)) {
            return Contents.NO_TABLE;
        }
        return transaction("read " + target, session -> session.hasRows(target)) ? Contents.ROWS : Contents.NO_ROWS;
    }

    /** For a new history whose columns are not known yet: refuses a target that holds rows, and makes its schema, without which a sink cannot log in to MySQL. */
    public void reserve(ChainShape shape) {
        Target target = target(shape);
        transaction("read " + target, session -> {
            if (StoredTable.read(session, target) != null) {
                Preparation.requireNoRows(session, target);
            }
            Preparation.ensureSchema(session, target);
            return true;
        });
    }

    /**
     * Empties the table, if it exists and its comment says that its rows are Zipper's. A mistaken {@code target} must
     * not cost someone else's rows.
     *
     * @return false if rows were left for that reason
     */
    public boolean empty(ChainShape shape) {
        Target target = target(shape);
        return transaction("empty " + target, session -> {
            StoredTable stored = StoredTable.read(session, target);
            if (stored != null && stored.comment().contains(Ddl.WRITTEN)) {
                session.run(List.of("TRUNCATE TABLE " + target.sql()));
            }
            return stored == null || !session.hasRows(target);
        });
    }

    /**
     * Streams versions in the order of key and begin date. A row has a value for each of the chain's columns, as exact
     * text: numbers as JSON has them, or NaN, Infinity or -Infinity; true or false; dates and times in ISO form, with
     * instants in UTC; bytes as {@code \x} and hex digits.
     */
    public void read(ChainTable chain, ChainFilter filter, Consumer<List<@Nullable String>> rows) {
        read(chain, filter, true, rows);
    }

    /** As {@link #read}, for every version and in any order. */
    public void scan(ChainTable chain, Consumer<List<@Nullable String>> rows) {
        read(chain, ChainFilter.ALL, false, rows);
    }

    private void read(ChainTable chain, ChainFilter filter, boolean ordered, Consumer<List<@Nullable String>> rows) {
        ChainQuery query = new ChainQuery(statements(chain), filter);
        transaction("read " + query.ddl().target(), session -> {
            query.read(session.connection(), ordered, rows);
            return true;
        });
    }

    /** The query that a user would type for these versions. Zipper itself never runs this text. */
    public String query(ChainTable chain, ChainFilter filter) {
        return "SELECT * FROM " + chain.shape().target()
                + new ChainQuery(statements(chain), filter).where(ChainColumn::name);
    }

    /** The statements that create the chain's table. */
    public List<String> ddl(ChainTable chain) {
        Ddl ddl = statements(chain);
        List<String> statements = new ArrayList<>(ddl.create());
        if (chain.shape().target().contains(".")) {
            statements.addAll(0, dialect.createSchema(ddl.target()));
        }
        return statements;
    }

    /** The target as {@code schema.table}, spelt as the database stores it. */
    public String tableName(ChainShape shape) {
        return target(shape).toString();
    }

    public SinkAccess sinkAccess(ChainShape shape) {
        return dialect.sinkAccess(target(shape));
    }

    private Ddl statements(ChainTable chain) {
        return new Ddl(dialect, target(chain.shape()), chain);
    }

    private Target target(ChainShape shape) {
        return Target.of(shape.target(), dialect);
    }

    private interface Work {
        boolean run(Session session) throws SQLException;
    }

    private boolean transaction(String purpose, Work work) {
        try (Connection connection = dialect.connect()) {
            connection.setAutoCommit(false);
            boolean result = work.run(new Session(connection, dialect));
            connection.commit();
            return result;
        } catch (SQLException e) {
            throw problem(purpose, e);
        }
    }

    private Problem problem(String purpose, SQLException failure) {
        String reason = Masks.urls(String.valueOf(failure.getMessage())).replaceAll("\\s*\\n\\s*", "; ");
        if (String.valueOf(failure.getSQLState()).startsWith("08")) {
            return Problem.failed(
                    "The warehouse does not answer at %s. Start it ('zipper local' embeds one), or correct the 'warehouse' section. Its driver says: %s"
                            .formatted(dialect.address(), reason),
                    failure);
        }
        return new Problem(
                dialect.isFinal(failure) ? Problem.Exit.BAD_INPUT : Problem.Exit.FAILED,
                "The warehouse at %s did not let Zipper %s (%s). Put that right, and try again."
                        .formatted(dialect.address(), purpose, reason),
                failure);
    }
}
