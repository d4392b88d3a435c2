package dev.zipper.local;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.zipper.config.Settings;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * {@code docker-compose.yml} without Docker, which {@code .ci/compose} runs. The broker, the Connect worker, {@code
 * setup} and {@code serve} are each a process, with the file's own settings and commands. Its host names all mean
 * loopback, and the embedded registry, converter and PostgreSQL stand in for those of its images.
 */
class ComposeServices {
    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path dir;

    private JsonNode services;

    @BeforeEach
    void readFile() throws IOException {
        services = new ObjectMapper()
                .readTree(new File(System.getProperty("compose.json")))
                .get("services");
    }

    @Test
    void everyServiceIsPinnedWatchedAndOnLoopbackAndIsNotRoot() {
        assertThat(services).hasSize(6).allSatisfy(service -> {
            assertThat(service.path("user").asText()).isNotIn("", "0", "root");
            assertThat(service.has("build") || service.path("image").asText().matches(".*:\\d+\\.\\d+.*"))
                    .isTrue();
            assertThat(service.has("healthcheck")).isEqualTo(service.has("ports"));
            assertThat(service.path("ports"))
                    .allSatisfy(
                            port -> assertThat(port.path("host_ip").asText()).isEqualTo("127.0.0.1"));
        });
    }

    @Test
    void theWorkedExampleRunsWithItsSettings() throws Exception {
        Path hosts = Files.writeString(
                dir.resolve("hosts"),
                "127.0.0.1 localhost kafka registry connect postgres "
                        + InetAddress.getLocalHost().getHostName() + "\n");
        Settings standIns = LocalSettings.only(
                LocalSettings.onPorts(new int[] {9092, 8081, 8083, 5432}, List.of()),
                Settings.Section.REGISTRY,
                Settings.Section.WAREHOUSE);
        Map<String, String> environment = Map.of(
                "JAVA_TOOL_OPTIONS",
                "-Djdk.net.hosts.file=" + hosts,
                "DW_PASSWORD",
                services.at("/zipper/environment/DW_PASSWORD").asText());
        try (LocalStack _ = LocalStack.start(dir.resolve("stand-ins"), standIns);
                Processes processes = new Processes(dir, environment)) {
            Broker.format(dir.resolve("kafka/data"));
            processes.start(java("kafka.Kafka", properties("kafka", "")));
            processes.start(java(
                    "org.apache.kafka.connect.cli.ConnectDistributed",
                    properties(
                            "connect",
                            "plugin.path=" + Files.createDirectory(dir.resolve("plugins"))
                                    + "\nplugin.discovery=service_load\nlisteners=http://127.0.0.1:8083\n")));
            awaitHealth("registry");
            awaitHealth("connect");
            processes.run(0, zipper(words("/setup/command")));
            processes.serve(zipper(words("/zipper/command")));
            awaitHealth("zipper");

            String configuration = "--config=/etc/zipper/connect/zipper.yaml";
            processes.run(
                    0,
                    zipper(List.of(
                            "load",
                            configuration,
                            "account",
                            Path.of("src/main/resources/demo/accounts.csv")
                                    .toAbsolutePath()
                                    .toString())));
            assertThat(processes.run(
                            0,
                            zipper(List.of("chain", configuration, "account", "--as-of=2016-11-02", "--format=csv"))))
                    .contains(
                            "A,8234,2016-11-02,2999-12-31\nB,1287,2016-11-01,2999-12-31\nC,8888,2016-11-01,2016-11-03\n");
            processes.run(0, zipper(words("/setup/command")));
            processes.run(0, zipper(List.of("verify", configuration, "account")));
        }
    }

    /** Compose prints a dollar sign doubled. */
    private void awaitHealth(String service) {
        List<String> test = words("/" + service + "/healthcheck/test").stream()
                .skip(1)
                .map(word -> word.replace("$$", "$"))
                .toList();
        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> new ProcessBuilder(test).start().waitFor() == 0);
    }

    /** As the images turn a service's environment into properties. */
    private Path properties(String service, String more) throws IOException {
        String prefix = service.toUpperCase(Locale.ROOT) + "_";
        return Files.writeString(
                dir.resolve(service + ".properties"),
                services.get(service)
                        .get("environment")
                        .propertyStream()
                        .filter(variable -> variable.getKey().startsWith(prefix))
                        .map(variable -> variable.getKey()
                                        .substring(prefix.length())
                                        .toLowerCase(Locale.ROOT)
                                        .replace('_', '.')
                                + "=" + here(variable.getValue().asText()) + "\n")
                        .collect(joining("", "", more)));
    }

    private List<String> words(String place) {
        return services.at(place).valueStream().map(JsonNode::asText).toList();
    }

    private List<String> zipper(List<String> arguments) {
        return Stream.concat(
                        Stream.of(System.getProperty("compose.zipper")),
                        arguments.stream().map(this::here))
                .toList();
    }

    /** A container's paths and listeners, on this machine. */
    private String here(String text) {
        return text.replace("/etc/zipper", Path.of("").toAbsolutePath().toString())
                .replace("/var/lib", dir.toString())
                .replace("0.0.0.0", "127.0.0.1")
                .replace("://:", "://127.0.0.1:");
    }

    private static List<String> java(String main, Path properties) throws IOException {
        return List.of(
                "java",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                Path.of("target/classes").toAbsolutePath() + ":" + Files.readString(Path.of("target/classpath")),
                main,
                properties.toString());
    }
}
