/**
 * The services that {@code local} and {@code demo} embed: a Kafka broker, a schema registry, a Connect worker and
 * PostgreSQL. They listen on loopback only, and keep their data in one folder.
 */
package dev.zipper.local;
