package dev.zipper.column;

import java.time.ZoneId;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings that name columns, as the user spelt them.
 *
 * @param track null when every column without another role is tracked
 */
public record Roles(
        List<String> key,
        @Nullable List<String> track,
        List<String> ignore,
        List<String> overwrite,
        List<String> drop,
        @Nullable String dateColumn,
        @Nullable ZoneId dateZone,
        @Nullable String deletedColumn,
        @Nullable String latestBy) {

    /** The fields in which an imported row has its first day, and the day on which it no longer holds. */
    public static final String IMPORTED_BEGIN = "_zipper_begin";

    public static final String IMPORTED_UNTIL = "_zipper_until";

    /** Tracks every column but the key. */
    public static Roles keyedBy(List<String> key) {
        return new Roles(key, null, List.of(), List.of(), List.of(), null, null, null, null);
    }

    /** The role of a column that goes by these folded names. */
    public Role of(Collection<String> names) {
        if (anyOf(key, names)) {
            return Role.KEY;
        }
        if (names.contains(IMPORTED_BEGIN) || names.contains(IMPORTED_UNTIL)) {
            return Role.ORDER;
        }
        if (is(deletedColumn, names)) {
            return Role.DELETED;
        }
        if (is(dateColumn, names) || anyOf(drop, names)) {
            return is(latestBy, names) ? Role.ORDER : Role.DROPPED;
        }
        if (anyOf(overwrite, names)) {
            return Role.OVERWRITE;
        }
        if (anyOf(ignore, names) || is(latestBy, names)) {
            return Role.IGNORED;
        }
        return track == null || anyOf(track, names) ? Role.TRACKED : Role.IGNORED;
    }

    /** Each setting with the columns that it names. */
    public Map<String, List<String>> bySetting() {
        Map<String, List<String>> named = new LinkedHashMap<>();
        named.put("key", key);
        named.put("track", track == null ? List.of() : track);
        named.put("ignore", ignore);
        named.put("overwrite", overwrite);
        named.put("drop", drop);
        named.put("date-column", Stream.ofNullable(dateColumn).toList());
        named.put("deleted-column", Stream.ofNullable(deletedColumn).toList());
        named.put("latest-by", Stream.ofNullable(latestBy).toList());
        return named;
    }

    /** Whether a setting's value means the column that goes by these folded names. */
    public static boolean is(@Nullable String setting, Collection<String> names) {
        return setting != null && names.contains(ColumnNames.fold(setting));
    }

    private static boolean anyOf(List<String> setting, Collection<String> names) {
        return setting.stream().anyMatch(name -> is(name, names));
    }
}
