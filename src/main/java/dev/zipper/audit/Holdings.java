package dev.zipper.audit;

import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.SnapshotKind;
import dev.zipper.protocol.Table;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** How many versions hold on each date. This shows a loss that the chain topic and the warehouse have both had. */
final class Holdings {
    private final NavigableMap<Long, Long> changes = new TreeMap<>();

    void add(long begin, long until) {
        if (begin < until) {
            changes.merge(begin, 1L, Long::sum);
            changes.merge(until, -1L, Long::sum);
        }
    }

    /**
     * On the date of a full snapshot with nothing laid over it, as many versions hold as it had keys: more under {@code
     * missing: keep}, and fewer with a {@code deleted-column}.
     *
     * @return how many dates were checked
     */
    long check(Table table, List<LedgerEntry> ledger, Consumer<String> miscounts) {
        Map<LocalDate, List<LedgerEntry>> accepted = ledger.stream()
                .filter(entry -> entry.state().accepted())
                .collect(Collectors.groupingBy(LedgerEntry::date, TreeMap::new, Collectors.toList()));
        long checked = 0;
        long holding = 0;
        long summed = Long.MIN_VALUE;
        for (List<LedgerEntry> snapshots : accepted.values()) {
            LedgerEntry only = snapshots.getFirst();
            long day = only.date().toEpochDay();
            holding += changes.subMap(summed, false, day, true).values().stream()
                    .mapToLong(Long::longValue)
                    .sum();
            summed = day;
            if (snapshots.size() == 1 && only.kind() == SnapshotKind.FULL) {
                checked++;
                if ((holding > only.rows() && !table.rules().keepMissing())
                        || (holding < only.rows() && table.roles().deletedColumn() == null)) {
                    miscounts.accept(
                            "%s shows %,d, and its snapshot had %,d".formatted(only.date(), holding, only.rows()));
                }
            }
        }
        return checked;
    }
}
