package dev.zipper.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zipper.column.ColumnNames;
import dev.zipper.column.Roles;
import dev.zipper.config.FieldNames;
import dev.zipper.config.TableSettings;
import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** The columns that Hive and Spark keep in folders' names, such as {@code region=eu}, and leave out of the files. */
final class Partitions {
    private static final String NULL = "__HIVE_DEFAULT_PARTITION__";
    private static final Set<String> DATE_PARTS = Set.of("year", "month", "day");

    private Partitions() {}

    /**
     * Each value by its column's name, empty for NULL. A folder counts if it lies below the one that was named, or if the
     * table knows its column; those that give the snapshot's date do not.
     */
    static Map<String, String> of(SourceFile file, SourceColumns columns, TableSettings table) {
        Roles roles = table.table().roles();
        FieldNames names = new FieldNames(table.schema());
        boolean hasDateFolder = roles.dateColumn() != null && PathDate.hasPartition(file.path(), roles.dateColumn());
        List<String> folders = PathDate.folders(file.path());
        Map<String, String> values = new LinkedHashMap<>();
        for (int i = 0; i < folders.size(); i++) {
            String folder = folders.get(i);
            String name = unescaped(StringUtils.substringBefore(folder, '='));
            List<String> folded = List.of(ColumnNames.fold(name));
            if (folder.indexOf('=') <= 0 || columns.has(name, names) || Roles.is(roles.dateColumn(), folded)) {
                continue;
            }
            boolean inSettings = roles.bySetting().values().stream()
                    .flatMap(List::stream)
                    .anyMatch(column -> Roles.is(column, folded));
            boolean inSchema = table.schema() != null && names.position(table.schema(), name) >= 0;
            boolean dates = !hasDateFolder && (DATE_PARTS.containsAll(folded) || PathDate.isIn(folder));
            if (inSettings || (!dates && (inSchema || i >= folders.size() - file.depth()))) {
                String value = StringUtils.substringAfter(folder, '=');
                values.put(name, value.equals(NULL) ? "" : unescaped(value));
            }
        }
        return values;
    }

    /** A percent sign that begins no escape stands for itself, as it does to Hive. */
    private static String unescaped(String text) {
        return URLDecoder.decode(text.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
    }
}
