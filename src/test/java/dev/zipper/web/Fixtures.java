package dev.zipper.web;

import dev.zipper.client.TableStatus;
import dev.zipper.protocol.HoldReason;
import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.SnapshotKind;
import dev.zipper.protocol.SnapshotState;
import dev.zipper.protocol.Summary;
import dev.zipper.sink.SinkStatus;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Made-up tables, on the day {@link #CLOCK} shows. */
final class Fixtures {
    static final Clock CLOCK = Clock.fixed(Instant.parse("2026-06-18T09:30:00Z"), ZoneOffset.UTC);
    static final LocalDate YESTERDAY = LocalDate.parse("2026-06-17");
    static final SinkStatus RUNNING = new SinkStatus(SinkStatus.State.RUNNING, null, 0);

    private Fixtures() {}

    static Site site(Supplier<List<TableStatus>> tables) {
        return new Site(() -> true, () -> false, tables, new Metrics(CLOCK), CLOCK);
    }

    /** Loaded on so many days before yesterday, but for those that many days ago. */
    static List<LedgerEntry> days(String table, int days, Integer... skipped) {
        Random random = new Random(table.hashCode());
        return IntStream.iterate(days, ago -> ago > 0, ago -> ago - 1)
                .filter(ago -> !List.of(skipped).contains(ago))
                .mapToObj(ago -> entry(table, YESTERDAY.minusDays(ago), SnapshotState.LOADED, null, 1_000_000, (long)
                        (3_000 * Math.exp(random.nextGaussian() / 2))))
                .toList();
    }

    static LedgerEntry entry(String table, LocalDate date, SnapshotState state, String detail, long rows, long opened) {
        Instant began = CLOCK.instant().minusSeconds(600);
        return new LedgerEntry(
                table,
                date.toEpochDay(),
                date,
                "try-1",
                SnapshotKind.FULL,
                state,
                detail == null ? null : HoldReason.MASS_DELETE,
                detail,
                rows,
                opened,
                detail == null ? opened * 3 / 4 : 413_700,
                1L,
                null,
                began,
                began);
    }

    static TableStatus table(String name, SinkStatus sink, List<LedgerEntry> days, LedgerEntry... more) {
        return new TableStatus(
                name, Stream.concat(days.stream(), Stream.of(more)).toList(), Summary.NONE, true, true, sink, null);
    }

    static TableStatus held(String key) {
        return table(
                "customer",
                RUNNING,
                days("customer", 400, 9, 10, 45),
                entry(
                        "customer",
                        YESTERDAY,
                        SnapshotState.HELD,
                        "Expected at most 25% of the keys to go, and found 412,000 of 1,000,000 missing, such as '"
                                + key
                                + "'. If that is right, `zipper approve customer --date 2026-06-17 --run try-1` accepts it.",
                        588_000,
                        1_700));
    }
}
