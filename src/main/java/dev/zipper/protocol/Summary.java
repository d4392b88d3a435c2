package dev.zipper.protocol;

import dev.zipper.column.Catalog;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a table's processor has come: the one record of its summary topic. {@link Json} gives its bytes. It commits
 * with the ledger entries that it speaks of.
 *
 * @param handled every control message before this offset has had its verdict, and a reset is complete
 * @param changes how many applications and retractions have begun
 * @param applied how many of those the chain topic has whole
 * @param loaded how many the warehouse has whole; without a warehouse, how many the chain topic has
 * @param stopped why the table does nothing until its settings are restored or it is reset
 * @param trouble what the processor cannot get done at present and keeps trying, such as a warehouse that is down
 * @param refusals the latest control messages that could not be carried out, oldest first
 * @param catalog the columns of the accepted snapshots
 */
public record Summary(
        long handled,
        long changes,
        long applied,
        long loaded,
        @Nullable String stopped,
        @Nullable String trouble,
        List<Refusal> refusals,
        Catalog catalog) {

    /** That of a table which has never run. */
    public static final Summary NONE = new Summary(0, 0, 0, 0, null, null, List.of(), Catalog.EMPTY);

    /** Why the control message at an offset changed nothing. */
    public record Refusal(long offset, String reason) {}
}
