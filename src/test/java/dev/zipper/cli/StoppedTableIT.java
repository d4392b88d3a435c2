package dev.zipper.cli;

import static dev.zipper.testing.TestService.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.zipper.testing.Cli;
import dev.zipper.testing.TestService;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class StoppedTableIT {
    private static final String TABLE = "rekeyed";

    @Test
    void aChangedKeyStopsCommandsUntilAReset(@TempDir Path dir) throws Exception {
        String file;
        try (TestService before = new TestService(dir, "tables: {rekeyed: {key: [id], partitions: 1}}")) {
            file = before.cli().file("2020-01-01.csv", "id,code\n1,b\n2,a\n");
            before.cli().run("load", TABLE, file).exits(0);
        }
        try (TestService after = new TestService(dir, "tables: {rekeyed: {key: [code], partitions: 1}}")) {
            Cli cli = after.cli();
            await().atMost(Duration.ofMinutes(1)).until(() -> cli.run("status").status() == 1);
            assertThat(cli.run("status").out()).contains("Stopped", "'key'", "reset");
            assertThat(cli.run("load", TABLE, file).exits(1).err())
                    .hasLineCount(1)
                    .contains("stopped", "'key'", "reset");
            assertThat(cli.run("chain", TABLE, "--format", "csv").exits(0).lines())
                    .hasSize(3);

            cli.run("reset", TABLE, "--yes").exits(0);
            cli.run("load", TABLE, file).exits(0);

            assertThat(query("SELECT code, id FROM rekeyed_hs ORDER BY code")).containsExactly("a 2", "b 1");
        }
    }
}
