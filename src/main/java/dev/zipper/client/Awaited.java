package dev.zipper.client;

import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.protocol.LedgerEntry;
import java.time.LocalDate;
import java.util.Optional;

/** When a snapshot's wait is over, and what to say until then. */
final class Awaited {
    private Awaited() {}

    /** Whether it is held, ended, or as far as an accepted snapshot goes. */
    static boolean settled(LedgerEntry entry, Settings settings) {
        return switch (entry.state()) {
            case RECEIVING, APPLYING -> false;
            case APPLIED -> settings.warehouse() == null;
            case HELD, LOADED, REPLACED, DISCARDED, RETRACTED -> true;
        };
    }

    static String snapshot(TableSettings table, LocalDate date, Optional<LedgerEntry> entry) {
        return table.name() + " " + date
                + entry.map(known -> ", which is " + known.label()).orElse("");
    }
}
