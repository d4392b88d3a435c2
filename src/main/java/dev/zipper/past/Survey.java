package dev.zipper.past;

import static java.util.Map.entry;

import dev.zipper.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What tidying a history found. */
public final class Survey {
    private static final int MAX_LISTED = 1_000;

    long rows;
    long keys;
    long versions;
    long empty;
    long duplicates;
    long neighbours;
    long later;
    long deleted;
    long withTime;
    long overlaps;
    long ties;

    /** Versions that end on the day on which the next begins, and on the day before it. */
    long looksHalfOpen;

    long looksClosed;

    private final List<String> listed = new ArrayList<>();

    void overlap(Supplier<String> description) {
        if (overlaps++ < MAX_LISTED) {
            listed.add(description.get());
        }
    }

    /** The totals, a line for each kind of untidiness, and the overlaps. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>(List.of(
                "rows read: %,d".formatted(rows), "keys: %,d".formatted(keys), "versions: %,d".formatted(versions)));
        Stream.of(
                        entry("empty versions dropped", empty),
                        entry("duplicates merged", duplicates),
                        entry("equal neighbours merged", neighbours),
                        entry("rows left out, since they begin after --through", later),
                        entry("rows that mark their key as deleted", deleted),
                        entry("rows whose begin has a time of day, of which only the date counts", withTime),
                        entry("overlaps", overlaps))
                .filter(count -> count.getValue() > 0)
                .forEach(count -> lines.add("%s: %,d".formatted(count.getKey(), count.getValue())));
        listed.forEach(overlap -> lines.add("  " + overlap));
        if (overlaps > MAX_LISTED) {
            lines.add("  and %,d more".formatted(overlaps - MAX_LISTED));
        }
        return lines;
    }

    /** Nothing else that it says means much if this throws. */
    void requireInterval(PastOptions options) {
        long against = options.closed() ? looksHalfOpen : looksClosed;
        long along = options.closed() ? looksClosed : looksHalfOpen;
        if (!options.intervalGiven() && against > along) {
            throw Problem.badInput(
                    "Expected %s intervals, as the table has, and the source's look %s: of its versions, %,d end on the day on which the next begins, and %,d on the day before. Say which they are with --interval %2$s or --interval %1$s."
                            .formatted(
                                    options.closed() ? "closed" : "half-open",
                                    options.closed() ? "half-open" : "closed",
                                    looksHalfOpen,
                                    looksClosed));
        }
    }

    /** Throws unless the history can be adopted. */
    void requireSound(PastOptions options) {
        if (versions == 0) {
            throw Problem.badInput(
                    "Expected versions that begin on or before %s, and found none. Check the query and --through."
                            .formatted(options.through()));
        }
        if (ties > 0) {
            throw Problem.badInput(
                    "In %,d of the overlaps, different rows have the same begin and end, so neither is the later. Choose between them in the query, or with the table's 'latest-by'. Nothing was imported."
                            .formatted(ties));
        }
        if (overlaps > 0 && !options.laterWins()) {
            throw Problem.badInput(
                    "Versions of one key overlap, as listed. Correct the source, or give --overlaps later-wins. Nothing was imported.");
        }
    }
}
