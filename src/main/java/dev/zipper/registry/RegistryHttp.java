package dev.zipper.registry;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import com.google.common.collect.Maps;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.Strings;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.security.ssl.DefaultSslEngineFactory;
import org.jspecify.annotations.Nullable;

/** Carries JSON to and from the first of the registry's comma-separated URLs that answers. */
final class RegistryHttp {
    private static final String MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(3);
    static final int ANSWER_SECONDS = 10;
    private static final JsonMapper JSON = new JsonMapper();

    private final List<URI> urls;
    private final HttpClient http;
    private final RegistryLogin login;

    /**
     * @param registry the host and port that answered: other parts of a URL may hold a secret
     * @param body missing unless it is JSON
     */
    record Answer(String registry, int status, JsonNode body) {}

    RegistryHttp(Map<String, String> properties) {
        urls = Splitter.on(',')
                .trimResults()
                .splitToStream(properties.getOrDefault(RegistryClient.URL, ""))
                .map(text -> url(CharMatcher.is('/').trimTrailingFrom(text) + "/", RegistryClient.URL))
                .toList();
        // Confluent's client takes each of its properties with this prefix too.
        Map<String, String> bare = new HashMap<>();
        properties.forEach((name, value) -> bare.put(Strings.CS.removeStart(name, "schema.registry."), value));
        HttpClient.Builder builder =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(CONNECT_TIMEOUT);
        Map<String, String> ssl = Maps.filterKeys(bare, name -> name.startsWith("ssl."));
        http = (ssl.isEmpty() ? builder : builder.sslContext(tls(ssl))).build();
        login = new RegistryLogin(bare, http);
    }

    /** The properties are Kafka's own, so its code reads them. */
    private static SSLContext tls(Map<String, String> properties) {
        try (DefaultSslEngineFactory factory = new DefaultSslEngineFactory()) {
            factory.configure(new ConfigDef().withClientSslSupport().parse(properties));
            return factory.sslContext();
        } catch (KafkaException e) {
            throw Problem.badInput("registry: its ssl properties cannot be used (%s). Correct them."
                    .formatted(Throwables.getRootCause(e).getMessage()));
        }
    }

    /** @param path relative to the registry's URL, and already escaped */
    Answer send(String method, String path, @Nullable JsonNode body) {
        List<String> failures = new ArrayList<>();
        for (URI url : urls) {
            String registry = url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort());
            HttpRequest.Builder request = HttpRequest.newBuilder(url.resolve(path))
                    .header("Accept", MEDIA_TYPE + ", application/json")
                    .header("Content-Type", MEDIA_TYPE)
                    .method(method, body == null ? BodyPublishers.noBody() : BodyPublishers.ofString(body.toString()));
            login.headers(url).forEach(request::header);
            // A request's own timeout ends with the headers, and would wait for a stalled body for ever.
            Future<HttpResponse<byte[]>> pending = http.sendAsync(request.build(), BodyHandlers.ofByteArray());
            try {
                HttpResponse<byte[]> response = pending.get(ANSWER_SECONDS, SECONDS);
                return new Answer(registry, response.statusCode(), json(response.body()));
            } catch (ExecutionException e) {
                Throwable cause = e.getCause();
                failures.add(registry + " (" + reason(cause) + ")");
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

    private static String reason(@Nullable Throwable cause) {
        if (cause instanceof SSLException) {
            return "TLS failed, so check its host name and schema.registry.ssl.truststore.location: "
                    + Throwables.getRootCause(cause).getMessage();
        }
        return cause instanceof ConnectException ? "no connection" : String.valueOf(cause);
    }

    static JsonNode json(byte[] body) {
        try {
            return JSON.readTree(body);
        } catch (IOException notJson) {
            return MissingNode.getInstance();
        }
    }

    static URI url(String text, String property) {
        try {
            return HttpRequest.newBuilder(URI.create(text)).build().uri();
        } catch (IllegalArgumentException quotesTheUrl) {
            throw Problem.badInput(
                    "registry: %s must hold URLs such as http://registry:8081, with any login percent-encoded."
                            .formatted(property));
        }
    }
}
