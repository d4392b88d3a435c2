package dev.zipper.local;

import static dev.zipper.config.Settings.Section.CONNECT;
import static dev.zipper.config.Settings.Section.REGISTRY;
import static dev.zipper.config.Settings.Section.WAREHOUSE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zipper.config.Settings;
import dev.zipper.problem.Problem;
import dev.zipper.registry.RegistryClient;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalStackTest {
    private final Settings settings = LocalSettings.onFreePorts(List.of());

    @TempDir
    Path dir;

    @Test
    void namesATakenPortBeforeAnythingStarts() throws IOException {
        int port = LocalSettings.port(settings, WAREHOUSE);
        try (ServerSocket taken = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            assertRefused(dir, settings, "port " + port + " for PostgreSQL");
        }
        assertThat(dir.toFile().list()).containsExactlyInAnyOrder("format", "lock");
    }

    @Test
    void embedsOnlyTheSectionsThatAreLeftOut() {
        try (LocalStack stack = LocalStack.start(dir, LocalSettings.only(settings, REGISTRY))) {
            new RegistryClient(settings.registry()).check();
            assertThat(dir.toFile().list()).containsExactlyInAnyOrder("format", "lock", "registry");
        }
        assertThat(Loopback.isFree(LocalSettings.port(settings, REGISTRY))).isTrue();
    }

    @Test
    void sharesItsFolderWithNoOtherStack() {
        try (LocalStack stack = LocalStack.start(dir, LocalSettings.only(settings))) {
            assertRefused(dir, settings, "Another `zipper local` is using");
        }
        LocalStack.start(dir, LocalSettings.only(settings)).close();
        assertThat(dir.resolve("format")).hasContent("1");
    }

    @Test
    void refusesAFolderOfAnUnknownFormat() throws IOException {
        Files.writeString(dir.resolve("format"), "2\n");
        assertRefused(dir, settings, "format version 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a,b", "$HOME", "a\"b"})
    void refusesAPathThatTheServicesWouldMisread(String name) {
        assertRefused(dir.resolve(name), settings, "Choose another folder");
        assertThat(dir).isEmptyDirectory();
    }

    @Test
    void refusesAFileAsItsFolder() throws IOException {
        assertRefused(Files.createFile(dir.resolve("file")), settings, "Cannot keep data in");
    }

    @Test
    void saysThatTheUsersKafkaIsDown() {
        assertRefused(dir, LocalSettings.only(settings, CONNECT), "Kafka does not answer");
    }

    static void assertRefused(Path dir, Settings settings, String message) {
        assertThatThrownBy(() -> LocalStack.start(dir, settings).close())
                .isInstanceOf(Problem.class)
                .hasMessageContaining(message);
    }
}
