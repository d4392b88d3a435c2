package dev.zipper.row;

import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * The value of an Avro record or map, with its members in the order of their names.
 *
 * @param isRecord true for a record, in which a NULL member means the same as none
 */
record Struct(SortedMap<String, @Nullable Object> members, boolean isRecord) {}
