package dev.zipper.bench;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * How far the table in a folder has come, so that another run can go on with it.
 *
 * @param finished false if the last day may or may not have reached the history
 */
record KeptTable(String workload, int lastDay, List<Integer> additions, boolean finished) {
    private static final String FILE = "bench.json";

    static KeptTable read(Path dir, Workload workload) throws IOException {
        String wanted = "--rows %d --shape %s --seed %d".formatted(workload.rows, workload.shape, workload.seed);
        if (Files.exists(dir.resolve(FILE))) {
            KeptTable kept = Json.read(Files.readAllBytes(dir.resolve(FILE)), KeptTable.class);
            if (!kept.workload.equals(wanted)) {
                throw Problem.badInput("%s holds the table of %s, not of %s. Give --keep another folder."
                        .formatted(dir, kept.workload, wanted));
            }
            return kept;
        }
        try (Stream<Path> files = Files.list(Files.createDirectories(dir))) {
            if (files.findAny().isPresent()) {
                throw Problem.badInput(
                        "%s is not empty, and holds no table of this benchmark. Give --keep another folder."
                                .formatted(dir));
            }
        }
        return new KeptTable(wanted, Workload.BEFORE, List.of(), true).write(dir);
    }

    /** Notes that the day so many after the last has begun. */
    KeptTable begin(Path dir, int days, boolean addsColumn) throws IOException {
        int day = lastDay + days;
        List<Integer> added =
                addsColumn ? Stream.concat(additions.stream(), Stream.of(day)).toList() : additions;
        return new KeptTable(workload, day, added, false).write(dir);
    }

    @CanIgnoreReturnValue
    KeptTable finish(Path dir) throws IOException {
        return new KeptTable(workload, lastDay, additions, true).write(dir);
    }

    private KeptTable write(Path dir) throws IOException {
        Files.write(dir.resolve(FILE), Json.write(this));
        return this;
    }
}
