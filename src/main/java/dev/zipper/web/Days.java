package dev.zipper.web;

import dev.zipper.client.TableStatus;
import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.SnapshotState;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** A table's days, for its calendar and its chart. */
final class Days {
    /** Of a date's snapshots, the one whose state comes last here gives the day its colour. */
    private static final List<SnapshotState> PROMINENCE = List.of(
            SnapshotState.REPLACED,
            SnapshotState.DISCARDED,
            SnapshotState.RETRACTED,
            SnapshotState.LOADED,
            SnapshotState.RECEIVING,
            SnapshotState.APPLIED,
            SnapshotState.APPLYING,
            SnapshotState.HELD);

    private static final int BAR_HEIGHT = 100;

    /** The heights of its bars are in proportion to the square root, so that a first load does not flatten the rest. */
    record Day(int index, String colour, String hint, int opened, int closed) {}

    /** Whole weeks from Monday, and the most versions that one of their days opened or closed. */
    record Stretch(LocalDate first, LocalDate last, int weeks, int length, List<Day> days, long missing, long peak) {}

    private final TableStatus table;
    private final LocalDate today;
    private final NavigableMap<LocalDate, List<LedgerEntry>> byDate;

    Days(TableStatus table, LocalDate today) {
        this.table = table;
        this.today = today;
        byDate = table.ledger().stream()
                .collect(Collectors.groupingBy(LedgerEntry::date, TreeMap::new, Collectors.toList()));
    }

    /** Up to today, or to the last snapshot of a table that has had none for that long. */
    Stretch lastWeeks(int weeks) {
        LocalDate latest = Objects.requireNonNullElse(byDate.floorKey(today.plusDays(2)), today);
        LocalDate last = latest.isBefore(today) && latest.isAfter(today.minusWeeks(weeks - 1)) ? today : latest;
        return stretch(last.with(DayOfWeek.MONDAY).minusWeeks(weeks - 1), last);
    }

    /** Each year that has a snapshot, the latest first. */
    List<Stretch> years() {
        return byDate.descendingKeySet().stream()
                .map(LocalDate::getYear)
                .distinct()
                .map(year -> stretch(LocalDate.of(year, 1, 1), LocalDate.of(year, 12, 31)))
                .toList();
    }

    private Stretch stretch(LocalDate first, LocalDate last) {
        LocalDate monday = first.with(DayOfWeek.MONDAY);
        long peak = byDate.subMap(first, true, last, true).keySet().stream()
                .mapToLong(date -> Math.max(sum(date, LedgerEntry::opened), sum(date, LedgerEntry::closed)))
                .max()
                .orElse(0);
        List<Day> days = new ArrayList<>();
        monday.datesUntil(last.plusDays(1))
                .forEach(date -> days.add(
                        date.isBefore(first)
                                ? new Day(days.size(), "outside", "", 0, 0)
                                : day(days.size(), date, peak)));
        return new Stretch(
                first,
                last,
                Math.ceilDiv(days.size(), 7),
                days.size(),
                days,
                days.stream().filter(day -> day.colour().equals("missing")).count(),
                peak);
    }

    /** Yesterday's snapshot is usually made today, so it is not missing yet. */
    private Day day(int index, LocalDate date, long peak) {
        LedgerEntry shown = byDate.getOrDefault(date, List.of()).stream()
                .max(Comparator.comparingInt(entry -> PROMINENCE.indexOf(entry.state())))
                .orElse(null);
        if (shown == null) {
            boolean missing = byDate.lowerKey(date) != null && date.isBefore(today.minusDays(1));
            return new Day(index, missing ? "missing" : "empty", date + (missing ? " missing" : ""), 0, 0);
        }
        long opened = sum(date, LedgerEntry::opened);
        long closed = sum(date, LedgerEntry::closed);
        String colour = shown.state().ended()
                ? "ended"
                : table.finished(shown) ? "loaded" : shown.state() == SnapshotState.HELD ? "held" : "running";
        return new Day(
                index,
                colour,
                "%s %s: %,d opened, %,d closed".formatted(date, shown.label(), opened, closed),
                height(opened, peak),
                height(closed, peak));
    }

    private long sum(LocalDate date, ToLongFunction<LedgerEntry> count) {
        return byDate.getOrDefault(date, List.of()).stream()
                .filter(entry -> entry.state().accepted())
                .mapToLong(count)
                .sum();
    }

    private static int height(long count, long peak) {
        return count == 0 ? 0 : (int) Math.ceil(BAR_HEIGHT * Math.sqrt((double) count / peak));
    }
}
