package dev.zipper.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zipper.config.Settings;
import dev.zipper.config.Settings.Section;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tests share one folder, since making it takes seconds. */
class PostgresIT {
    @TempDir
    static Path dir;

    private final Settings settings = LocalSettings.only(LocalSettings.onFreePorts(List.of()), Section.WAREHOUSE);
    private final int port = LocalSettings.port(settings, Section.WAREHOUSE);
    private final Path postgres = dir.resolve("postgres");

    @Test
    void syncsToDiskAndListensOnLoopbackOnly() throws SQLException {
        try (LocalStack stack = LocalStack.start(dir, settings)) {
            assertThat(query("SHOW fsync")).isEqualTo("on");
            assertThat(query("SHOW listen_addresses")).isEqualTo("127.0.0.1");
            assertThat(query("SHOW server_encoding")).isEqualTo("UTF8");
        }
        assertThat(Loopback.isFree(port)).isTrue();
    }

    @Test
    void asksForAPasswordAndLetsNoSuperuserIn() throws SQLException {
        String url = settings.warehouse().url();
        try (LocalStack stack = LocalStack.start(dir, settings)) {
            assertThat(query("SHOW is_superuser")).isEqualTo("off");
            assertThatThrownBy(() -> DriverManager.getConnection(url, "zipper", "wrong"))
                    .hasMessageContaining("password authentication failed");
            assertThatThrownBy(() -> DriverManager.getConnection(url, "postgres", "zipper"))
                    .hasMessageContaining("password authentication failed");
        }
    }

    @Test
    void replacesAnOrphanOfItsOwnFolder() throws Exception {
        LocalStack.start(dir, settings).close();
        String options = "-h 127.0.0.1 -k '' -p " + port;
        new PostgresFolder(postgres).run("", "pg_ctl", "start", "-D", "data", "-l", "orphan.log", "-o", options);
        String orphanStarted = query("SELECT pg_postmaster_start_time()");
        try (LocalStack stack = LocalStack.start(dir, settings)) {
            assertThat(query("SELECT pg_postmaster_start_time()")).isNotEqualTo(orphanStarted);
        }
    }

    @Test
    void sparesAnotherProcessThatHasTheNumberInAStalePidFile() throws Exception {
        LocalStack.start(dir, settings).close();
        Process bystander = PostgresUser.command(dir, "cat").start();
        Files.writeString(postgres.resolve("data/postmaster.pid"), bystander.pid() + "\n");
        try (LocalStack stack = LocalStack.start(dir, settings)) {
            assertThat(query("SELECT current_database()")).isEqualTo("zipper");
            assertThat(bystander.isAlive()).isTrue();
        } finally {
            bystander.destroy();
        }
    }

    @Test
    void quotesTheLogOfAServerThatCannotStart() throws IOException {
        LocalStack.start(dir, settings).close();
        Path overrides = Files.writeString(postgres.resolve("data/postgresql.auto.conf"), "colour = blue\n");
        try {
            LocalStackTest.assertRefused(dir, settings, "unrecognized configuration parameter \"colour\"");
        } finally {
            Files.writeString(overrides, "");
        }
    }

    private String query(String sql) throws SQLException {
        try (Connection db = DriverManager.getConnection(settings.warehouse().url(), "zipper", "zipper");
                ResultSet rows = db.createStatement().executeQuery(sql)) {
            rows.next();
            return rows.getString(1);
        }
    }
}
