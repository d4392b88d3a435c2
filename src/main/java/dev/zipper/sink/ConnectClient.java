package dev.zipper.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.base.CharMatcher;
import com.google.common.net.UrlEscapers;
import dev.zipper.problem.Masks;
import dev.zipper.problem.Problem;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Kafka Connect's REST API. A login in the URL is sent by basic authentication. */
final class ConnectClient {
    static final JsonMapper JSON = new JsonMapper();

    private static final Duration ANSWER = Duration.ofSeconds(60);
    private static final int NOT_FOUND = 404;
    private static final int CONFLICT = 409;
    private static final int SERVER_ERROR = 500;

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(3))
            .build();
    private final String url;

    ConnectClient(String url) {
        this.url = CharMatcher.is('/').trimTrailingFrom(url);
    }

    void check() {
        JsonNode connectors = call("GET", "/connectors", null);
        if (connectors == null || !connectors.isArray()) {
            throw notConnect();
        }
    }

    boolean hasPlugin(String className) {
        JsonNode plugins = call("GET", "/connector-plugins?connectorsOnly=false", null);
        if (plugins == null) {
            throw notConnect();
        }
        return plugins.findValuesAsText("class").contains(className);
    }

    /** The connector's settings, or null if there is no such connector. */
    @Nullable
    JsonNode settings(String connector) {
        return call("GET", path(connector) + "/config", null);
    }

    /** Creates the connector, or replaces its settings and so restarts it. */
    void put(String connector, Map<String, String> settings) {
        if (call("PUT", path(connector) + "/config", JSON.valueToTree(settings)) == null) {
            throw notConnect();
        }
    }

    /** The states of the connector and its tasks, or null if none has been reported. */
    @Nullable
    JsonNode status(String connector) {
        return call("GET", path(connector) + "/status", null);
    }

    void restartFailed(String connector) {
        call("POST", path(connector) + "/restart?includeTasks=true&onlyFailed=true", null);
    }

    void delete(String connector) {
        call("DELETE", path(connector), null);
    }

    private static String path(String connector) {
        return "/connectors/" + UrlEscapers.urlPathSegmentEscaper().escape(connector);
    }

    private @Nullable JsonNode call(String method, String path, @Nullable JsonNode body) {
        HttpRequest request = request(method, path, body);
        Deadline deadline = new Deadline(ANSWER);
        HttpResponse<String> response = send(request);
        while (isRebalancing(response) && deadline.pause()) {
            response = send(request);
        }
        if (response.statusCode() == NOT_FOUND) {
            return null;
        }
        if (response.statusCode() / 100 != 2) {
            throw Problem.failed(Masks.urls("Kafka Connect at %s answered %s %s with status %d: %s"
                    .formatted(url, method, path, response.statusCode(), reason(response.body()))));
        }
        try {
            return JSON.readTree(response.body());
        } catch (JsonProcessingException e) {
            throw notConnect();
        }
    }

    /** Connect says so with a conflict where it forwards requests to its leader, and elsewhere lets its exception through. */
    private static boolean isRebalancing(HttpResponse<String> response) {
        return response.statusCode() == CONFLICT
                || (response.statusCode() == SERVER_ERROR
                        && reason(response.body()).contains("rebalance"));
    }

    private HttpRequest request(String method, String path, @Nullable JsonNode body) {
        try {
            URI uri = URI.create(url + path);
            HttpRequest.Builder request = HttpRequest.newBuilder(uri)
                    .timeout(ANSWER)
                    .header("Content-Type", "application/json")
                    .method(method, body == null ? BodyPublishers.noBody() : BodyPublishers.ofString(body.toString()));
            if (uri.getUserInfo() != null) {
                request.header(
                        "Authorization",
                        "Basic "
                                + Base64.getEncoder()
                                        .encodeToString(uri.getUserInfo().getBytes(UTF_8)));
            }
            return request.build();
        } catch (IllegalArgumentException e) {
            throw Problem.badInput(
                    "The 'url' under 'connect' must have the form http://HOST:PORT, and has another. Correct it.");
        }
    }

    private HttpResponse<String> send(HttpRequest request) {
        try {
            return http.send(request, HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw Problem.failed(
                    "Kafka Connect does not answer at %s (%s). Start it ('zipper local' embeds one), or correct the 'connect' section."
                            .formatted(Masks.urls(url), e.getClass().getSimpleName()),
                    e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Problem.failed("Interrupted while waiting for Kafka Connect.", e);
        }
    }

    private static String reason(String body) {
        try {
            return JSON.readTree(body).path("message").asText("no reason given").replace('\n', ' ');
        } catch (JsonProcessingException e) {
            return "no reason given";
        }
    }

    private Problem notConnect() {
        return Problem.failed(
                "What answers at %s is not Kafka Connect, or is still starting. Try again, or correct the 'connect' section."
                        .formatted(Masks.urls(url)));
    }
}
