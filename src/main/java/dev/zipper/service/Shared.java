package dev.zipper.service;

import dev.zipper.config.Settings;
import dev.zipper.kafka.Clients;
import dev.zipper.registry.RegistryClient;
import dev.zipper.sink.Sinks;
import dev.zipper.warehouse.Warehouse;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.jspecify.annotations.Nullable;

/** The clients and threads that all tables of a process share. */
final class Shared implements AutoCloseable {
    final Settings settings;
    final MeterRegistry meters;
    final Admin admin;
    final Producer<byte[], byte[]> producer;
    final RegistryClient registry;
    final Sinks sinks;
    final @Nullable Warehouse warehouse;
    final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("zipper-", 0).daemon().factory());

    Shared(Settings settings, MeterRegistry meters) {
        this.meters = meters;
        this.settings = settings;
        Clients clients = new Clients(settings);
        admin = clients.admin();
        producer = clients.producer(Map.of(ProducerConfig.LINGER_MS_CONFIG, 0));
        registry = new RegistryClient(settings.registry());
        sinks = new Sinks(settings);
        warehouse = settings.warehouse() == null ? null : new Warehouse(settings.warehouse());
    }

    @Override
    public void close() {
        threads.shutdownNow();
        sinks.close();
        producer.close(Duration.ZERO);
        admin.close(Duration.ZERO);
    }
}
