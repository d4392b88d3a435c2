package dev.zipper.local;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.MoreExecutors;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.zipper.local.RegistryApi.Refusal;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** A small, durable schema registry in this process: {@link RegistryApi} over HTTP. */
public final class Registry implements Part {
    static final int MAX_REQUEST_BYTES = 8 << 20;

    private static final JsonMapper JSON = new JsonMapper();

    private final RegistryApi api;
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();

    private Registry(RegistryApi api, HttpServer server) {
        this.api = api;
        this.server = server;
    }

    public static Registry start(Path dir, int port) throws IOException {
        RegistryApi api = new RegistryApi(new SchemaStore(dir));
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddresses.forString(Loopback.HOST), port), 0);
        Registry registry = new Registry(api, server);
        server.setExecutor(registry.threads);
        server.createContext("/", registry::handle);
        server.start();
        return registry;
    }

    @Override
    public void close() {
        server.stop(0);
        MoreExecutors.shutdownAndAwaitTermination(threads, 5, TimeUnit.SECONDS);
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            try {
                send(exchange, 200, answer(exchange));
            } catch (Refusal e) {
                send(exchange, e.status(), Map.of("error_code", e.code, "message", String.valueOf(e.getMessage())));
            }
        }
    }

    private Object answer(HttpExchange exchange) {
        try {
            return api.answer(exchange.getRequestMethod(), path(exchange), body(exchange));
        } catch (JsonProcessingException e) {
            throw new Refusal(400, "The request is not JSON: " + e.getOriginalMessage());
        } catch (IOException e) {
            throw new Refusal(50001, "The schema could not be stored: " + e);
        }
    }

    private static List<String> path(HttpExchange exchange) {
        return Splitter.on('/')
                .splitToStream(exchange.getRequestURI().getRawPath().substring(1))
                .map(segment -> URLDecoder.decode(segment.replace("+", "%2B"), StandardCharsets.UTF_8))
                .toList();
    }

    private static JsonNode body(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readNBytes(MAX_REQUEST_BYTES + 1);
        if (body.length > MAX_REQUEST_BYTES) {
            throw new Refusal(413, "A request may have " + MAX_REQUEST_BYTES + " bytes at most");
        }
        return JSON.readTree(body);
    }

    private static void send(HttpExchange exchange, int status, Object answer) throws IOException {
        byte[] bytes = JSON.writeValueAsBytes(answer);
        exchange.getResponseHeaders().set("Content-Type", "application/vnd.schemaregistry.v1+json");
        // On a connection that is kept, Nagle's algorithm holds each body back for the headers' delayed ACK.
        exchange.getResponseHeaders().set("Connection", "close");
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
    }
}
