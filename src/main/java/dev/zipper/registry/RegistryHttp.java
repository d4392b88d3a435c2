package dev.zipper.registry;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.zipper.problem.Problem;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Carries JSON to and from the first of the registry's comma-separated URLs that answers. */
final class RegistryHttp {
    private static final String MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(3);
    private static final int ANSWER_SECONDS = 10;
    private static final JsonMapper JSON = new JsonMapper();

    private final List<URI> urls;
    private final HttpClient http;

    /**
     * @param registry the host and port that answered: other parts of a URL may hold a secret
     * @param body missing unless it is JSON
     */
    record Answer(String registry, int status, JsonNode body) {}

    RegistryHttp(Map<String, String> properties) {
        urls = Splitter.on(',')
                .trimResults()
                .splitToStream(properties.getOrDefault(RegistryClient.URL, ""))
                .map(RegistryHttp::base)
                .toList();
        http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(CONNECT_TIMEOUT)
                .build();
    }

    /** @param path relative to the registry's URL, and already escaped */
    Answer send(String method, String path, @Nullable JsonNode body) {
        List<String> failures = new ArrayList<>();
        for (URI url : urls) {
            String registry = url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort());
            HttpRequest request = HttpRequest.newBuilder(url.resolve(path))
                    .header("Accept", MEDIA_TYPE + ", application/json")
                    .header("Content-Type", MEDIA_TYPE)
                    .method(method, body == null ? BodyPublishers.noBody() : BodyPublishers.ofString(body.toString()))
                    .build();
            // A request's own timeout ends with the headers, and would wait for a stalled body for ever.
            Future<HttpResponse<byte[]>> pending = http.sendAsync(request, BodyHandlers.ofByteArray());
            try {
                HttpResponse<byte[]> response = pending.get(ANSWER_SECONDS, SECONDS);
                return new Answer(registry, response.statusCode(), json(response.body()));
            } catch (ExecutionException e) {
                Throwable cause = e.getCause();
                failures.add(registry + " (" + (cause instanceof ConnectException ? "no connection" : cause) + ")");
            } catch (TimeoutException e) {
                failures.add(registry + " (no answer in " + ANSWER_SECONDS + " s)");
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw Problem.failed("Interrupted while waiting for the schema registry at " + registry + ".", e);
            } finally {
                pending.cancel(true);
            }
        }
        throw Problem.failed(
                "Cannot reach the schema registry at %s. Start it (`zipper local` embeds one), or correct %s in the registry section."
                        .formatted(String.join(" or ", failures), RegistryClient.URL));
    }

    private static JsonNode json(byte[] body) {
        try {
            return JSON.readTree(body);
        } catch (IOException notJson) {
            return MissingNode.getInstance();
        }
    }

    private static URI base(String text) {
        try {
            URI url = URI.create(CharMatcher.is('/').trimTrailingFrom(text) + "/");
            return HttpRequest.newBuilder(url).build().uri();
        } catch (IllegalArgumentException quotesTheUrl) {
            throw Problem.badInput(
                    "registry: %s must be one or more URLs such as http://registry:8081, with commas between them."
                            .formatted(RegistryClient.URL));
        }
    }
}
