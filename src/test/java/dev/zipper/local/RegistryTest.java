package dev.zipper.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.zipper.problem.Problem;
import dev.zipper.registry.RegistryClient;
import dev.zipper.registry.SchemaRef;
import dev.zipper.registry.UnusableSchema;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegistryTest {
    private static final Schema INT = Schema.create(Schema.Type.INT);

    private final int port = Loopback.freePorts(1)[0];
    private final String url = "http://" + Loopback.address(port);
    private final RegistryClient client = new RegistryClient(Map.of(RegistryClient.URL, url));
    private Registry registry;

    @TempDir
    Path dir;

    @BeforeEach
    void start() throws IOException {
        registry = Registry.start(dir, port);
    }

    @AfterEach
    void stop() {
        registry.close();
    }

    @Test
    void keepsSchemasAndTheirIdsAcrossARestart() throws Exception {
        int id = client.register("账户 a+b/c", record("余额"));
        UUID guid = UUID.fromString(
                json(call("GET", "schemas/ids/" + id, "")).get("guid").asText());
        stop();
        Files.writeString(dir.resolve("2.json.new"), "{\"format\":1,\"subj");
        start();

        assertThat(client.schema(new SchemaRef.Id(id))).isEqualTo(record("余额"));
        assertThat(client.schema(new SchemaRef.Guid(guid))).isEqualTo(record("余额"));
        assertThat(client.register("other", INT)).isEqualTo(id + 1);
        assertThat(client.register("other", record("余额"))).isEqualTo(id);
        assertThat(call("GET", "subjects", "").body()).isEqualTo("[\"账户 a+b/c\",\"other\"]");
        assertThat(json(call("GET", "subjects/other/versions/latest", ""))
                        .get("version")
                        .asInt())
                .isEqualTo(2);
    }

    @Test
    void givesEachSchemaOneIdWhenManyRegisterAtOnce() {
        assertThat(IntStream.range(0, 40)
                        .parallel()
                        .map(i -> client.register("s", record("c" + i % 4)))
                        .distinct())
                .containsExactlyInAnyOrder(1, 2, 3, 4);
    }

    @Test
    void storesAVersionInItsGoldenForm() {
        client.register("s", INT);
        assertThat(dir.resolve("1.json")).hasContent("""
                {"format":1,"subject":"s","version":1,"id":1,"guid":"ef524ea1-b91e-3317-bd93-8ade36c1db32","schema":"\\"int\\""}""");
    }

    @Test
    void saysDefinitelyThatASchemaIsUnknown() {
        client.check();
        client.allowAnyEvolution("s");
        assertThatThrownBy(() -> client.schema(new SchemaRef.Id(-1))).isInstanceOf(UnusableSchema.class);
        assertThatThrownBy(() -> client.schema(new SchemaRef.Guid(new UUID(1, 2))))
                .isInstanceOf(UnusableSchema.class);
    }

    @Test
    void givesOutNoIdThatItCouldNotStore() throws IOException {
        Files.createDirectory(dir.resolve("1.json.new"));
        assertThatThrownBy(() -> client.register("s", INT))
                .isInstanceOf(Problem.class)
                .hasMessageContaining("could not be stored");
        assertThatThrownBy(() -> client.schema(new SchemaRef.Id(1))).isInstanceOf(UnusableSchema.class);
    }

    @Test
    void refusesARequestPastItsLimit() throws Exception {
        String body = " ".repeat(Registry.MAX_REQUEST_BYTES + 1);
        assertThat(call("POST", "subjects/s/versions", body).statusCode()).isEqualTo(413);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET    | subjects/none/versions | ''                                                 | 404 | 40401
            GET    | subjects/s/versions/2  | ''                                                 | 404 | 40402
            POST   | subjects/none          | {"schema": "\\"int\\""}                            | 404 | 40401
            POST   | subjects/s             | {"schema": "\\"long\\""}                           | 404 | 40403
            POST   | subjects/s/versions    | {"schema": "\\"nothing\\""}                        | 422 | 42201
            POST   | subjects/s/versions    | ''                                                 | 422 | 42201
            POST   | subjects/s/versions    | {"schema": "\\"int\\"", "schemaType": "JSON"}      | 422 | 42201
            POST   | subjects/s/versions    | {"schema": "\\"int\\"", "references": [{}]}        | 404 | 40401
            POST   | subjects/s/versions    | {                                                  | 400 | 400
            PUT    | config/s               | {"compatibility": "BACKWARD"}                      | 422 | 42203
            DELETE | subjects/s             | ''                                                 | 404 | 404
            GET    | ''                     | ''                                                 | 404 | 404
            """)
    void refusesWithTheCodesOfConfluentsApi(String method, String path, String body, int status, int code)
            throws Exception {
        client.register("s", INT);
        HttpResponse<String> response = call(method, path, body);
        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(json(response).get("error_code").asInt()).isEqualTo(code);
    }

    private HttpResponse<String> call(String method, String path, String body) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url + "/" + path))
                .method(method, BodyPublishers.ofString(body))
                .build();
        return HttpClient.newHttpClient().send(request, BodyHandlers.ofString());
    }

    private static JsonNode json(HttpResponse<String> response) throws IOException {
        return new JsonMapper().readTree(response.body());
    }

    private static Schema record(String column) {
        return SchemaBuilder.record("row").fields().optionalInt(column).endRecord();
    }
}
