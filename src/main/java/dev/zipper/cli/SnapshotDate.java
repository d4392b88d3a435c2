package dev.zipper.cli;

import java.time.LocalDate;
import picocli.CommandLine.Option;

/** The option that names the snapshot which a command is about. */
final class SnapshotDate {
    @Option(
            names = "--date",
            required = true,
            paramLabel = "D",
            description = "The snapshot's date, such as 2016-11-02.")
    LocalDate date;
}
