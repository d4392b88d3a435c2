package dev.zipper.registry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.zipper.problem.Problem;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A token of OAuth 2's client credentials grant (RFC 6749, section 4.4), renewed when half its time is over. */
final class IssuedToken implements Supplier<String> {
    private static final long DEFAULT_SECONDS = 60;

    private final HttpClient http;
    private final HttpRequest request;
    private @Nullable String token;
    private long renewAt;

    IssuedToken(HttpClient http, String issuer, String authorization, @Nullable String scope) {
        this.http = http;
        request = HttpRequest.newBuilder(RegistryHttp.url(issuer, "bearer.auth.issuer.endpoint.url"))
                .timeout(Duration.ofSeconds(RegistryHttp.ANSWER_SECONDS))
                .header("Authorization", authorization)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString("grant_type=client_credentials"
                        + (scope == null ? "" : "&scope=" + RegistryLogin.formEncoded(scope))))
                .build();
    }

    @Override
    public synchronized String get() {
        if (token == null || System.nanoTime() - renewAt > 0) {
            JsonNode answer = ask();
            token = answer.path("access_token").asText();
            renewAt = System.nanoTime()
                    + TimeUnit.SECONDS.toNanos(answer.path("expires_in").asLong(DEFAULT_SECONDS)) / 2;
        }
        return token;
    }

    private JsonNode ask() {
        try {
            HttpResponse<byte[]> response = http.send(request, HttpResponse.BodyHandlers.ofByteArray());
            JsonNode answer = RegistryHttp.json(response.body());
            if (response.statusCode() != 200 || !answer.path("access_token").isTextual()) {
                throw failure("it answered HTTP " + response.statusCode());
            }
            return answer;
        } catch (IOException e) {
            throw failure(e.getClass().getSimpleName());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure("interrupted");
        }
    }

    private Problem failure(String why) {
        return Problem.failed(
                "The issuer at %s gave no token for the schema registry (%s). Check the bearer.auth properties in the registry section."
                        .formatted(request.uri().getHost(), why));
    }
}
