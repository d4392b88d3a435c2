package dev.zipper.warehouse;

import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which of a chain's versions to read.
 *
 * @param key values of the first key columns, in the order of the {@code key} setting, as reading gives them
 * @param asOf only the versions that held on this date
 * @param current only the open versions
 */
public record ChainFilter(List<String> key, @Nullable LocalDate asOf, boolean current) {
    public static final ChainFilter ALL = new ChainFilter(List.of(), null, false);
    public static final ChainFilter CURRENT = new ChainFilter(List.of(), null, true);

    public static ChainFilter on(LocalDate date) {
        return new ChainFilter(List.of(), date, false);
    }
}
