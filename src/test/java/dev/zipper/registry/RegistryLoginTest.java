package dev.zipper.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import com.sun.net.httpserver.HttpServer;
import dev.zipper.problem.Problem;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegistryLoginTest {
    private final List<String> logins = new CopyOnWriteArrayList<>();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final String address = "127.0.0.1:" + server.getAddress().getPort();

    RegistryLoginTest() throws IOException {
        server.createContext("/", exchange -> {
            try (exchange) {
                boolean issuer = exchange.getRequestURI().getPath().equals("/token");
                logins.add((exchange.getRequestHeaders().getFirst("Authorization") + " "
                                + new String(exchange.getRequestBody().readAllBytes(), UTF_8))
                        .strip());
                exchange.sendResponseHeaders(exchange.getRequestURI().getPath().startsWith("/closed") ? 401 : 200, 0);
                exchange.getResponseBody()
                        .write((issuer ? "{\"access_token\": \"issued\", \"expires_in\": 3600}" : "[]")
                                .getBytes(UTF_8));
            }
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''         | ''                                                                      | null
            me:p%40w@  | ''                                                                      | Basic bWU6cEB3
            ''         | basic.auth.credentials.source=USER_INFO basic.auth.user.info=me:p@w     | Basic bWU6cEB3
            ''         | schema.registry.basic.auth.user.info=me:p@w                             | Basic bWU6cEB3
            ''         | bearer.auth.credentials.source=STATIC_TOKEN bearer.auth.token=abc       | Bearer abc
            """)
    void sendsTheLoginThatConfluentsPropertiesGive(String inUrl, String properties, String header) {
        client("http://" + inUrl + address, properties).check();

        assertThat(logins).containsExactly(header);
    }

    @Test
    void asksTheIssuerForATokenOnceWhileItLasts() {
        RegistryClient client = client(
                "http://" + address,
                "bearer.auth.credentials.source=OAUTHBEARER bearer.auth.issuer.endpoint.url=http://" + address
                        + "/token bearer.auth.client.id=me bearer.auth.client.secret=p@w bearer.auth.scope=a/b");
        client.check();
        client.check();

        assertThat(logins)
                .containsExactly(
                        "Basic bWU6cCU0MHc= grant_type=client_credentials&scope=a%2Fb",
                        "Bearer issued", "Bearer issued");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            basic.auth.user.info=me:hunter2                                  | HTTP 401
            basic.auth.credentials.source=USER_INFO                          | needs basic.auth.user.info
            basic.auth.credentials.source=hunter2                            | URL or USER_INFO
            bearer.auth.token=hunter2 basic.auth.user.info=me:hunter2        | Keep one
            bearer.auth.token=hunter2é                                       | no HTTP header can hold
            ssl.truststore.location=absent.jks ssl.truststore.password=hunter2 | absent.jks
            """)
    void aFailureNamesItsCauseAndNoSecret(String properties, String cause) {
        assertThatThrownBy(() ->
                        client("http://" + address + "/closed", properties).check())
                .isInstanceOf(Problem.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter2");
    }

    private static RegistryClient client(String url, String properties) {
        Map<String, String> all = new HashMap<>(
                Splitter.on(' ').omitEmptyStrings().withKeyValueSeparator('=').split(properties));
        all.put(RegistryClient.URL, url);
        return new RegistryClient(all);
    }
}
