package dev.zipper.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.sun.net.httpserver.HttpServer;
import dev.zipper.local.LocalSettings;
import dev.zipper.problem.Problem;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.avro.Schema;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the client makes of answers that the embedded registry never gives. */
class RegistryClientTest {
    private static final SchemaRef SEVEN = new SchemaRef.Id(7);

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final String address = "127.0.0.1:" + server.getAddress().getPort();
    private final RegistryClient client = client("http://" + address);
    private volatile int status = 200;
    private volatile String body = "{\"schema\": \"\\\"int\\\"\"}";

    RegistryClientTest() throws IOException {
        server.createContext("/", exchange -> {
            try (exchange) {
                requests.add(exchange.getRequestMethod() + " " + exchange.getRequestURI());
                exchange.sendResponseHeaders(status, 0);
                exchange.getResponseBody().write(body.getBytes(UTF_8));
            }
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/apis/ccompat/v6", "/apis/ccompat/v6/"})
    void keepsThePathOfItsUrl(String prefix) {
        RegistryClient prefixed = client("http://" + address + prefix);
        UUID guid = new UUID(1, 2);
        prefixed.schema(SEVEN);
        prefixed.schema(new SchemaRef.Guid(guid));
        prefixed.allowAnyEvolution("a b/c");
        assertThat(requests)
                .containsExactly(
                        "GET /apis/ccompat/v6/schemas/ids/7",
                        "GET /apis/ccompat/v6/schemas/guids/" + guid,
                        "PUT /apis/ccompat/v6/config/a%20b%2Fc");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            404 | {"error_code": 40403, "message": "Schema 7 not found"}     | the registry has no schema id 7
            200 | {"schemaType": "PROTOBUF", "schema": "message A {}"}       | schema id 7 is PROTOBUF, not Avro
            200 | {"schema": "{"}                                            | schema id 7 is not valid Avro
            200 | {"schema": "\\"Unknown\\""}                                | schema id 7 is not valid Avro
            """)
    void givesUpOnASchemaWhenTheRegistryIsDefinite(int status, String body, String message) {
        this.status = status;
        this.body = body;
        assertThatThrownBy(() -> client.schema(SEVEN))
                .isInstanceOf(UnusableSchema.class)
                .hasMessageStartingWith(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            404 | <html>No such route</html>
            404 | {"error_code": 404, "message": "HTTP 404 Not Found"}
            401 | {"error_code": 40101, "message": "Unauthorized"}
            500 | {"error_code": 50001, "message": "Error in the backend data store"}
            200 | <html>Please log in</html>
            200 | ''
            """)
    void blamesNoSchemaForAnyOtherAnswer(int status, String body) {
        this.status = status;
        this.body = body;
        assertThatThrownBy(() -> client.schema(SEVEN))
                .isInstanceOf(Problem.class)
                .hasMessageContainingAll(address, "schema id 7", "HTTP " + status);
        assertThatThrownBy(client::check).isInstanceOf(Problem.class);
    }

    @Test
    void remembersASchemaButNotItsAbsence() {
        String found = body;
        status = 404;
        body = "{\"error_code\": 40403}";
        assertThatThrownBy(() -> client.schema(SEVEN)).isInstanceOf(UnusableSchema.class);
        status = 200;
        body = found;
        assertThat(client.schema(SEVEN)).isSameAs(client.schema(SEVEN));
        assertThat(requests).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"余额", "नाम", "ชื่อ", "Domain name"})
    void readsNamesInAnyScriptAndDefaultsOfTheWrongType(String name) {
        String schema = """
                {"type": "record", "name": "账户", "fields": [{"name": "%s", "type": "int", "default": null}]}
                """.formatted(name);
        body = JsonNodeFactory.instance.objectNode().put("schema", schema).toString();
        assertThat(client.schema(SEVEN).getFields()).map(Schema.Field::name).containsExactly(name);
    }

    @Test
    void allowsEvolutionWhereThereIsNoRuleButNotWhereItIsRefused() {
        status = 404;
        body = "{\"error_code\": 40401}";
        client.allowAnyEvolution("s");
        status = 403;
        body = "{\"error_code\": 40301}";
        assertThatThrownBy(() -> client.allowAnyEvolution("s"))
                .isInstanceOf(Problem.class)
                .hasMessageContaining("HTTP 403");
    }

    @Test
    void triesEachUrlInTurn() {
        String down = LocalSettings.onFreePorts(List.of()).registry().get(RegistryClient.URL);
        assertThat(client(down + ", http://" + address).schema(SEVEN).getType()).isEqualTo(Schema.Type.INT);
    }

    @Test
    void namesARegistryThatIsDownWithoutItsPassword() {
        server.stop(0);
        assertThatThrownBy(client("http://etl:hunter2@" + address)::check)
                .isInstanceOf(Problem.class)
                .hasMessageContaining("Cannot reach the schema registry at " + address)
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "hunter2:8081", "http://etl:hunter2 @127.0.0.1"})
    void refusesABadUrlWithoutQuotingIt(String url) {
        assertThatThrownBy(() -> client(url))
                .isInstanceOf(Problem.class)
                .hasMessageContaining(RegistryClient.URL)
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    private static RegistryClient client(String url) {
        return new RegistryClient(Map.of(RegistryClient.URL, url));
    }
}
