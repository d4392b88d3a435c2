package dev.zipper.warehouse;

/**
 * A column as the driver describes it.
 *
 * @param jdbcType one of {@link java.sql.Types}, or the driver's own
 * @param filled whether the database gives it a value when the sink gives none
 */
record StoredColumn(
        String name, int jdbcType, String typeName, int size, int digits, boolean nullable, boolean filled) {}
