/** The Kafka Streams topology of a table: thin wiring around its partitions and its coordinator. */
package dev.zipper.stream;
