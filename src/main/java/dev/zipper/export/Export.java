package dev.zipper.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import dev.zipper.client.ChainColumns;
import dev.zipper.client.ChainTopic;
import dev.zipper.client.LoadProgress;
import dev.zipper.client.Operator;
import dev.zipper.client.ProgressMeter;
import dev.zipper.column.ChainTable;
import dev.zipper.column.ColumnNames;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Dates;
import dev.zipper.row.KeyText;
import dev.zipper.spill.Spill;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.commons.lang3.function.Failable;

/** Exports one table. The chain topic is sorted on disk, where a version's last record takes the place of the others. */
public record Export(Settings settings, TableSettings table, Operator operator, Consumer<LoadProgress> progress) {
    private static final int TRIES = 3;

    /** What was written. */
    public record Result(long versions, List<Path> files) {}

    /** Writes nothing unless the chain stood still while it was read. */
    public Result to(Path dir, ExportFormat format) {
        String name =
                Splitter.on('.').splitToList(table.table().shape().target()).getLast();
        ExportFolder folder = new ExportFolder(dir, ColumnNames.avro(name), format);
        try {
            folder.prepare();
            for (int tries = 0; tries < TRIES; tries++) {
                Operator.Settled before = operator.applied();
                ChainTable chain = ChainColumns.of(before.summary().catalog(), table)
                        .orElseThrow(() -> Problem.failed(
                                "Table '%s' has no history yet, and so no columns to export. Load a snapshot first."
                                        .formatted(table.name())));
                ChainTopic topic = new ChainTopic(settings, table, chain);
                try (Spill spill = new Spill()) {
                    sort(topic, spill);
                    if (operator.applied().sameAs(before)) {
                        return write(chain, topic, spill, folder);
                    }
                }
            }
        } catch (IOException | UncheckedIOException e) {
            throw Problem.failed(
                    "Cannot write to %s (%s). Check its permissions, and that there is room."
                            .formatted(dir, Throwables.getRootCause(e)),
                    e);
        }
        throw Problem.failed("Table '%s' changed during each of %d tries. Export it when no snapshot is due."
                .formatted(table.name(), TRIES));
    }

    private void sort(ChainTopic topic, Spill spill) {
        ProgressMeter meter = new ProgressMeter(List.of(), progress);
        topic.read((key, row) -> {
            LocalDate begin = (LocalDate) requireNonNull(key.getLast());
            String businessKey = KeyText.of(key.stream()
                    .limit(key.size() - 1)
                    .map(Objects::requireNonNull)
                    .toList());
            spill.put(businessKey.getBytes(UTF_8), ChronoUnit.DAYS.between(Dates.FIRST, begin), row);
            meter.row("The chain topic");
        });
    }

    private Result write(ChainTable chain, ChainTopic topic, Spill spill, ExportFolder folder) throws IOException {
        ProgressMeter meter = new ProgressMeter(List.of(), progress);
        folder.replace(folder.data(), path -> {
            try (ChainFile file = folder.format().create(path, chain.columns())) {
                spill.forEach((_, versions) -> versions.forEach(version -> {
                    Failable.accept(file::write, topic.row(version.value()));
                    meter.row("Writing");
                }));
            }
        });
        if (folder.format() != ExportFormat.ORC) {
            return new Result(meter.rows(), List.of(folder.data()));
        }
        folder.replace(folder.script(), path -> Files.writeString(path, new HiveScript(chain, meter.rows()).text()));
        return new Result(meter.rows(), List.of(folder.data(), folder.script()));
    }
}
