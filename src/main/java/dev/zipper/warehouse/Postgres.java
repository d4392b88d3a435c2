package dev.zipper.warehouse;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.base.Utf8;
import dev.zipper.config.WarehouseSettings;
import dev.zipper.problem.Problem;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.logging.Logger;
import org.postgresql.Driver;
import org.postgresql.PGProperty;

/** PostgreSQL's ways with connections, names and statements. */
final class Postgres {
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
        Properties parsed = Driver.parseURL(settings.url(), credentials());
        if (parsed == null
                || parsed.getProperty(PGProperty.PG_HOST.getName(), "").contains("@")) {
            throw Problem.badInput(
                    "The warehouse's 'url' must have the form jdbc:postgresql://HOST:PORT/DATABASE, and has another. PostgreSQL is the only warehouse so far; give the login as 'user' and 'password'.");
        }
        this.url = parsed;
    }

    /** Opens a connection in a transaction. DDL that waits for a lock holds up the table's readers, so it gives up. */
    Connection connect() throws SQLException {
        Properties properties = credentials();
        PGProperty.CONNECT_TIMEOUT.set(properties, 3);
        PGProperty.LOGIN_TIMEOUT.set(properties, 10);
        PGProperty.TCP_KEEP_ALIVE.set(properties, true);
        PGProperty.APPLICATION_NAME.set(properties, "zipper");
        Connection connection = DriverManager.getConnection(settings.url(), properties);
        try (Statement statement = connection.createStatement()) {
            statement.execute(IN_UTC + "; SET lock_timeout = '5s'");
            connection.setAutoCommit(false);
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    /** The sink's pool turns auto-commit off first, and a rollback would undo the SET; hence the COMMIT. */
    SinkAccess sinkAccess() {
        return new SinkAccess(
                settings.url() + (settings.url().contains("?") ? "&" : "?") + SINK_PARAMETERS,
                MULTI_ROW,
                url.getProperty(PGProperty.USER.getName(), System.getProperty("user.name")),
                settings.password(),
                IN_UTC + "; COMMIT");
    }

    /** Where the database is, without any secret. */
    String address() {
        return "%s:%s/%s"
                .formatted(
                        PGProperty.PG_HOST.getOrDefault(url),
                        PGProperty.PG_PORT.getOrDefault(url),
                        PGProperty.PG_DBNAME.getOrDefault(url));
    }

    String defaultSchema() {
        String path = url.getProperty(PGProperty.CURRENT_SCHEMA.getName(), "public");
        return Splitter.on(',').trimResults().splitToList(path).getFirst();
    }

    /** The name that unquoted SQL finds: in a UTF-8 database, only A to Z are folded. */
    static String stored(String name) {
        if (Utf8.encodedLength(name) > MAX_NAME_BYTES) {
            throw Problem.badInput(
                    "The name '%s' has %d bytes in UTF-8, and PostgreSQL allows %d. Shorten it, or 'drop' a column of that name."
                            .formatted(name, Utf8.encodedLength(name), MAX_NAME_BYTES));
        }
        return Ascii.toLowerCase(name);
    }

    static boolean isSystemColumn(String name) {
        return SYSTEM_COLUMNS.contains(stored(name));
    }

    static String quoted(String name) {
        return '"' + stored(name).replace("\"", "\"\"") + '"';
    }

    /** @param keepValues false for a column that is all NULL, which can take any type */
    static String changeType(String column, String type, boolean keepValues) {
        return "ALTER COLUMN " + quoted(column) + " TYPE " + type + (keepValues ? "" : " USING NULL");
    }

    /** A query that waits until no other Zipper process is changing the table, up to the end of the transaction. */
    static String takeTurn(Target target) {
        return "SELECT pg_advisory_xact_lock(%d)".formatted(target.toString().hashCode());
    }

    /** A query that has a row if this user may index and comment on the table. */
    static String owns(Target target) {
        return "SELECT 1 FROM pg_class WHERE oid = '%s'::regclass AND pg_has_role(relowner, 'USAGE')"
                .formatted(target.sql());
    }

    /** A query that has a row if the database cannot hold every text. */
    static String lacksUnicode() {
        return "SELECT 1 WHERE current_setting('server_encoding') <> 'UTF8'";
    }

    /** Whether trying again cannot help: a limit is passed, or a view or a constraint is in the way. */
    static boolean isFinal(String sqlState) {
        return sqlState.startsWith("54")
                || Set.of("0A000", "2BP01", "23502", "42939").contains(sqlState);
    }

    private Properties credentials() {
        Properties properties = new Properties();
        PGProperty.USER.set(properties, settings.user());
        PGProperty.PASSWORD.set(properties, settings.password());
        return properties;
    }
}
