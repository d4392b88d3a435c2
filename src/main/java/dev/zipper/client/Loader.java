package dev.zipper.client;

import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.kafka.Clients;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Run;
import dev.zipper.protocol.SnapshotKind;
import dev.zipper.registry.RegistryClient;
import dev.zipper.registry.WireFormat;
import dev.zipper.source.DatedRow;
import dev.zipper.source.Source;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.avro.Schema;

/** Publishes files and queries as snapshots of a table. It does not wait for the service to judge them. */
public final class Loader {
    private final Settings settings;
    private final TableSettings table;

    public Loader(Settings settings, TableSettings table) {
        this.settings = settings;
        this.table = table;
    }

    /** Publishes the rows and manifests.
     *
     * @param delta whether the snapshots are deltas, whatever the table's kind
     * @param progress called in the caller's thread, as rows are read
     * @return a snapshot for each date, oldest first
     * @throws Problem at the first file that cannot be read whole, naming any dates that were published before it
     */
    public List<Published> load(List<Source> files, boolean delta, Consumer<LoadProgress> progress) {
        ProgressMeter meter = new ProgressMeter(files, progress);
        List<Published> published = new ArrayList<>();
        try (Publisher publisher = Publisher.open(new Clients(settings), table.topics());
                RunWriter run = new RunWriter(publisher, Run.LOAD_PREFIX)) {
            Map<String, byte[]> prefixes = register(files);
            for (List<Source> group : sealedTogether(files)) {
                group.forEach(file -> read(file, prefixes, run, meter));
                List<LocalDate> dates = group.stream()
                        .map(Source::date)
                        .filter(Objects::nonNull)
                        .toList();
                published.addAll(run.seal(dates, delta ? SnapshotKind.DELTA : null));
            }
        } catch (Problem problem) {
            throw published.isEmpty() ? problem : after(published, problem);
        }
        return List.copyOf(published);
    }

    /** The files of each date, oldest first. Where rows carry their dates, any file may hold a part of any date. */
    private static Collection<List<Source>> sealedTogether(List<Source> files) {
        if (files.stream().anyMatch(file -> file.date() == null)) {
            return List.of(files);
        }
        return files.stream()
                .collect(Collectors.groupingBy(
                        file -> Objects.requireNonNull(file.date()), TreeMap::new, Collectors.toList()))
                .values();
    }

    private byte[] prefix(RegistryClient registry, Schema schema) {
        return WireFormat.prefix(registry.register(table.topics().snapshots() + "-value", schema));
    }

    /** Each schema's prefix, by the schema's text. */
    private Map<String, byte[]> register(List<Source> files) {
        RegistryClient registry = new RegistryClient(settings.registry());
        Map<String, byte[]> prefixes = new HashMap<>();
        for (Source file : files) {
            prefixes.computeIfAbsent(file.schema().toString(), text -> prefix(registry, file.schema()));
        }
        return prefixes;
    }

    private static void read(Source file, Map<String, byte[]> prefixes, RunWriter run, ProgressMeter meter) {
        try {
            file.read(Objects.requireNonNull(prefixes.get(file.schema().toString())), (row, bytesRead) -> {
                run.add(row);
                meter.rowRead(file, bytesRead);
            });
        } catch (Problem problem) {
            try {
                run.discard();
            } catch (Problem alsoKafka) {
                // The rows stay without a manifest, and the service abandons them in time.
                if (!alsoKafka.equals(problem)) {
                    problem.addSuppressed(alsoKafka);
                }
            }
            throw problem;
        }
    }

    /**
     * Publishes an existing history as one snapshot.
     *
     * @param rows hands each row, with the prefix that it is given, to the consumer
     */
    public Published loadPast(Schema schema, LocalDate through, BiConsumer<byte[], Consumer<DatedRow>> rows) {
        try (Publisher publisher = Publisher.open(new Clients(settings), table.topics());
                RunWriter run = new RunWriter(publisher, Run.LOAD_PREFIX + "import-")) {
            rows.accept(prefix(new RegistryClient(settings.registry()), schema), run::add);
            return run.seal(List.of(through), SnapshotKind.IMPORT).getFirst();
        }
    }

    private static Problem after(List<Published> published, Problem problem) {
        return new Problem(
                problem.exit(),
                "%s%nThe dates up to %s were published whole, and the later ones were not."
                        .formatted(
                                problem.getMessage(), published.getLast().run().date()),
                problem);
    }
}
