package dev.zipper.local;

import static dev.zipper.config.Settings.Section.CONNECT;
import static dev.zipper.config.Settings.Section.KAFKA;
import static dev.zipper.config.Settings.Section.REGISTRY;
import static dev.zipper.config.Settings.Section.WAREHOUSE;
import static dev.zipper.local.LocalStackTest.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.zipper.config.Settings;
import dev.zipper.kafka.Clients;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalStackIT {
    private final Settings settings = LocalSettings.onFreePorts(List.of());
    private final Clients clients = new Clients(settings);

    @TempDir
    Path dir;

    /** The sink only inserts, so a lost offset would show as a row that is there twice. */
    @Test
    void keepsTopicsConnectorsOffsetsAndRowsAcrossAKillAndAStop() throws Exception {
        Path folder = dir.resolve("it's my stack");
        try (StackProcess killed = new StackProcess(folder, settings)) {
            assertRefused(folder, settings, "Another `zipper local` is using");
            createSink();
            assertThat(rowsAfterSending(1)).isEqualTo("1");
        }
        await("PostgreSQL to stop with its JVM").until(() -> Loopback.isFree(LocalSettings.port(settings, WAREHOUSE)));

        try (LocalStack stack = LocalStack.start(folder, settings)) {
            assertThat(rowsAfterSending(2)).isEqualTo("1,2");
        }

        // This time, Connect runs against services that are not its stack's.
        try (LocalStack others = LocalStack.start(folder, LocalSettings.only(settings, KAFKA, WAREHOUSE));
                LocalStack connect = LocalStack.start(dir.resolve("connect"), LocalSettings.only(settings, CONNECT))) {
            assertThat(rowsAfterSending(3)).isEqualTo("1,2,3");
        }
    }

    @Test
    void leavesNothingRunningWhenOnePartCannotStart() throws Exception {
        Files.createFile(dir.resolve("kafka"));
        assertRefused(dir, LocalSettings.only(settings, KAFKA, REGISTRY, CONNECT), "Cannot start Kafka in");
        assertThat(List.of(KAFKA, REGISTRY, CONNECT))
                .allMatch(section -> Loopback.isFree(LocalSettings.port(settings, section)));
    }

    private void createSink() throws Exception {
        try (Admin admin = clients.admin()) {
            Clients.await(admin.createTopics(List.of(new NewTopic("numbers", 1, (short) 1)))
                    .all());
        }
        String connector = """
                {"connector.class": "io.debezium.connector.jdbc.JdbcSinkConnector", "topics": "numbers",
                 "connection.url": "%s", "connection.username": "zipper", "connection.password": "zipper",
                 "schema.evolution": "basic", "value.converter": "org.apache.kafka.connect.json.JsonConverter",
                 "consumer.override.isolation.level": "read_committed"}
                """.formatted(settings.warehouse().url());
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create(settings.connect().url() + "/connectors/sink/config"))
                .header("Content-Type", "application/json")
                .PUT(HttpRequest.BodyPublishers.ofString(connector))
                .build();
        HttpResponse<String> response = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isEqualTo(201);
    }

    private String rowsAfterSending(int number) throws Exception {
        String row = """
                {"schema": {"type": "struct", "fields": [{"field": "n", "type": "int32"}]}, "payload": {"n": %d}}
                """.formatted(number);
        try (Producer<byte[], byte[]> producer = clients.producer(Map.of());
                Admin admin = clients.admin()) {
            producer.send(new ProducerRecord<>("numbers", row.getBytes(UTF_8))).get();
            await("the sink's committed offset")
                    .atMost(Duration.ofMinutes(2))
                    .until(() -> Clients.await(admin.listConsumerGroupOffsets("connect-sink")
                                    .partitionsToOffsetAndMetadata())
                            .values()
                            .stream()
                            .anyMatch(committed -> committed.offset() == number));
        }
        try (Connection db = DriverManager.getConnection(settings.warehouse().url(), "zipper", "zipper");
                ResultSet rows =
                        db.createStatement().executeQuery("SELECT string_agg(n::text, ',' ORDER BY n) FROM numbers")) {
            rows.next();
            return rows.getString(1);
        }
    }
}
