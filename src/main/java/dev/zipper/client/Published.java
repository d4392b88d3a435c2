package dev.zipper.client;

import dev.zipper.protocol.Run;

/**
 * A snapshot whose rows and manifest Kafka has acknowledged.
 *
 * @param controlOffset of its manifest
 */
public record Published(Run run, long controlOffset, long records) {}
