package dev.zipper.client;

import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.kafka.Clients;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.SnapshotKind;
import dev.zipper.registry.RegistryClient;
import dev.zipper.registry.WireFormat;
import dev.zipper.source.CsvFile;
import dev.zipper.source.SourceFiles;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Publishes files as snapshots of a table. It does not wait for the service to judge them. */
public final class Loader {
    private final Settings settings;
    private final TableSettings table;

    public Loader(Settings settings, TableSettings table) {
        this.settings = settings;
        this.table = table;
    }

    /**
     * Checks every file's header, then publishes the rows and manifests.
     *
     * @param paths files, or folders of them
     * @param date of every row; null to take it from the date column, else from the path
     * @param delta whether the snapshots are deltas, whatever the table's kind
     * @param progress called in the caller's thread, as rows are read and at the end of each file
     * @return a snapshot for each date, oldest first
     * @throws Problem at the first file that cannot be read whole, naming any dates that were published before it
     */
    public List<Published> load(
            List<Path> paths, @Nullable LocalDate date, boolean delta, Consumer<LoadProgress> progress) {
        List<CsvFile> files = open(paths, date);
        ProgressMeter meter =
                new ProgressMeter(files.stream().mapToLong(CsvFile::size).sum(), progress);
        List<Published> published = new ArrayList<>();
        try (Publisher publisher = Publisher.open(new Clients(settings), table.topics());
                RunWriter run = new RunWriter(publisher)) {
            Map<String, byte[]> prefixes = register(files);
            for (List<CsvFile> group : sealedTogether(files)) {
                group.forEach(file -> read(file, prefixes, run, meter));
                List<LocalDate> dates = group.stream()
                        .map(CsvFile::date)
                        .filter(Objects::nonNull)
                        .toList();
                published.addAll(run.seal(dates, delta ? SnapshotKind.DELTA : null));
            }
        } catch (Problem problem) {
            throw published.isEmpty() ? problem : after(published, problem);
        }
        return List.copyOf(published);
    }

    /** Throws what {@link #load} would for the files' names and headers. It needs no service. */
    public void check(List<Path> paths, @Nullable LocalDate date) {
        open(paths, date);
    }

    private List<CsvFile> open(List<Path> paths, @Nullable LocalDate date) {
        return SourceFiles.find(paths).stream()
                .map(path -> CsvFile.open(path, table, date))
                .toList();
    }

    /** The files of each date, oldest first. Where rows carry their dates, any file may hold a part of any date. */
    private static Collection<List<CsvFile>> sealedTogether(List<CsvFile> files) {
        if (files.stream().anyMatch(file -> file.date() == null)) {
            return List.of(files);
        }
        return files.stream()
                .collect(Collectors.groupingBy(
                        file -> Objects.requireNonNull(file.date()), TreeMap::new, Collectors.toList()))
                .values();
    }

    /** Each schema's prefix, by the schema's text. */
    private Map<String, byte[]> register(List<CsvFile> files) {
        RegistryClient registry = new RegistryClient(settings.registry());
        String subject = table.topics().snapshots() + "-value";
        Map<String, byte[]> prefixes = new HashMap<>();
        for (CsvFile file : files) {
            prefixes.computeIfAbsent(
                    file.schema().toString(), text -> WireFormat.prefix(registry.register(subject, file.schema())));
        }
        return prefixes;
    }

    private static void read(CsvFile file, Map<String, byte[]> prefixes, RunWriter run, ProgressMeter meter) {
        try {
            file.read(Objects.requireNonNull(prefixes.get(file.schema().toString())), (row, bytesRead) -> {
                run.add(row);
                meter.rowRead(file.path(), bytesRead);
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
        meter.fileRead(file.path(), file.size());
    }

    private static Problem after(List<Published> published, Problem problem) {
        return new Problem(
                problem.exit(),
                "%s%nThe dates up to %s were published whole, and the later ones were not."
                        .formatted(
                                problem.getMessage(),
                                published.get(published.size() - 1).run().date()),
                problem);
    }
}
