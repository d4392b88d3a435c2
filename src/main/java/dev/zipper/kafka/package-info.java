/** Kafka's clients, set up from the configuration, with their failures turned into problems; and reading topics whole. */
package dev.zipper.kafka;
