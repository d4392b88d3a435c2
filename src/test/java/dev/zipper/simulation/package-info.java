/**
 * The whole protocol without Kafka: real partitions and a real coordinator on topics and stores in memory, under a seeded
 * schedule of delays and crashes. The same scenarios also run on the real services.
 */
package dev.zipper.simulation;
