package dev.zipper.row;

import dev.zipper.bytes.Malformed;
import java.util.Locale;
import java.util.Set;

/** Reads the {@code deleted-column}. */
public final class DeletedFlag {
    private static final Set<String> DELETED = Set.of("true", "t", "yes", "y", "1");
    private static final Set<String> PRESENT = Set.of("false", "f", "no", "n", "0");

    private DeletedFlag() {}

    /**
     * Whether the row marks its key as deleted.
     *
     * @throws Malformed if the flag says neither
     */
    public static boolean of(Row row) {
        int field = row.layout().deletedField;
        Object value = row.value(field);
        if (value == null) {
            return false;
        }
        boolean finite = value instanceof Number number && Double.isFinite(number.doubleValue());
        String text =
                KeyText.part(finite ? Values.exact((Number) value) : value).toLowerCase(Locale.ROOT);
        if (!DELETED.contains(text) && !PRESENT.contains(text)) {
            throw row.inColumn(
                    field, new Malformed("the deleted flag is none of true, t, yes, y, 1, their opposites and NULL"));
        }
        return DELETED.contains(text);
    }
}
