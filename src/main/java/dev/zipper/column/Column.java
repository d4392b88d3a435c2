package dev.zipper.column;

import java.util.List;

/**
 * A column of a snapshot, or of the table over all its snapshots.
 *
 * @param name the spelling under which it first came
 * @param names every folded name and alias that it goes by, its own first
 */
public record Column(String name, List<String> names, ColumnType type, Role role) {}
