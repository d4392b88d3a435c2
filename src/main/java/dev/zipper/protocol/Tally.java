package dev.zipper.protocol;

import dev.zipper.column.Column;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a count found, in one partition or in all.
 *
 * @param records every record, repeats and rejects included
 * @param keys the distinct keys
 * @param repeated keys that came more than once; the count is of the extra records
 * @param schemas the columns of each schema that its rows came in
 * @param stale whether rows were read under settings that gave their columns other roles
 * @param guessed whether {@code opened} and {@code closed} rest on a guess; no other figure can
 * @param before of the keys that the chain shows on the day before, those that it would leave without a version
 * @param on the same, of the keys that the chain shows on its date
 * @param next of the keys on the day before the next full date, those that would newly be without a version on that date
 */
public record Tally(
        long records,
        long keys,
        Finding rejects,
        Finding repeated,
        Finding conflicts,
        List<List<Column>> schemas,
        boolean stale,
        long opened,
        long closed,
        boolean guessed,
        Share before,
        Share on,
        Share next) {

    public static final Tally NONE = new Tally(
            0,
            0,
            Finding.NONE,
            Finding.NONE,
            Finding.NONE,
            List.of(),
            false,
            0,
            0,
            false,
            Share.NONE,
            Share.NONE,
            Share.NONE);

    /** Some keys out of a whole. */
    public record Share(Finding part, long whole) {
        public static final Share NONE = new Share(Finding.NONE, 0);

        Share plus(Share other) {
            return new Share(part.plus(other.part), whole + other.whole);
        }
    }

    public Tally plus(Tally other) {
        return new Tally(
                records + other.records,
                keys + other.keys,
                rejects.plus(other.rejects),
                repeated.plus(other.repeated),
                conflicts.plus(other.conflicts),
                Stream.concat(schemas.stream(), other.schemas.stream())
                        .distinct()
                        .toList(),
                stale || other.stale,
                opened + other.opened,
                closed + other.closed,
                guessed || other.guessed,
                before.plus(other.before),
                on.plus(other.on),
                next.plus(other.next));
    }
}
