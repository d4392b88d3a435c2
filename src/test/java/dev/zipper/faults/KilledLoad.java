package dev.zipper.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zipper.protocol.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A {@code zipper load} that is killed once its first rows are on the topic. Nothing else may send meanwhile. */
final class KilledLoad {
    private final Site site;
    private final Gauges gauges;
    private final Path file;

    KilledLoad(Site site, Gauges gauges) throws IOException {
        this.site = site;
        this.gauges = gauges;
        Stream<String> rows =
                IntStream.range(0, 2_000_000).mapToObj(key -> "k" + key + ",never sealed " + "x".repeat(40));
        file = Files.write(
                site.dir.resolve("rows.csv"),
                Stream.concat(Stream.of("k,v"), rows).toList());
    }

    /** Says whether it was killed half-way; in an outage it may end before it has sent anything. */
    boolean run(LocalDate date) {
        Topics topics = site.table().topics();
        int partitions = site.table().partitions();
        long rows = Patience.until("Kafka answers", () -> gauges.end(topics.snapshots(), partitions), end -> true);
        long manifests = Patience.until("Kafka answers", () -> gauges.end(topics.control(), 1), end -> true);
        Child load = new Child(
                site.dir,
                "load",
                "zipper",
                "-c",
                site.configuration("load"),
                "load",
                "t",
                file.toString(),
                "--date",
                date.toString(),
                "--no-wait");
        Patience.until("load sends", () -> !load.alive() || gauges.end(topics.snapshots(), partitions) > rows);
        boolean halfWay = load.alive();
        load.kill();
        assertThat(Patience.until("Kafka answers", () -> gauges.end(topics.control(), 1), end -> true))
                .as("The manifests, after a load that was to be killed before it wrote one")
                .isEqualTo(manifests);
        return halfWay;
    }
}
