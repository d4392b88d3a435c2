package dev.zipper.local;

import static java.util.Map.entry;

import dev.zipper.kafka.Clients;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.BrokerIdNotRegisteredException;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;

/**
 * A Kafka cluster of one node, both broker and KRaft controller, in this process.
 *
 * <p>Its broker must never be fenced while it runs. Kafka 4.4's transaction coordinator takes a partition without a leader
 * for a deleted one, and ends a transaction without writing its marker there. Readers then wait for ever, or take aborted
 * records for committed ones. So its session never expires, it hands nothing over when it stops, and it does not inherit
 * the leadership of its last life.
 */
public final class Broker implements Part {
    private static final int NODE = 1;
    private static final String CONTROLLER = "CONTROLLER";

    private final KafkaRaftServer server;

    private Broker(KafkaRaftServer server) {
        this.server = server;
    }

    /** Returns once clients can connect. The controller takes any free port: a static quorum does not store it. */
    public static Broker start(Path dir, int port) throws Exception {
        if (Files.exists(dir.resolve("meta.properties"))) {
            unregister(dir);
        } else {
            format(dir);
        }
        return run(properties(dir, port, Loopback.freePorts(1)[0]));
    }

    static Broker run(Map<String, Object> properties) {
        KafkaRaftServer server = new KafkaRaftServer(new KafkaConfig(properties, false), Time.SYSTEM);
        try {
            server.startup();
        } catch (RuntimeException e) {
            server.shutdown();
            throw e;
        }
        return new Broker(server);
    }

    @Override
    public void close() {
        server.shutdown();
        server.awaitShutdown();
    }

    /** Has the controller, running alone, forget the last broker, so that the next begins as the leader of nothing. */
    private static void unregister(Path dir) {
        int port = Loopback.freePorts(1)[0];
        Map<String, Object> properties = new HashMap<>(properties(dir, port, port));
        properties.put("process.roles", "controller");
        properties.put("listeners", CONTROLLER + "://" + Loopback.address(port));
        properties.remove("advertised.listeners");
        try (Broker controller = run(properties);
                Admin admin =
                        Admin.create(Map.of(AdminClientConfig.BOOTSTRAP_CONTROLLERS_CONFIG, Loopback.address(port)))) {
            Clients.awaitUnless(
                    BrokerIdNotRegisteredException.class,
                    admin.unregisterBroker(NODE).all());
        }
    }

    static void format(Path dir) throws Exception {
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))
                .setNodeId(NODE)
                .setClusterId(Uuid.randomUuid().toString())
                .setControllerListenerName(CONTROLLER)
                .addDirectory(dir.toString())
                .setMetadataLogDirectory(dir.toString())
                .run();
    }

    static Map<String, Object> properties(Path dir, int port, int controllerPort) {
        String clients = "PLAINTEXT://" + Loopback.address(port);
        String controller = Loopback.address(controllerPort);
        return Map.ofEntries(
                entry("process.roles", "broker,controller"),
                entry("node.id", NODE),
                entry("log.dirs", dir.toString()),
                entry("listeners", clients + "," + CONTROLLER + "://" + controller),
                entry("advertised.listeners", clients),
                entry("controller.listener.names", CONTROLLER),
                entry("controller.quorum.voters", NODE + "@" + controller),
                entry("auto.create.topics.enable", false),
                // One node, with few clients.
                entry("offsets.topic.replication.factor", (short) 1),
                entry("offsets.topic.num.partitions", 1),
                entry("transaction.state.log.replication.factor", (short) 1),
                entry("transaction.state.log.min.isr", 1),
                entry("transaction.state.log.num.partitions", 1),
                entry("share.coordinator.state.topic.replication.factor", (short) 1),
                entry("share.coordinator.state.topic.min.isr", (short) 1),
                entry("group.coordinator.threads", 1),
                entry("log.cleaner.dedupe.buffer.size", 16L << 20),
                // With no replica to fall back on, a power loss could otherwise keep half of a transaction.
                entry("log.flush.interval.messages", 1L),
                // There is nobody else to wait for.
                entry("group.initial.rebalance.delay.ms", 0),
                entry("group.streams.initial.rebalance.delay.ms", 0),
                entry("controller.quorum.append.linger.ms", 0),
                entry("add.partitions.to.txn.retry.backoff.ms", 2),
                // A stack that is off for weeks must not read its topics from the start again.
                entry("offsets.retention.minutes", Integer.MAX_VALUE),
                entry("broker.session.timeout.ms", Integer.MAX_VALUE),
                entry("controlled.shutdown.enable", false),
                entry("broker.heartbeat.interval.ms", 500),
                // After a kill, the open transactions are in the way until they expire.
                entry("transaction.abort.timed.out.transaction.cleanup.interval.ms", 1000),
                // An idle controller otherwise writes and syncs a record twice a second.
                entry("metadata.max.idle.interval.ms", 0));
    }
}
