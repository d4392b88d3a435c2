package dev.zipper.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.zipper.bytes.ByteWriter;
import dev.zipper.config.Settings;
import dev.zipper.config.SettingsFile;
import dev.zipper.kafka.Clients;
import dev.zipper.kafka.Cluster;
import dev.zipper.kafka.Tail;
import dev.zipper.protocol.Run;
import dev.zipper.registry.RegistryClient;
import dev.zipper.registry.WireFormat;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.SchemaBuilder;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The worked example through {@code ./zipper}, on a broker with SASL and TLS, and on Apicurio's registry behind TLS and a
 * login. It takes the ports of {@code zipper local}; {@code .ci/secured} fetches Apicurio and runs it.
 */
class SecuredServices {
    private static final String SECRET = "s3cret";
    private static final String STORE_PASSWORD = SECRET + "-store";
    private static final String BASIC =
            "Basic " + Base64.getEncoder().encodeToString(("etl:" + SECRET + "-basic").getBytes(UTF_8));
    private static final String JAAS = "org.apache.kafka.common.security.plain.PlainLoginModule required ";

    @TempDir
    Path dir;

    private Processes processes;
    private final int[] ports = Loopback.freePorts(4);
    private final String apicurio = "http://" + Loopback.address(ports[3]) + "/apis/ccompat/v6";

    @Test
    void theWorkedExamplePassesAndNoSecretShows() throws Exception {
        Path keyStore = dir.resolve("keys.p12");
        processes = new Processes(dir, Map.of("SECRET", SECRET, "ZIPPER_OPTS", "-Dzipper.log=INFO"));
        processes.run(
                0,
                List.of(
                        "keytool",
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=test",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-keystore",
                        keyStore.toString(),
                        "-storepass",
                        STORE_PASSWORD));
        processes.start(List.of(
                "java",
                "-Dquarkus.http.host=127.0.0.1",
                "-Dquarkus.http.port=" + ports[3],
                "-jar",
                System.getProperty("apicurio")));
        try (Broker broker = broker(keyStore);
                TlsProxy proxy = new TlsProxy(
                        keyStore, STORE_PASSWORD, apicurio, Set.of(BASIC, "Bearer " + SECRET + "-token"))) {
            await().atMost(Duration.ofMinutes(2))
                    .ignoreExceptions()
                    .untilAsserted(new RegistryClient(Map.of(RegistryClient.URL, apicurio))::check);
            try {
                runExample(proxy.url());
                assertThat(everyRecord())
                        .contains("connection.password", "load-")
                        .doesNotContain(SECRET);
            } finally {
                stop();
            }
        }
        try (Stream<Path> files = Files.walk(dir)) {
            assertThat(files.filter(file -> file.toString().endsWith(".out") || file.endsWith("zipper.log")))
                    .hasSizeGreaterThan(8)
                    .allSatisfy(file -> assertThat(file).content(UTF_8).doesNotContain(SECRET, BASIC));
        }
    }

    @AfterEach
    void stop() {
        processes.close();
    }

    private void runExample(String registry) throws Exception {
        String services = """
                kafka:
                  bootstrap.servers: "%s"
                  security.protocol: SASL_SSL
                  sasl.mechanism: PLAIN
                  sasl.jaas.config: '%s username="etl" password="${env:SECRET}-sasl";'
                  ssl.truststore.location: keys.p12
                  ssl.truststore.password: "${env:SECRET}-store"
                registry:
                  schema.registry.url: "%s"
                  schema.registry.ssl.truststore.location: keys.p12
                  schema.registry.ssl.truststore.password: "${env:SECRET}-store"
                  basic.auth.credentials.source: USER_INFO
                  basic.auth.user.info: "etl:${env:SECRET}-basic"
                """.formatted(Loopback.address(ports[2]), JAAS, registry);
        String tables = "tables: {account: {key: acid, date-column: curdt, schema: '%s'}, referring: {key: id}}"
                .formatted(Path.of("schemas/account.avsc").toAbsolutePath());
        Files.writeString(dir.resolve("sinks.yaml"), services);
        Files.writeString(dir.resolve("basic.yaml"), services + tables);
        Files.writeString(
                dir.resolve("bearer.yaml"),
                services.replaceAll("(?s)basic.auth.credentials.*", "bearer.auth.token: '\\${env:SECRET}-token'\n")
                        + tables);
        Files.writeString(dir.resolve("sasl.yaml"), services.replace("-sasl", "-wrong") + tables);
        Files.writeString(dir.resolve("login.yaml"), services.replace("-basic", "-wrong") + tables);
        Files.writeString(dir.resolve("trust.yaml"), services.replaceAll(" *schema.registry.ssl.*\n", "") + tables);
        String accounts =
                Path.of("src/main/resources/demo/accounts.csv").toAbsolutePath().toString();

        processes.serve(zipper("sinks", "local", "--http", "127.0.0.1:0"));
        run(0, "basic", "setup");
        run(0, "basic", "setup", "--print");
        processes.serve(zipper("basic", "serve", "--http", "127.0.0.1:0"));
        run(0, "bearer", "load", "account", accounts);

        assertThat(run(0, "basic", "chain", "account", "--format", "csv")).contains("""
                A,4439,2016-11-01,2016-11-02
                A,8234,2016-11-02,2999-12-31
                B,1287,2016-11-01,2999-12-31
                C,8888,2016-11-01,2016-11-03
                """);
        run(0, "basic", "verify", "account");
        publishWithReference();
        run(0, "basic", "seal", "referring", "--date", "2016-11-01", "--rows", "1");
        assertThat(run(0, "basic", "chain", "referring")).contains("{\"city\":\"Oslo\"}");
        assertThat(run(1, "sasl", "status")).contains("Authentication failed");
        assertThat(run(1, "login", "load", "account", accounts)).contains("HTTP 401");
        assertThat(run(1, "trust", "load", "account", accounts)).contains("schema.registry.ssl.truststore.location");
    }

    private void publishWithReference() throws Exception {
        new RegistryClient(Map.of(RegistryClient.URL, apicurio))
                .register(
                        "Address",
                        SchemaBuilder.record("Address")
                                .fields()
                                .requiredString("city")
                                .endRecord());
        ObjectNode body = JsonNodeFactory.instance.objectNode().put("schema", """
                {"type": "record", "name": "Person", "fields": [{"name": "id", "type": "int"}, {"name": "home", "type": "Address"}]}""");
        body.putArray("references")
                .addObject()
                .put("name", "Address")
                .put("subject", "Address")
                .put("version", 1);
        String answer = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .build()
                .send(
                        HttpRequest.newBuilder(URI.create(apicurio + "/subjects/referring.snapshots-value/versions"))
                                .header("Content-Type", "application/json")
                                .POST(HttpRequest.BodyPublishers.ofString(body.toString()))
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .body();
        assertThat(answer).contains("\"id\"");
        byte[] prefix =
                WireFormat.prefix(new ObjectMapper().readTree(answer).get("id").asInt());
        try (KafkaProducer<byte[], byte[]> producer = new Clients(plain()).producer(Map.of())) {
            ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(
                    "referring.snapshots",
                    new ByteWriter()
                            .append(prefix, 0, prefix.length)
                            .writeLong(1)
                            .writeString("Oslo")
                            .toArray());
            record.headers().add(Run.DATE_HEADER, "2016-11-01".getBytes(UTF_8));
            producer.send(record).get();
        }
    }

    private String everyRecord() {
        StringBuilder all = new StringBuilder();
        Tail.Reader reader = records -> records.forEach(record -> Stream.of(record.key(), record.value())
                .filter(Objects::nonNull)
                .forEach(bytes -> all.append(new String(bytes, UTF_8))));
        try (Cluster cluster = new Cluster(plain())) {
            Tail.caughtUp(cluster, Maps.asMap(cluster.topics(), topic -> reader))
                    .close();
        }
        return all.toString();
    }

    private Settings plain() {
        return SettingsFile.parse("kafka: {bootstrap.servers: '%s'}".formatted(Loopback.address(ports[0])), dir);
    }

    /** Zipper is given only the secured listener. */
    private Broker broker(Path keyStore) throws Exception {
        Path data = dir.resolve("kafka");
        Broker.format(data);
        Map<String, Object> properties = new HashMap<>(Broker.properties(data, ports[0], ports[1]));
        for (String listeners : List.of("listeners", "advertised.listeners")) {
            properties.merge(
                    listeners,
                    ",SASL_SSL://" + Loopback.address(ports[2]),
                    (plain, secured) -> plain.toString() + secured);
        }
        properties.putAll(Map.of(
                "listener.security.protocol.map",
                "CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL",
                "sasl.enabled.mechanisms",
                "PLAIN",
                "listener.name.sasl_ssl.plain.sasl.jaas.config",
                JAAS + "user_etl=\"" + SECRET + "-sasl\";",
                "ssl.keystore.location",
                keyStore.toString(),
                "ssl.keystore.password",
                STORE_PASSWORD));
        return Broker.run(properties);
    }

    @CanIgnoreReturnValue
    private String run(int status, String configuration, String... arguments) throws Exception {
        return processes.run(status, zipper(configuration, arguments));
    }

    private static List<String> zipper(String configuration, String... arguments) {
        return Stream.concat(
                        Stream.of(Path.of("zipper").toAbsolutePath().toString(), "-c", configuration + ".yaml"),
                        Stream.of(arguments))
                .toList();
    }
}
