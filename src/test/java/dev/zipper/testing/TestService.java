package dev.zipper.testing;

import static org.awaitility.Awaitility.await;

import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.service.Service;
import dev.zipper.setup.Setup;
import dev.zipper.sink.Sinks;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Some tables, set up on the {@link TestStack}, with a processor that runs them and the commands that drive it. */
public final class TestService implements AutoCloseable {
    private final Path dir;
    private final Cli cli;
    private final Settings settings;
    private Service service;

    /**
     * Returns once the processor is ready.
     *
     * @param tables the {@code tables:} section of a configuration, with names that no other test uses
     */
    public TestService(Path dir, String tables) {
        this.dir = dir;
        cli = new Cli(dir, TestStack.shared().yaml() + tables);
        settings = TestStack.shared().settings(cli.settings().tables().toArray(TableSettings[]::new));
        new Setup(settings).run();
        startProcessor();
    }

    public Cli cli() {
        return cli;
    }

    public Settings settings() {
        return settings;
    }

    public void startProcessor() {
        service = Service.start(settings, dir.resolve("state"));
        await().atMost(Duration.ofMinutes(2)).until(service::ready);
    }

    public void stopProcessor() {
        if (service != null) {
            service.close();
            service = null;
        }
    }

    /** The warehouse's answer, with each row's values joined by spaces. */
    public static List<String> query(String sql) throws SQLException {
        try (Connection connection = TestStack.shared().connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner(" ");
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(result.getString(column));
                }
                rows.add(row.toString());
            }
            return rows;
        }
    }

    /** Removes the sinks too, which would otherwise slow the tests that follow. */
    @Override
    public void close() {
        stopProcessor();
        try (Sinks sinks = new Sinks(settings)) {
            settings.tables().forEach(sinks::remove);
        }
    }
}
