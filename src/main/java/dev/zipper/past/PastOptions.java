package dev.zipper.past;

import java.time.LocalDate;

/**
 * How a history table is to be read.
 *
 * @param closed whether its versions end on their last day, and not on the day after
 * @param intervalGiven false if {@code closed} is only the table's own setting, against which the rows are then held
 * @param through its last date
 */
public record PastOptions(
        String beginColumn,
        String endColumn,
        boolean closed,
        boolean intervalGiven,
        boolean laterWins,
        LocalDate through) {}
