/** The side of Kafka that commands see: publishing rows and control messages, reading the ledger, and waiting. */
package dev.zipper.client;
