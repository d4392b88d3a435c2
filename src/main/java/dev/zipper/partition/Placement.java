package dev.zipper.partition;

/** Which of a table's partitions this is. */
public record Placement(int partition, int partitions) {}
