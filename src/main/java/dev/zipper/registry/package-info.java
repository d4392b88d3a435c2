/** Confluent's wire format, and a small client for its Schema Registry API. */
package dev.zipper.registry;
