package dev.zipper.warehouse;

import com.google.common.base.Splitter;
import com.google.common.base.Utf8;
import dev.zipper.column.Database;
import dev.zipper.config.WarehouseSettings;
import dev.zipper.problem.Problem;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGProperty;

/** PostgreSQL's ways with connections, names and statements. */
final class Postgres implements Dialect {
    private static final int MAX_NAME_BYTES = 63;
    private static final Set<String> SYSTEM_COLUMNS = Set.of("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid");

    /** The driver gives a session the JVM's zone, and the sink sends instants as UTC times without a zone. */
    private static final String IN_UTC = "SET TIME ZONE 'UTC'";

    /** Text may go into a numeric or time column, and errors show no row contents. */
    private static final String SINK_PARAMETERS = "stringtype=unspecified&logServerErrorDetail=false";

    /**
     * Short inserts, each prepared anew for every batch: a statement that was kept would go on reading text as the types that
     * its columns had before they were widened.
     */
    private static final String MULTI_ROW =
            "&reWriteBatchedInserts=true&reWriteBatchedInsertsSize=16&preparedStatementCacheQueries=0";

    /** These log the text of a URL that they cannot parse. A logger keeps its filter only while it is referenced. */
    private static final List<Logger> URL_PARSERS =
            List.of(Logger.getLogger("org.postgresql.Driver"), Logger.getLogger("org.postgresql.util.PGPropertyUtil"));

    private final WarehouseSettings settings;
    private final Properties url;

    Postgres(WarehouseSettings settings) {
        URL_PARSERS.forEach(logger -> logger.setFilter(message -> false));
        this.settings = settings;
        Properties parsed = Driver.parseURL(settings.url(), settings.credentials());
        if (parsed == null) {
            throw Problem.badInput(
                    "The warehouse's 'url' must have the form jdbc:postgresql://HOST:PORT/DATABASE, and has another. Correct it.");
        }
        this.url = parsed;
    }

    @Override
    public Database database() {
        return Database.POSTGRESQL;
    }

    /** DDL that waits for a lock holds up the table's readers, so it gives up. */
    @Override
    public Connection connect() throws SQLException {
        Properties properties = settings.credentials();
        PGProperty.CONNECT_TIMEOUT.set(properties, 3);
        PGProperty.LOGIN_TIMEOUT.set(properties, 10);
        PGProperty.TCP_KEEP_ALIVE.set(properties, true);
        PGProperty.APPLICATION_NAME.set(properties, "zipper");
        Connection connection = DriverManager.getConnection(settings.url(), properties);
        try (Statement statement = connection.createStatement()) {
            statement.execute(IN_UTC + "; SET lock_timeout = '5s'");

            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    /** The sink's pool turns auto-commit off first, and a rollback would undo the SET; hence the COMMIT. */
    @Override
    public SinkAccess sinkAccess(Target target) {
        return new SinkAccess(
                WarehouseSettings.withOptions(settings.url(), SINK_PARAMETERS),
                MULTI_ROW,
                url.getProperty(PGProperty.USER.getName(), System.getProperty("user.name")),
                settings.password(),
                IN_UTC + "; COMMIT");
    }

    @Override
    public String address() {
        return "%s:%s/%s"
                .formatted(
                        PGProperty.PG_HOST.getOrDefault(url),
                        PGProperty.PG_PORT.getOrDefault(url),
                        PGProperty.PG_DBNAME.getOrDefault(url));
    }

    @Override
    public String defaultSchema() {
        String path = url.getProperty(PGProperty.CURRENT_SCHEMA.getName(), "public");
        return Splitter.on(',').trimResults().splitToList(path).getFirst();
    }

    @Override
    public ColumnTypes types() {
        return new PostgresTypes();
    }

    @Override
    public @Nullable String refusal(String name) {
        if (Utf8.encodedLength(name) > MAX_NAME_BYTES) {
            return "has %d bytes in UTF-8, and PostgreSQL allows %d"
                    .formatted(Utf8.encodedLength(name), MAX_NAME_BYTES);
        }
        return SYSTEM_COLUMNS.contains(name) ? "is that of a system column of PostgreSQL" : null;
    }

    @Override
    public boolean isFinal(SQLException failure) {
        String state = String.valueOf(failure.getSQLState());
        return state.startsWith("54")
                || Set.of("0A000", "2BP01", "23502", "42939").contains(state);
    }

    @Override
    public List<String> clauses(Change change) {
        List<String> clauses = new ArrayList<>();
        String alter = "ALTER COLUMN " + change.column();
        if (change.allowsNull()) {
            clauses.add(alter + " DROP NOT NULL");
        }
        if (change.retyping() != Retyping.NONE) {
            clauses.add(alter + " TYPE " + change.type() + (change.retyping() == Retyping.ANEW ? " USING NULL" : ""));
        }
        return clauses;
    }

    @Override
    public String indexName(Target target) {
        return "";
    }

    @Override
    public boolean owns(Session session, Target target) throws SQLException {
        return !session.texts(
                        "SELECT 1 FROM pg_class WHERE oid = ?::regclass AND pg_has_role(relowner, 'USAGE')",
                        target.sql())
                .isEmpty();
    }

    @Override
    public @Nullable String lacksUnicode(Session session) throws SQLException {
        return session.texts("SHOW server_encoding").contains("UTF8") ? null : "ENCODING 'UTF8'";
    }

    @Override
    public void takeTurn(Session session, Target target) throws SQLException {
        session.run(List.of(
                "SELECT pg_advisory_xact_lock(%d)".formatted(target.toString().hashCode())));
    }
}
