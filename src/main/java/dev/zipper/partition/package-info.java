/**
 * One partition's work: match rows against the open versions, count a run, and apply it. {@link
 * dev.zipper.partition.Partition} is the way in.
 */
package dev.zipper.partition;
