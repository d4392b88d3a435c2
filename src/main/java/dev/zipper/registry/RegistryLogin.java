package dev.zipper.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Suppliers;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.zipper.problem.Problem;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.util.Base64;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The headers that authenticate a request, from the properties of Confluent's client. Thread-safe. */
final class RegistryLogin {
    private static final String BASIC = "basic.auth.credentials.source";
    private static final String USER_INFO = "basic.auth.user.info";
    private static final String BEARER = "bearer.auth.credentials.source";
    private static final String TOKEN = "bearer.auth.token";
    private static final String ISSUER = "bearer.auth.issuer.endpoint.url";

    private final Map<String, String> properties;
    private final @Nullable Supplier<String> token;

    /** A source of credentials that is not named is the one whose properties are there. */
    RegistryLogin(Map<String, String> properties, HttpClient http) {
        this.properties = properties;
        switch (source(BASIC, "URL")) {
            case "URL" -> {}
            case "USER_INFO" -> required(USER_INFO);
            default -> throw unsupported(BASIC, "URL or USER_INFO");
        }
        token = switch (source(
                BEARER,
                properties.containsKey(ISSUER) ? "OAUTHBEARER" : properties.containsKey(TOKEN) ? "STATIC_TOKEN" : "")) {
            case "" -> null;
            case "STATIC_TOKEN" -> Suppliers.ofInstance(required(TOKEN));
            case "OAUTHBEARER" ->
                new IssuedToken(
                        http,
                        required(ISSUER),
                        basic(formEncoded(required("bearer.auth.client.id")) + ":"
                                + formEncoded(required("bearer.auth.client.secret"))),
                        properties.get("bearer.auth.scope"));
            default -> throw unsupported(BEARER, "STATIC_TOKEN or OAUTHBEARER");
        };
        if (token != null && properties.containsKey(USER_INFO)) {
            throw Problem.badInput("registry: both basic and bearer authentication are set. Keep one.");
        }
    }

    Map<String, String> headers(URI url) {
        Map<String, String> headers = new HashMap<>();
        String login = properties.getOrDefault(USER_INFO, url.getUserInfo());
        if (token != null) {
            headers.put("Authorization", "Bearer " + token.get().strip());
            headers.put("target-sr-cluster", properties.getOrDefault("bearer.auth.logical.cluster", ""));
            headers.put("Confluent-Identity-Pool-Id", properties.getOrDefault("bearer.auth.identity.pool.id", ""));
        } else if (login != null) {
            headers.put("Authorization", basic(login));
        }
        headers.values().removeIf(String::isEmpty);
        // The HTTP client's own refusal would quote the token.
        if (!headers.values().stream().allMatch(CharMatcher.inRange(' ', '~')::matchesAllOf)) {
            throw Problem.badInput(
                    "registry: a bearer token, cluster or pool has a character that no HTTP header can hold. Correct it.");
        }
        return headers;
    }

    static String formEncoded(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    private static String basic(String login) {
        return "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
    }

    private String source(String name, String fallback) {
        return properties.getOrDefault(name, fallback).toUpperCase(Locale.ROOT);
    }

    @CanIgnoreReturnValue
    private String required(String name) {
        String value = properties.get(name);
        if (value == null) {
            throw Problem.badInput(
                    "registry: its source of credentials needs %s, which is missing. Add it.".formatted(name));
        }
        return value;
    }

    private static Problem unsupported(String name, String known) {
        return Problem.badInput(
                "registry: expected %s to be %s, and found another source. Use one of those.".formatted(name, known));
    }
}
