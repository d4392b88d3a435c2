package dev.zipper.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.net.HostAndPort;
import dev.zipper.client.TableStatus;
import dev.zipper.problem.Problem;
import dev.zipper.sink.SinkStatus;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WebServerTest {
    private final AtomicReference<List<TableStatus>> tables = new AtomicReference<>(List.of(Fixtures.held("A")));
    private final WebServer web = WebServer.start(
            HostAndPort.fromParts("127.0.0.1", 0),
            Fixtures.site(() ->
                    Optional.ofNullable(tables.get()).orElseThrow(() -> Problem.failed("Kafka does not answer."))));

    @AfterEach
    void stop() {
        web.close();
    }

    @Test
    void eachProbeFollowsItsOwnConditionAndNothingElseIsAnswered() throws Exception {
        assertThat(call("HEAD", "/healthz").statusCode()).isEqualTo(200);
        assertThat(call("GET", "/readyz").statusCode()).isEqualTo(503);
        assertThat(call("POST", "/healthz").statusCode()).isEqualTo(405);
        assertThat(call("GET", "/healthz/more").statusCode()).isEqualTo(404);
    }

    @Test
    void theLedgerIsFilteredByDateAndRun() throws Exception {
        assertThat(json("")).hasSize(398);
        assertThat(json("?date=2026-06-17&run=try%2D1"))
                .singleElement()
                .satisfies(entry -> assertThat(entry.get("reason").asText()).isEqualTo("mass-delete"));
        assertThat(json("?run=")).isEmpty();
        assertThat(call("GET", "/api/tables/customer/snapshots?date=17.6.2026").statusCode())
                .isEqualTo(400);
        assertThat(call("GET", "/api/tables/customer/snapshots?day=2026-06-17").statusCode())
                .isEqualTo(400);
        assertThat(call("GET", "/api/tables/other/snapshots").statusCode()).isEqualTo(404);
    }

    @Test
    void gaugesFollowTheTablesAndVanishWhileKafkaIsDown() throws Exception {
        assertThat(call("GET", "/metrics").body())
                .contains(
                        "zipper_snapshots_held{table=\"customer\"} 1.0",
                        "zipper_last_loaded_date_seconds{table=\"customer\"} 1.781568E9",
                        "zipper_oldest_unfinished_seconds{table=\"customer\"} 600.0",
                        "zipper_sink_up{table=\"customer\"} 1.0");

        tables.set(List.of(Fixtures.table("customer", new SinkStatus(SinkStatus.State.FAILED, "full", 7), List.of())));
        assertThat(call("GET", "/metrics").body())
                .contains("zipper_sink_up{table=\"customer\"} 0.0", "zipper_sink_lag{table=\"customer\"} 7.0")
                .doesNotContain("zipper_last_loaded");

        tables.set(null);
        assertThat(call("GET", "/metrics").body()).contains("jvm_memory").doesNotContain("customer");
        assertThat(call("GET", "/").body()).contains("Kafka does not answer.");
        assertThat(call("GET", "/api/tables/customer/snapshots").statusCode()).isEqualTo(503);
    }

    @Test
    void namesAPortThatIsTaken() {
        HostAndPort taken = HostAndPort.fromParts("127.0.0.1", web.port());
        assertThatThrownBy(() -> WebServer.start(taken, Fixtures.site(List::of)))
                .isInstanceOf(Problem.class)
                .hasMessageContaining(taken.toString())
                .hasMessageContaining("--http");
    }

    private JsonNode json(String query) throws Exception {
        return new ObjectMapper()
                .readTree(call("GET", "/api/tables/customer/snapshots" + query).body());
    }

    private HttpResponse<String> call(String method, String path) throws Exception {
        try (HttpClient client = HttpClient.newHttpClient()) {
            return client.send(
                    HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + web.port() + path))
                            .method(method, HttpRequest.BodyPublishers.noBody())
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
        }
    }
}
