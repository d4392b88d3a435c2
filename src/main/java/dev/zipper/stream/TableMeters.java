package dev.zipper.stream;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.function.BiFunction;

/** What this process has done for a table. Work whose transaction is aborted counts again when it is redone. */
public record TableMeters(Counter rowsRead, Counter opened, Counter closed, Counter rejects) {
    public static TableMeters of(MeterRegistry registry, String table) {
        BiFunction<String, String, Counter> counter = (name, description) -> Counter.builder(name)
                .description(description)
                .tag("table", table)
                .register(registry);
        return new TableMeters(
                counter.apply("zipper.rows.read", "Records read off the snapshot topic"),
                counter.apply("zipper.versions.opened", "Versions opened"),
                counter.apply("zipper.versions.closed", "Versions closed or removed"),
                counter.apply("zipper.rejects", "Records and control messages that could not be used"));
    }
}
