package dev.zipper.bench;

import com.google.common.base.CaseFormat;

/** What can be timed. */
enum Contestant {
    STEADY,
    UNALIGNED,
    NEW_SCHEMA,
    FIRST_LOAD,
    LOAD_CSV,
    TEXTBOOK,
    TEXTBOOK_FIRST_LOAD,
    EMPTY_STREAMS,
    CONSUMER,
    POSTGRES,
    DUCKDB_CSV,
    DUCKDB_PARQUET;

    boolean isZipper() {
        return compareTo(LOAD_CSV) <= 0;
    }

    @Override
    public String toString() {
        return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_HYPHEN, name());
    }
}
