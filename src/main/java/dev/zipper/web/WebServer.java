package dev.zipper.web;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.HostAndPort;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.zipper.problem.Problem;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;

/** Answers {@code /healthz} and {@code /readyz}. A slow readiness check does not hold up the health check. */
public final class WebServer implements AutoCloseable {
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final BooleanSupplier healthy;
    private final BooleanSupplier ready;

    private WebServer(HttpServer server, BooleanSupplier healthy, BooleanSupplier ready) {
        this.server = server;
        this.healthy = healthy;
        this.ready = ready;
    }

    /**
     * Listens at an address, whose port may be 0 for any free one.
     *
     * @throws Problem if it is taken or is not this machine's
     */
    public static WebServer start(HostAndPort address, BooleanSupplier healthy, BooleanSupplier ready) {
        try {
            HttpServer server = HttpServer.create(new InetSocketAddress(address.getHost(), address.getPort()), 0);
            WebServer web = new WebServer(server, healthy, ready);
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
            if (!exchange.getRequestMethod().equals("GET") && !isHead(exchange)) {
                exchange.getResponseHeaders().set("Allow", "GET, HEAD");
                send(exchange, HTTP_BAD_METHOD, "only GET and HEAD are answered");
                return;
            }
            switch (exchange.getRequestURI().getPath()) {
                case "/healthz" -> probe(exchange, healthy, "healthy");
                case "/readyz" -> probe(exchange, ready, "ready");
                default -> send(exchange, HTTP_NOT_FOUND, "not found; try /healthz or /readyz");
            }
        }
    }

    private static void probe(HttpExchange exchange, BooleanSupplier condition, String name) throws IOException {
        if (condition.getAsBoolean()) {
            send(exchange, HTTP_OK, name);
        } else {
            send(exchange, HTTP_UNAVAILABLE, "not " + name);
        }
    }

    private static void send(HttpExchange exchange, int status, String line) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
        exchange.getResponseHeaders().set("Cache-Control", "no-store");
        if (isHead(exchange)) {
            exchange.sendResponseHeaders(status, -1);
            return;
        }
        byte[] body = (line + "\n").getBytes(UTF_8);
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }

    private static boolean isHead(HttpExchange exchange) {
        return exchange.getRequestMethod().equals("HEAD");
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
