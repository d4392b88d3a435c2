package dev.zipper.source;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import dev.zipper.config.FieldNames;
import dev.zipper.config.TableSettings;
import dev.zipper.config.WarehouseSettings;
import dev.zipper.problem.Masks;
import dev.zipper.problem.Problem;
import java.io.IOException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A query that is running in a read-only transaction. Its rows are fetched as they are read. */
public final class Query implements AutoCloseable {
    private static final String NAME = "The query";
    private static final int ROWS_A_FETCH = 2_000;

    private static final Pattern LOGIN_BEFORE_HOST = Pattern.compile("^jdbc:(postgresql|mysql|mariadb)://[^/?]*@");

    private final String url;
    private final Connection connection;

    /** Logs in. No message shows the URL, which may hold a password. */
    public Query(String url) {
        this.url = WarehouseSettings.forDriver(url);
        if (LOGIN_BEFORE_HOST.matcher(url).find()) {
            throw Problem.badInput(
                    "--from has a login before its host. Give it as ?user=NAME&password=${env:PASSWORD}, in single quotes.");
        }
        Properties exactly = new Properties();
        // MariaDB's driver would otherwise give TINYINT(1) as a flag, YEAR as a date, and six digits of a FLOAT.
        exactly.putAll(Map.of("tinyInt1isBit", "false", "yearIsDateType", "false", "useServerPrepStmts", "true"));
        try {
            connection = requireNonNull(driver().connect(this.url, exactly));
        } catch (SQLException e) {
            throw Problem.failed(
                    "The database of --from did not let Zipper log in (%s). Check the URL, and that the database is up."
                            .formatted(reason(e)));
        }
    }

    /**
     * Runs the SQL, and matches its columns with a table.
     *
     * @param date of every row; null to take it from the date column
     * @param asText columns that it must have, by the option that names each. They are read as the database spells them
     */
    public Source run(String sql, TableSettings table, @Nullable LocalDate date, Map<String, String> asText) {
        try {
            connection.setAutoCommit(false);
            connection.setReadOnly(true);
            TypedRows rows = new QueryRows(execute(sql), new Precision(table), asText.values(), this::failure);
            Content content = TypedContent.of(NAME, "result", () -> rows);
            asText.forEach((option, column) -> content.columns().require(option, column, new FieldNames(null)));
            return new Source(SourcePlan.of(NAME, content, null, table, date), null);
        } catch (SQLException e) {
            throw failure(e);
        } catch (IOException e) {
            throw SourceFiles.unreadable(NAME, e);
        }
    }

    /** Only MariaDB's is prepared, since elsewhere a question mark may be an operator. */
    private ResultSet execute(String sql) throws SQLException {
        String statement = CharMatcher.anyOf("; \t\r\n").trimTrailingFrom(sql);
        if (url.startsWith("jdbc:mariadb:")) {
            PreparedStatement prepared = connection.prepareStatement(statement);
            prepared.setFetchSize(ROWS_A_FETCH);
            return prepared.executeQuery();
        }
        Statement plain = connection.createStatement();
        plain.setFetchSize(ROWS_A_FETCH);
        return plain.executeQuery(statement);
    }

    private Driver driver() {
        try {
            return DriverManager.getDriver(url);
        } catch (SQLException e) {
            throw Problem.badInput(
                    "No JDBC driver takes the URL of --from. Expected one such as jdbc:postgresql://HOST/DATABASE?user=NAME; for another database, put its driver's jar in a folder, and name that in ZIPPER_DRIVERS.");
        }
    }

    /** The SQL states of class 42 are those of a statement that is wrong. */
    private Problem failure(SQLException failure) {
        return new Problem(
                String.valueOf(failure.getSQLState()).startsWith("42") ? Problem.Exit.BAD_INPUT : Problem.Exit.FAILED,
                "The query failed (%s). Put that right, and try again.".formatted(reason(failure)),
                null);
    }

    private String reason(SQLException failure) {
        return Masks.urls(String.valueOf(failure.getMessage()).replace(url, "the URL"))
                .replaceAll("\\s*\\n\\s*", "; ");
    }

    @Override
    public void close() {
        try (connection) {
            connection.rollback();
        } catch (SQLException e) {
            // Nothing was written, and all that was wanted has been read or reported.
        }
    }
}
