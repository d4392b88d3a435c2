package dev.zipper.column;

/**
 * A column of the chain topic and the warehouse table.
 *
 * @param name as Avro allows it, in the source's letter case
 * @param primaryKey true for the business key's columns and the begin column
 */
public record ChainColumn(String name, ColumnType type, boolean primaryKey, boolean nullable) {}
