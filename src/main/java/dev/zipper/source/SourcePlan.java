package dev.zipper.source;

import dev.zipper.config.TableSettings;
import dev.zipper.problem.Problem;
import java.time.LocalDate;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a source's rows become a table's.
 *
 * @param columns the content's, and then those of the folders
 * @param folders the values of the columns that partition folders give
 * @param date of all the rows, or null if each has its own
 */
record SourcePlan(
        String name,
        Content content,
        TableSettings table,
        SourceColumns columns,
        Map<String, String> folders,
        FileSchema schema,
        @Nullable LocalDate date) {
    /** The file is null for a query. */
    static SourcePlan of(
            String name, Content content, @Nullable SourceFile file, TableSettings table, @Nullable LocalDate given) {
        String dateColumn = table.table().roles().dateColumn();
        Map<String, String> folders = file == null ? Map.of() : Partitions.of(file, content.columns(), table);
        SourceColumns columns = content.columns().plus(folders.keySet());
        boolean dated =
                file == null ? given != null : dateColumn != null && PathDate.hasPartition(file.path(), dateColumn);
        FileSchema schema = FileSchema.of(columns, table, dated);
        boolean datedByRow = schema.cell(dateColumn) != FileSchema.ABSENT && content.hasRows();
        LocalDate date = given != null || datedByRow || file == null ? given : PathDate.of(file.path(), dateColumn);
        if (date == null && !datedByRow) {
            throw Problem.badInput("%s has no date, in a row's 'date-column'%s. Give one with --date."
                    .formatted(name, file == null ? "" : " or in its path (as in account-2016-11-02.csv)"));
        }
        return new SourcePlan(name, content, table, columns, folders, schema, date);
    }
}
