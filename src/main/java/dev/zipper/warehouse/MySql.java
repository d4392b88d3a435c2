package dev.zipper.warehouse;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import dev.zipper.column.Database;
import dev.zipper.config.WarehouseSettings;
import dev.zipper.problem.Problem;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.Configuration;

/** MySQL's and MariaDB's ways with connections, names and statements. A schema is what they call a database. */
final class MySql implements Dialect {
    private static final int MAX_NAME_LENGTH = 64;

    /** Too many columns, a row, key or name that is too long, and two names that are one. */
    private static final Set<Integer> FINAL_ERRORS = Set.of(1059, 1060, 1070, 1071, 1117, 1118, 1166);

    /** Only the binary protocol carries a float exactly, and only a strict session refuses what it would cut. */
    private static final String SINK_PARAMETERS =
            "useServerPrepStmts=true&sessionVariables=sql_mode='STRICT_ALL_TABLES'";

    private final WarehouseSettings settings;
    private final Configuration url;

    MySql(WarehouseSettings settings) {
        this.settings = settings;
        try {
            url = Configuration.parse(settings.url(), settings.credentials());
        } catch (SQLException | IllegalArgumentException showsUrl) {
            throw wrongUrl();
        }
        if (Strings.isNullOrEmpty(url.database())) {
            throw wrongUrl();
        }
    }

    @Override
    public Database database() {
        return Database.MYSQL;
    }

    /** DDL that waits for a lock holds up the table's readers, so it gives up. */
    @Override
    public Connection connect() throws SQLException {
        Properties properties = settings.credentials();
        properties.putAll(Map.of(
                "connectTimeout",
                "5000",
                "useServerPrepStmts",
                "true",
                "useCatalogTerm",
                "SCHEMA",
                "tinyInt1isBit",
                "false",
                "initSql",
                "SET lock_wait_timeout = 5, sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION'"));
        return DriverManager.getConnection(settings.url(), properties);
    }

    /** Debezium's sink looks for the table in the target's database, and then writes to it in the session's. */
    @Override
    public SinkAccess sinkAccess(Target target) {
        return new SinkAccess(
                WarehouseSettings.withOptions(settings.url(), SINK_PARAMETERS),
                "&useBulkStmts=true",
                Objects.requireNonNullElse(url.user(), System.getProperty("user.name")),
                settings.password(),
                "USE " + quoted(target.schema()));
    }

    @Override
    public String address() {
        return url.addresses().stream().map(host -> host.host + ":" + host.port).collect(joining(",")) + "/"
                + url.database();
    }

    @Override
    public String defaultSchema() {
        return url.database();
    }

    @Override
    public ColumnTypes types() {
        return new MySqlTypes();
    }

    @Override
    public @Nullable String refusal(String name) {
        return name.length() > MAX_NAME_LENGTH
                ? "has %d characters, and MySQL allows %d".formatted(name.length(), MAX_NAME_LENGTH)
                : null;
    }

    @Override
    public boolean isFinal(SQLException failure) {
        return FINAL_ERRORS.contains(failure.getErrorCode());
    }

    @Override
    public List<String> clauses(Change change) {
        return List.of(
                "CHANGE %s %1$s %s%s".formatted(change.column(), change.type(), change.nullable() ? "" : " NOT NULL"));
    }

    @Override
    public String indexName(Target target) {
        return "as_of ";
    }

    /** It has no owners: whoever may alter a table may comment on it. */
    @Override
    public boolean owns(Session session, Target target) {
        return true;
    }

    /** Each column has a character set of its own. */
    @Override
    public @Nullable String lacksUnicode(Session session) {
        return null;
    }

    @Override
    public void takeTurn(Session session, Target target) throws SQLException {
        if (!session.texts("SELECT GET_LOCK(?, 5)", "zipper" + target.toString().hashCode())
                .contains("1")) {
            throw new SQLException("another process is changing it");
        }
    }

    @Override
    public List<String> looseColumns(Session session, Target target) throws SQLException {
        return session.texts("""
            SELECT column_name FROM information_schema.columns WHERE table_schema = ? AND table_name = ?
            AND collation_name NOT IN ('utf8mb4_nopad_bin', 'utf8mb4_0900_bin')""", target.schema(), target.name());
    }

    /** On Linux their case counts, with or without quotes. */
    @Override
    public String tableName(String name) {
        return name;
    }

    @Override
    public String identity(String stored) {
        return database().fold(stored);
    }

    @Override
    public String quoted(String stored) {
        return '`' + stored.replace("`", "``") + '`';
    }

    @Override
    public String comment(Target target, String literal) {
        return "ALTER TABLE " + target.sql() + " COMMENT " + literal.replace("\\", "\\\\");
    }

    @Override
    public String tableOptions() {
        return " ENGINE = InnoDB ROW_FORMAT = DYNAMIC";
    }

    @Override
    public String firstRowOnly() {
        return "LIMIT 1";
    }

    private static Problem wrongUrl() {
        return Problem.badInput(
                "The warehouse's 'url' must have the form jdbc:mysql://HOST:PORT/DATABASE or jdbc:mariadb://HOST:PORT/DATABASE, with the options of MariaDB's driver. Correct it.");
    }
}
