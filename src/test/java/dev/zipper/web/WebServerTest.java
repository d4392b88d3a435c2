package dev.zipper.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.HostAndPort;
import dev.zipper.problem.Problem;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WebServerTest {
    private final AtomicBoolean healthy = new AtomicBoolean(true);
    private final AtomicBoolean ready = new AtomicBoolean(false);
    private final WebServer web = WebServer.start(HostAndPort.fromParts("127.0.0.1", 0), healthy::get, ready::get);

    @AfterEach
    void stop() {
        web.close();
    }

    @Test
    void eachProbeFollowsItsOwnCondition() throws Exception {
        assertThat(status("GET", "/healthz")).isEqualTo(200);
        assertThat(status("GET", "/readyz")).isEqualTo(503);
        healthy.set(false);
        ready.set(true);
        assertThat(status("GET", "/healthz")).isEqualTo(503);
        assertThat(status("HEAD", "/readyz")).isEqualTo(200);
    }

    @Test
    void answersNothingElse() throws Exception {
        assertThat(status("POST", "/healthz")).isEqualTo(405);
        assertThat(status("GET", "/healthz/more")).isEqualTo(404);
    }

    @Test
    void namesAPortThatIsTaken() {
        HostAndPort taken = HostAndPort.fromParts("127.0.0.1", web.port());
        assertThatThrownBy(() -> WebServer.start(taken, healthy::get, ready::get))
                .isInstanceOf(Problem.class)
                .hasMessageContaining(taken.toString())
                .hasMessageContaining("--http");
    }

    private int status(String method, String path) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + web.port() + path))
                .method(method, HttpRequest.BodyPublishers.noBody())
                .build();
        return HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.discarding())
                .statusCode();
    }
}
