package dev.zipper.source;

import dev.zipper.column.ColumnNames;
import dev.zipper.column.Roles;
import dev.zipper.problem.Problem;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The date in a file's path. Partition folders come first, since the files in them are often named for the time at
 * which they were written; then the file's name, and then its folders from the nearest outwards.
 */
final class PathDate {
    private static final Pattern SEPARATED =
            Pattern.compile("(?<!\\d)((?:19|2\\d)\\d\\d)[-_.年](\\d\\d?)[-_.月](\\d\\d?)(?!\\d)");
    private static final Pattern COMPACT =
            Pattern.compile("(?<!\\d)((?:19|2\\d)\\d\\d)([01]\\d)([0-3]\\d)(?:\\d{4}|\\d{6})?(?!\\d)");
    private static final Pattern FOLDERS =
            Pattern.compile("(?i)(?:^|/)(?:year=)?((?:19|2\\d)\\d\\d)/(?:month=)?(\\d\\d?)/(?:day=)?(\\d\\d?)(?=/|$)");

    private PathDate() {}

    /** Null if the path has none. Of several partition folders, the date column's counts. */
    static @Nullable LocalDate of(Path path, @Nullable String dateColumn) {
        List<String> names = names(path);
        List<String> folders = folders(path);
        boolean named = dateColumn != null && hasPartition(path, dateColumn);
        List<String> partitions = folders.stream()
                .filter(name -> named ? isPartition(name, dateColumn) : name.contains("="))
                .toList();
        LocalDate date = only(path, String.join("/", partitions), SEPARATED, COMPACT);
        if (date == null) {
            date = only(path, String.join("/", folders), FOLDERS);
        }
        for (String name : names.reversed()) {
            date = date == null ? only(path, name, SEPARATED, COMPACT) : date;
        }
        return date;
    }

    /** Whether the file lies in a folder {@code column=...}. */
    static boolean hasPartition(Path path, String column) {
        return names(path).stream().anyMatch(name -> isPartition(name, column));
    }

    static boolean isIn(String name) {
        return SEPARATED.matcher(name).find() || COMPACT.matcher(name).find();
    }

    static List<String> folders(Path path) {
        List<String> names = names(path);
        return names.subList(0, names.size() - 1);
    }

    private static boolean isPartition(String folder, @Nullable String column) {
        int equals = folder.indexOf('=');
        return equals > 0 && Roles.is(column, List.of(ColumnNames.fold(folder.substring(0, equals))));
    }

    private static List<String> names(Path path) {
        List<String> names = new ArrayList<>();
        path.normalize().forEach(name -> names.add(name.toString()));
        return names;
    }

    private static @Nullable LocalDate only(Path path, String text, Pattern... patterns) {
        List<LocalDate> dates = Stream.of(patterns)
                .flatMap(pattern -> pattern.matcher(text).results())
                .map(found -> date(path, found))
                .distinct()
                .toList();
        if (dates.size() > 1) {
            throw Problem.badInput("%s names both %s and %s. Give the snapshot's date with --date."
                    .formatted(path, dates.getFirst(), dates.get(1)));
        }
        return dates.isEmpty() ? null : dates.getFirst();
    }

    private static LocalDate date(Path path, MatchResult found) {
        try {
            return LocalDate.of(
                    Integer.parseInt(found.group(1)),
                    Integer.parseInt(found.group(2)),
                    Integer.parseInt(found.group(3)));
        } catch (DateTimeException e) {
            throw Problem.badInput("%s names '%s', which is no day in the calendar. Give the date with --date."
                    .formatted(path, found.group()));
        }
    }
}
