package dev.zipper.warehouse;

import com.google.common.base.Utf8;
import dev.zipper.column.Database;
import dev.zipper.config.WarehouseSettings;
import dev.zipper.problem.Problem;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Oracle's ways with connections, names and statements, from 12.2 on. A schema is a user. */
final class Oracle implements Dialect {
    private static final String INDEX_SUFFIX = "_AS_OF";
    private static final int MAX_NAME_BYTES = 128 - INDEX_SUFFIX.length();

    /** A name that is wrong or repeated, a column that cannot change while it has values, a limit that is passed. */
    private static final Set<Integer> FINAL_ERRORS = Set.of(904, 957, 972, 1439, 1440, 1441, 1450, 1792, 1793);

    /** The driver otherwise binds a double as a {@code NUMBER}, which has a smaller range and no NaN. */
    private static final String BINARY_DOUBLES = "SetFloatAndDoubleUseBinary";

    private final WarehouseSettings settings;
    private final String user;

    Oracle(WarehouseSettings settings) {
        if (settings.user() == null) {
            throw Problem.badInput("An Oracle warehouse needs a 'user', whose schema holds its tables. Add one.");
        }
        this.settings = settings;
        user = settings.user();
    }

    @Override
    public Database database() {
        return Database.ORACLE;
    }

    @Override
    public Connection connect() throws SQLException {
        Properties properties = settings.credentials();
        properties.putAll(
                Map.of("oracle.net.CONNECT_TIMEOUT", "5000", "remarksReporting", "true", BINARY_DOUBLES, "true"));
        return DriverManager.getConnection(settings.url(), properties);
    }

    @Override
    public SinkAccess sinkAccess(Target target) {
        return new SinkAccess(
                WarehouseSettings.withOptions(settings.url(), BINARY_DOUBLES + "=true"),
                "",
                user,
                settings.password(),
                null);
    }

    @Override
    public String address() {
        return StringUtils.substringBefore(StringUtils.substringAfter(settings.url(), '@'), '?');
    }

    @Override
    public String defaultSchema() {
        return user;
    }

    @Override
    public ColumnTypes types() {
        return new OracleTypes();
    }

    @Override
    public @Nullable String refusal(String name) {
        if (Utf8.encodedLength(name) > MAX_NAME_BYTES) {
            return "has %d bytes in UTF-8, and may have %d in Oracle"
                    .formatted(Utf8.encodedLength(name), MAX_NAME_BYTES);
        }
        return name.equals("ROWID") ? "is that of a system column of Oracle" : null;
    }

    @Override
    public boolean isFinal(SQLException failure) {
        return FINAL_ERRORS.contains(failure.getErrorCode());
    }

    @Override
    public List<String> clauses(Change change) {
        List<String> clauses = new ArrayList<>();
        if (change.retyping() != Retyping.NONE) {
            clauses.add("MODIFY " + change.column() + " " + change.type());
        }
        if (change.allowsNull()) {
            clauses.add("MODIFY " + change.column() + " NULL");
        }
        return clauses;
    }

    @Override
    public String indexName(Target target) {
        return quoted(target.schema()) + "." + quoted(target.name() + INDEX_SUFFIX) + " ";
    }

    @Override
    public boolean owns(Session session, Target target) {
        return target.schema().equals(tableName(user));
    }

    /** Any other character set turns the letters that it lacks into question marks, without a word. */
    @Override
    public @Nullable String lacksUnicode(Session session) throws SQLException {
        return session.texts("SELECT parameter FROM nls_database_parameters WHERE value = 'AL32UTF8'")
                        .contains("NLS_CHARACTERSET")
                ? null
                : "the character set AL32UTF8";
    }

    /** Named locks need a grant. Of two processes at once, one gets an error and tries again. */
    @Override
    public void takeTurn(Session session, Target target) {}

    @Override
    public List<String> alter(Target target, List<String> clauses) {
        return clauses.stream()
                .map(clause -> "ALTER TABLE " + target.sql() + " " + clause)
                .toList();
    }

    @Override
    public List<String> createSchema(Target target) {
        return List.of();
    }
}
