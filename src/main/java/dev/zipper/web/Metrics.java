package dev.zipper.web;

import dev.zipper.client.TableStatus;
import dev.zipper.problem.Problem;
import dev.zipper.sink.SinkStatus;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The meters of a process, for Prometheus. The tables' gauges are read at each scrape. */
public final class Metrics {
    /** Of Kafka's 1,500 meters a table, those of the application and its threads, and how far its consumers are behind. */
    private static final Pattern KAFKA_KEPT =
            Pattern.compile("kafka\\.stream\\.(?!task|state|processor|topic|record).*|.*\\.records\\.lag\\.max");

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Map<MultiGauge, Function<TableStatus, Optional<? extends Number>>> gauges = new LinkedHashMap<>();

    public Metrics(Clock clock) {
        registry.config()
                .meterFilter(MeterFilter.deny(id -> id.getName().startsWith("kafka.")
                        && !KAFKA_KEPT.matcher(id.getName()).matches()));
        new JvmMemoryMetrics().bindTo(registry);
        gauge(
                "zipper.snapshots.held",
                "Snapshots that wait for a decision",
                table -> Optional.of(table.held().size()));
        gauge(
                "zipper.last.loaded.date.seconds",
                "Midnight UTC of the latest date that is loaded",
                table -> table.lastLoaded().map(date -> date.toEpochSecond(LocalTime.MIDNIGHT, ZoneOffset.UTC)));
        gauge(
                "zipper.oldest.unfinished.seconds",
                "The age of the oldest snapshot that is neither loaded nor ended",
                table -> Optional.of(table.ledger().stream()
                        .filter(entry -> !table.finished(entry))
                        .mapToLong(entry ->
                                Duration.between(entry.began(), clock.instant()).toSeconds())
                        .max()
                        .orElse(0)));
        gauge(
                "zipper.sink.up",
                "1 if the sink runs",
                table -> Optional.of(table.sink() != null && table.sink().state() == SinkStatus.State.RUNNING ? 1 : 0)
                        .filter(_ -> table.hasWarehouse()));
        gauge(
                "zipper.sink.lag",
                "Chain records that the sink has yet to write, at most",
                table -> Optional.ofNullable(table.sink()).map(SinkStatus::lag));
        gauge(
                "zipper.table.up",
                "1 if a processor runs for the table, and it is neither stopped nor stuck",
                table -> Optional.of(
                        table.served()
                                        && table.summary().stopped() == null
                                        && table.summary().trouble() == null
                                ? 1
                                : 0));
    }

    public MeterRegistry registry() {
        return registry;
    }

    /** While Kafka is down the gauges are absent, so that none shows an old value. */
    synchronized String scrape(Supplier<List<TableStatus>> statuses) {
        List<TableStatus> tables = orNone(statuses);
        gauges.forEach((gauge, value) -> gauge.register(
                tables.stream()
                        .<MultiGauge.Row<?>>flatMap(table -> value.apply(table).stream()
                                .map(number -> MultiGauge.Row.of(Tags.of("table", table.table()), number)))
                        .toList(),
                true));
        return registry.scrape();
    }

    private static List<TableStatus> orNone(Supplier<List<TableStatus>> statuses) {
        try {
            return statuses.get();
        } catch (Problem _) {
            return List.of();
        }
    }

    private void gauge(String name, String description, Function<TableStatus, Optional<? extends Number>> value) {
        gauges.put(MultiGauge.builder(name).description(description).register(registry), value);
    }
}
