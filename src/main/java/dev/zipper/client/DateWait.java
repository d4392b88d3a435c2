package dev.zipper.client;

import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.protocol.HoldReason;
import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.SnapshotState;
import java.time.LocalDate;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Follows a date's latest manifest, whoever wrote it, and awaits one if there is none. No service has to be up while
 * there is none, nor when the outcome is known already.
 */
public final class DateWait implements AutoCloseable {
    private final Settings settings;
    private final TableSettings table;
    private final LocalDate date;
    private final @Nullable String run;
    private final DateMessages messages;
    private final Watch watch;
    private final Ledger ledger;

    /** A run that is null stands for any. */
    public DateWait(Settings settings, TableSettings table, LocalDate date, @Nullable String run, Patience patience) {
        this.settings = settings;
        this.table = table;
        this.date = date;
        this.run = run;
        this.messages = new DateMessages(date, run);
        this.watch = new Watch(settings, table, patience, Map.of(table.topics().control(), messages));
        this.ledger = watch.ledger();
    }

    /** The snapshot once it is loaded, ended, or held for a reason that does not pass by itself. */
    public LedgerEntry outcome() {
        while (true) {
            watch.until(this::sealed, Needs.NOTHING, () -> "a manifest of " + table.name() + " " + date);
            long last = messages.last();
            watch.untilHandled(last, Needs.SINK, this::awaited);
            if (messages.last() == last) {
                ledger.throwIfRefused(messages.manifest());
                Optional<LedgerEntry> outcome = finalEntry();
                if (outcome.isPresent()) {
                    return outcome.get();
                }
                watch.until(
                        () -> messages.last() != last
                                || !sealed()
                                || finalEntry().isPresent(),
                        Needs.SINK,
                        this::awaited);
            }
        }
    }

    private boolean sealed() {
        return messages.manifest() >= 0 || latest().isPresent();
    }

    private Optional<LedgerEntry> latest() {
        return ledger.sealedLast(date, run)
                .filter(entry -> Objects.requireNonNullElse(entry.manifestOffset(), -1L) >= messages.manifest());
    }

    private Optional<LedgerEntry> finalEntry() {
        return latest().filter(entry -> Awaited.settled(entry, settings))
                .filter(entry -> entry.state() != SnapshotState.HELD || entry.reason() != HoldReason.SHORT);
    }

    private String awaited() {
        return Awaited.snapshot(table, date, latest());
    }

    @Override
    public void close() {
        watch.close();
    }
}
