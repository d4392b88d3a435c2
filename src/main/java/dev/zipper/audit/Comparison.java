package dev.zipper.audit;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Joiner;
import dev.zipper.column.ChainTable;
import dev.zipper.history.Version;
import dev.zipper.protocol.Dates;
import dev.zipper.protocol.Finding;
import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.Table;
import dev.zipper.spill.Spill;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The digests of the chain topic and of the warehouse table, sorted together on disk by key and begin date. A place is
 * the begin date, and then 0 for the chain's version or the number of the warehouse's row.
 */
final class Comparison implements AutoCloseable {
    private static final int NUMBER_BITS = 40;
    private static final long FIRST_DAY = Dates.FIRST.toEpochDay();

    private final Spill spill = new Spill();

    private final Digests digests;
    private final Map<Damage, Finding> damage = new EnumMap<>(Damage.class);
    private final Holdings holdings = new Holdings();
    private long inWarehouse;
    private long inChain;

    Comparison(ChainTable chain) {

        digests = new Digests(chain);
    }

    void addFromChain(List<@Nullable Object> key, @Nullable List<@Nullable Object> row) {
        spill.put(
                digests.group(Digests.texts(key)),
                place((LocalDate) requireNonNull(key.getLast()), 0),
                row == null ? null : digests.digest(Digests.texts(row)));
    }

    void addFromWarehouse(List<@Nullable String> row) {
        List<@Nullable String> key = digests.keyOf(row);
        LocalDate begin = Dates.iso(String.valueOf(key.getLast()));
        inWarehouse++;
        if (begin == null) {
            note(Damage.EXTRA, key::toString);
        } else {
            spill.put(digests.group(key), place(begin, inWarehouse), digests.digest(row));
        }
    }

    /** Compares, once. The consumer takes the primary key of each version that differs. */
    Verdict compare(Table table, List<LedgerEntry> ledger, Consumer<List<@Nullable String>> differing) {
        spill.forEach((group, values) -> {
            compareRows(group, values, differing);
            checkIntervals(group, values);
        });
        long dates = holdings.check(table, ledger, miscount -> note(Damage.MISCOUNT, () -> miscount));
        return new Verdict(inWarehouse, inChain, dates, damage);
    }

    private void compareRows(byte[] group, List<Spill.Placed> values, Consumer<List<@Nullable String>> differing) {
        for (int from = 0, to = 0; from < values.size(); from = to) {
            Spill.Placed first = values.get(from);
            while (to < values.size() && begin(values.get(to)) == begin(first)) {
                to++;
            }
            inChain += isChains(first) ? 1 : 0;
            Damage found = !isChains(first) || to - from > 2
                    ? Damage.EXTRA
                    : to - from == 1
                            ? Damage.MISSING
                            : Arrays.equals(first.value(), values.get(from + 1).value()) ? null : Damage.ALTERED;
            if (found != null) {
                note(found, () -> describe(group, first));
                List<@Nullable String> key = Digests.parts(group);
                key.add(LocalDate.ofEpochDay(begin(first)).toString());
                differing.accept(key);
            }
        }
    }

    /** Of the warehouse's rows alone. */
    private void checkIntervals(byte[] group, List<Spill.Placed> values) {
        long reach = Long.MIN_VALUE;
        int open = 0;
        for (Spill.Placed row : values) {
            if (!isChains(row)) {
                long until = Digests.until(row.value());
                if (begin(row) < reach) {
                    note(Damage.OVERLAP, () -> describe(group, row));
                }
                if (until == Version.OPEN && ++open == 2) {
                    note(Damage.TWO_OPEN, () -> describe(group, row));
                }
                reach = Math.max(reach, until);
                holdings.add(begin(row), until);
            }
        }
    }

    private void note(Damage kind, Supplier<String> sample) {
        damage.put(kind, damage.getOrDefault(kind, Finding.NONE).plusOne(sample));
    }

    private static String describe(byte[] group, Spill.Placed row) {
        return "'%s' from %s"
                .formatted(
                        Joiner.on('|').useForNull("NULL").join(Digests.parts(group)), LocalDate.ofEpochDay(begin(row)));
    }

    private static long place(LocalDate begin, long number) {
        return (begin.toEpochDay() - FIRST_DAY) << NUMBER_BITS | number;
    }

    private static long begin(Spill.Placed row) {
        return (row.place() >>> NUMBER_BITS) + FIRST_DAY;
    }

    private static boolean isChains(Spill.Placed row) {
        return Long.numberOfTrailingZeros(row.place()) >= NUMBER_BITS;
    }

    @Override
    public void close() {
        spill.close();
    }
}
