package dev.zipper.web;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.HostAndPort;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.zipper.problem.Problem;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Serves a {@link Site}. A slow answer does not hold up the health check. */
public final class WebServer implements AutoCloseable {
    private final HttpServer server;
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Site site;

    private WebServer(HttpServer server, Site site) {
        this.server = server;
        this.site = site;
    }

    /**
     * Listens at an address, whose port may be 0 for any free one.
     *
     * @throws Problem if it is taken or is not this machine's
     */
    public static WebServer start(HostAndPort address, Site site) {
        try {
            HttpServer server = HttpServer.create(new InetSocketAddress(address.getHost(), address.getPort()), 0);
            WebServer web = new WebServer(server, site);
            server.createContext("/", web::answer);
            server.setExecutor(web.threads);
            server.start();
            return web;
        } catch (IOException e) {
            throw Problem.failed(
                    "Cannot listen for HTTP on %s: %s. Stop what uses the port, such as another 'zipper local' or 'zipper serve', or choose another address with --http."
                            .formatted(address, e.getMessage()),
                    e);
        }
    }

    public int port() {
        return server.getAddress().getPort();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            boolean head = exchange.getRequestMethod().equals("HEAD");
            Answer answer = head || exchange.getRequestMethod().equals("GET")
                    ? site.answer(exchange.getRequestURI())
                    : Answer.text(HTTP_BAD_METHOD, "Only GET and HEAD are answered.");
            Map.of(
                            "Allow",
                            "GET, HEAD",
                            "Content-Type",
                            answer.type() + "; charset=utf-8",
                            "Cache-Control",
                            "no-store",
                            "X-Content-Type-Options",
                            "nosniff",
                            "Content-Security-Policy",
                            "default-src 'none'; style-src 'unsafe-inline'; img-src data:")
                    .forEach(exchange.getResponseHeaders()::set);
            byte[] body = answer.body().getBytes(UTF_8);
            exchange.sendResponseHeaders(answer.status(), head ? -1 : body.length);
            if (!head) {
                exchange.getResponseBody().write(body);
            }
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
