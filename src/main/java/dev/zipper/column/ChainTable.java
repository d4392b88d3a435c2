package dev.zipper.column;

import java.util.List;

/**
 * What the warehouse table must look like.
 *
 * @param columns the table's own columns in the order they first came, then those that Zipper adds
 * @param primaryKey the business key's columns in the order of the {@code key} setting, then the begin column
 */
public record ChainTable(ChainShape shape, List<ChainColumn> columns, List<ChainColumn> primaryKey) {}
