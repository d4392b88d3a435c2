package dev.zipper.export;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.zipper.column.ChainColumn;
import dev.zipper.column.ChainTable;
import dev.zipper.column.ColumnNames;
import dev.zipper.column.ColumnType;
import java.util.Set;

/** The HiveQL that makes a transactional table hold what an ORC file does. */
record HiveScript(ChainTable chain, long versions) {
    private static final long VERSIONS_A_BUCKET = 10_000_000;

    /** The types that a column can have been widened to. Hive would cast to the narrower one without a word. */
    private static final Set<ColumnType.Kind> WIDER =
            Set.of(ColumnType.Kind.LONG, ColumnType.Kind.DOUBLE, ColumnType.Kind.DECIMAL);

    String text() {
        String table = table("");
        String widening = chain.columns().stream()
                .filter(column -> WIDER.contains(column.type().kind()))
                .map(column -> "ALTER TABLE %s CHANGE COLUMN %s %s;\n"
                        .formatted(table, quoted(column.name()), definition(column)))
                .collect(joining());
        return """
            -- Creates %1$s if it is missing, and replaces all its rows with those of the ORC file.
            -- Copy this folder to where Hive can read it, and run:  beeline --hivevar dir=FOLDER -f THIS_FILE
            -- If the chain has gained a column since the table was made, drop the table first.
            DROP TABLE IF EXISTS %2$s;
            CREATE EXTERNAL TABLE %2$s (
            %3$s
            ) STORED AS ORC LOCATION '${hivevar:dir}';
            SELECT assert_true(count(*) = %4$d) FROM %2$s;
            CREATE TABLE IF NOT EXISTS %1$s (
            %3$s
            ) CLUSTERED BY (%5$s) INTO %6$d BUCKETS STORED AS ORC
            TBLPROPERTIES ('transactional' = 'true', 'orc.proleptic.gregorian' = 'true');
            %7$sINSERT OVERWRITE TABLE %1$s SELECT * FROM %2$s;
            DROP TABLE %2$s;
            """.formatted(
                        table,
                        table("_zipper_file"),
                        chain.columns().stream()
                                .map(column -> "  " + definition(column))
                                .collect(joining(",\n")),
                        versions,
                        chain.primaryKey().stream()
                                .limit(chain.primaryKey().size() - 1)
                                .map(column -> quoted(column.name()))
                                .collect(joining(", ")),
                        1 + versions / VERSIONS_A_BUCKET,
                        widening);
    }

    private String table(String suffix) {
        return Splitter.on('.')
                .splitToStream(chain.shape().target() + suffix)
                .map(HiveScript::quoted)
                .collect(joining("."));
    }

    private static String definition(ChainColumn column) {
        return quoted(column.name()) + " " + OrcChain.type(column.type());
    }

    private static String quoted(String name) {
        return '`' + ColumnNames.avro(name) + '`';
    }
}
