package dev.zipper.source;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * A row that is ready to be published, whatever it was read from.
 *
 * @param key the business key's canonical text in UTF-8; null if the row has no usable key, which is for the service to judge
 * @param value the wire format's prefix, then the row as Avro
 */
public record DatedRow(LocalDate date, byte @Nullable [] key, byte[] value) {}
