/** Kafka's clients, set up from the configuration, with their failures turned into problems. */
package dev.zipper.kafka;
