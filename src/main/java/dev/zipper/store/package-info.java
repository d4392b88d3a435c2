/** The ordered key-value stores in which partitions and the coordinator keep their state. */
package dev.zipper.store;
