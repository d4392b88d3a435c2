package dev.zipper.local;

import static java.util.Map.entry;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.zipper.config.Settings;
import dev.zipper.config.Settings.Section;
import dev.zipper.kafka.Clients;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.connect.cli.ConnectDistributed;
import org.apache.kafka.connect.connector.policy.AllConnectorClientConfigOverridePolicy;
import org.apache.kafka.connect.converters.ByteArrayConverter;
import org.apache.kafka.connect.runtime.Herder;
import org.apache.kafka.connect.runtime.distributed.DistributedConfig;
import org.apache.kafka.connect.runtime.isolation.LoaderSwap;
import org.apache.kafka.connect.runtime.isolation.Plugins;
import org.apache.kafka.connect.runtime.rest.ConnectRestServer;
import org.apache.kafka.connect.runtime.rest.RestClient;
import org.apache.kafka.connect.runtime.rest.RestServer;
import org.apache.kafka.connect.util.FutureCallback;

/**
 * A distributed Kafka Connect worker in this process, with its plugins on the class path and its connectors in Kafka.
 * It is put together here because Connect's own launcher ends the process on an error, and adds a shutdown hook that
 * would race with the stack's orderly stop.
 */
public final class ConnectWorker implements Part {
    private static final String GROUP = "_zipper-connect";
    private static final int START_SECONDS = 120;

    /** The Kafka properties that say how to reach the brokers. The others are meant for Zipper's own clients. */
    private static final Pattern CONNECTION =
            Pattern.compile("bootstrap\\.servers|client\\.dns\\.lookup|(security|ssl|sasl)\\..*");

    private final ConnectRestServer rest;
    private final Herder herder;

    private ConnectWorker(ConnectRestServer rest, Herder herder) {
        this.rest = rest;
        this.herder = herder;
    }

    /** Returns once the REST API takes connectors. Kafka, embedded or not, must be running. */
    public static ConnectWorker start(Settings settings) throws Exception {
        new Clients(settings).checkPatiently();
        return start(settings, () -> {});
    }

    /** Does what needs no Kafka first, and then runs {@code awaitKafka}. */
    static ConnectWorker start(Settings settings, Runnable awaitKafka) throws Exception {
        int port = LocalSettings.port(settings, Section.CONNECT);
        Map<String, String> properties = properties(settings, port);
        Plugins plugins = new Plugins(properties);
        try (LoaderSwap swap = plugins.withClassLoader(plugins.delegatingLoader())) {
            DistributedConfig config = new DistributedConfig(properties);
            RestClient client = new RestClient(config);
            ConnectRestServer rest = new ConnectRestServer(config.rebalanceTimeout(), client, config.originals());
            Herder herder;
            try {
                rest.initializeServer();
                // Jetty's own shutdown hook would race with close(), which may then never end. Only a connector gives
                // the server.
                rest.createConnector("http://" + Loopback.address(port))
                        .getServer()
                        .setStopAtShutdown(false);
                awaitKafka.run();
                herder = new Launcher().herder(config, Loopback.address(port), plugins, rest, client);
            } catch (RuntimeException e) {
                rest.stop();
                throw e;
            }
            return new ConnectWorker(rest, herder).run();
        }
    }

    @Override
    public void close() {
        try {
            rest.stop();
        } finally {
            herder.stop();
        }
    }

    private ConnectWorker run() throws Exception {
        try {
            herder.start();
            rest.initializeResources(herder);
            FutureCallback<Void> joined = new FutureCallback<>();
            herder.healthCheck(joined);
            joined.get(START_SECONDS, SECONDS);
            return this;
        } catch (Exception e) {
            close();
            throw e;
        }
    }

    private static Map<String, String> properties(Settings settings, int port) {
        Map<String, String> properties = new HashMap<>();
        new Clients(settings).adminProperties().forEach((name, value) -> {
            if (CONNECTION.matcher(name).matches()) {
                for (String client : List.of("", "producer.", "consumer.", "admin.")) {
                    properties.put(client + name, value.toString());
                }
            }
        });
        properties.put("config.providers", "zipper");
        properties.put("config.providers.zipper.class", SinkSecrets.class.getName());
        settings.sinkSecrets().forEach((name, value) -> properties.put("config.providers.zipper.param." + name, value));
        for (String store : List.of("config", "offset", "status")) {
            properties.put(store + ".storage.topic", GROUP + "-" + store);
            properties.put(store + ".storage.replication.factor", "-1"); // the broker's default
        }
        properties.putAll(Map.ofEntries(
                entry("group.id", GROUP),
                entry("listeners", "http://" + Loopback.address(port)),
                entry("plugin.discovery", "service_load"),
                entry("key.converter", ByteArrayConverter.class.getName()),
                entry("value.converter", ByteArrayConverter.class.getName()),
                entry("offset.storage.partitions", "1"),
                entry("status.storage.partitions", "1"),
                // A snapshot counts as loaded once the sink has committed its offsets.
                entry("offset.flush.interval.ms", "100"),
                // After a kill, the dead members keep their work until their sessions expire. Brokers allow no less.
                entry("session.timeout.ms", "6000"),
                entry("heartbeat.interval.ms", "2000"),
                entry("consumer.session.timeout.ms", "6000"),
                entry("consumer.heartbeat.interval.ms", "2000"),
                entry("scheduled.rebalance.max.delay.ms", "0"),
                // An idle sink wakes for each fetch that times out, and its heartbeat thread after each backoff.
                entry("consumer.fetch.max.wait.ms", "1000"),
                entry("consumer.retry.backoff.ms", "500")));
        return properties;
    }

    /** Opens up the launcher's wiring of a herder and its stores. */
    private static final class Launcher extends ConnectDistributed {
        Herder herder(DistributedConfig config, String workerId, Plugins plugins, RestServer rest, RestClient client) {
            return createHerder(config, workerId, plugins, new AllConnectorClientConfigOverridePolicy(), rest, client);
        }
    }
}
