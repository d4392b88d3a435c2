package dev.zipper.bench;

import com.google.common.base.CaseFormat;

/** What can be timed. */
enum Contestant {
    STEADY,
    UNALIGNED,
    NEW_SCHEMA,
    FIRST_LOAD,
    LOAD_CSV,
    LOAD_GZIP,
    LOAD_PARQUET,
    LOAD_ORC,
    LOAD_AVRO,
    LOAD_JDBC,
    VERIFY,
    EXPORT_ORC,
    EXPORT_PARQUET,
    EXPORT_CSV,
    SINK_POSTGRES,
    SINK_MARIADB,
    IMPORT,
    TEXTBOOK,
    TEXTBOOK_FIRST_LOAD,
    EMPTY_STREAMS,
    CONSUMER,
    POSTGRES,
    DUCKDB_CSV,
    DUCKDB_PARQUET;

    boolean isZipper() {
        return compareTo(IMPORT) <= 0;
    }

    boolean isLoad() {
        return compareTo(LOAD_CSV) >= 0 && compareTo(LOAD_JDBC) <= 0;
    }

    boolean isExport() {
        return name().startsWith("EXPORT_");
    }

    /** Whether it runs only with {@code --all}, or when it is named. */
    boolean isExtra() {
        return isZipper() && compareTo(LOAD_CSV) > 0;
    }

    boolean needsWarehouse() {
        return !isZipper() || compareTo(LOAD_JDBC) >= 0;
    }

    @Override
    public String toString() {
        return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_HYPHEN, name());
    }
}
