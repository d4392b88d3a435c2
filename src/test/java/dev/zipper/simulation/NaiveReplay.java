package dev.zipper.simulation;

import com.google.common.collect.Sets;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one rule, done the slow and obvious way: keep every accepted snapshot whole, and replay them all in date order. It
 * shares no logic with the product.
 */
public final class NaiveReplay {
    /** A snapshot's rows by key. A row has its columns as text, without its NULLs, and {@code deleted} if it is so. */
    public record Accepted(LocalDate date, int manifestOrder, boolean full, Map<String, Map<String, String>> rows) {}

    /** A version; {@code until} is null while it is open. */
    public record Span(
            String key,
            Map<String, String> row,
            LocalDate begin,
            @Nullable LocalDate until) {
        boolean holds(LocalDate date) {
            return !begin.isAfter(date) && (until == null || until.isAfter(date));
        }
    }

    static final String DELETED = "deleted";

    private final Set<String> tracked;
    private final Set<String> overwritten;
    private final boolean keepMissing;

    public NaiveReplay(Set<String> tracked, Set<String> overwritten, boolean keepMissing) {
        this.tracked = tracked;
        this.overwritten = overwritten;
        this.keepMissing = keepMissing;
    }

    public List<Span> chain(Collection<Accepted> snapshots) {
        List<Span> chain = new ArrayList<>();
        Map<String, Span> open = new TreeMap<>();
        for (Accepted day : days(snapshots)) {
            for (String key : Sets.union(open.keySet(), day.rows().keySet()).immutableCopy()) {
                Map<String, String> row = day.rows().get(key);
                if (row == null && (!day.full() || keepMissing)) {
                    continue;
                }
                Span span = open.remove(key);
                boolean present = row != null && !row.containsKey(DELETED);
                if (span != null && present && sameTracked(span.row(), row)) {
                    Map<String, String> updated = new TreeMap<>(span.row());
                    overwritten.forEach(column -> updated.compute(column, (name, old) -> row.get(name)));
                    open.put(key, new Span(key, updated, span.begin(), null));
                    continue;
                }
                if (span != null) {
                    chain.add(new Span(key, span.row(), span.begin(), day.date()));
                }
                if (present) {
                    open.put(key, new Span(key, row, day.date(), null));
                }
            }
        }
        chain.addAll(open.values());
        return chain;
    }

    boolean sameTracked(Map<String, String> left, Map<String, String> right) {
        return tracked.stream().allMatch(column -> Objects.equals(left.get(column), right.get(column)));
    }

    /** One snapshot for each date: a later full one replaces, and a later delta is laid over. */
    private static Collection<Accepted> days(Collection<Accepted> snapshots) {
        Map<LocalDate, Accepted> days = new TreeMap<>();
        snapshots.stream()
                .sorted(Comparator.comparingInt(Accepted::manifestOrder))
                .forEach(next -> days.merge(next.date(), next, (earlier, later) -> {
                    Map<String, Map<String, String>> rows = new TreeMap<>(later.full() ? Map.of() : earlier.rows());
                    rows.putAll(later.rows());
                    return new Accepted(later.date(), later.manifestOrder(), earlier.full() || later.full(), rows);
                }));
        return days.values();
    }

    /** Whether adding a snapshot to the accepted ones is a mass delete. */
    boolean isMassDelete(Collection<Accepted> accepted, Accepted added, double maxMissing) {
        List<Span> before = chain(accepted);
        List<Span> after =
                chain(Stream.concat(accepted.stream(), Stream.of(added)).toList());
        LocalDate date = added.date();
        Set<String> left = shown(after, date);
        Predicate<String> spokenOf = key -> added.full() || added.rows().containsKey(key);
        Optional<LocalDate> next = accepted.stream()
                .filter(other -> other.full() && other.date().isAfter(date))
                .map(Accepted::date)
                .min(Comparator.naturalOrder());
        return (added.full() && added.rows().isEmpty())
                || Stream.of(shown(before, date.minusDays(1)), shown(before, date))
                        .anyMatch(keys ->
                                isMass(Sets.filter(Sets.difference(keys, left), spokenOf::test), keys, maxMissing))
                || next.filter(day -> isMass(
                                Sets.difference(ending(after, day), ending(before, day)),
                                shown(after, day.minusDays(1)),
                                maxMissing))
                        .isPresent();
    }

    private static Set<String> ending(List<Span> chain, LocalDate date) {
        return Sets.difference(shown(chain, date.minusDays(1)), shown(chain, date));
    }

    private static boolean isMass(Set<String> lost, Set<String> all, double maxMissing) {
        return lost.size() > maxMissing * all.size() && (lost.size() >= 100 || lost.size() == all.size());
    }

    private static Set<String> shown(List<Span> chain, LocalDate date) {
        return chain.stream().filter(span -> span.holds(date)).map(Span::key).collect(Collectors.toSet());
    }
}
