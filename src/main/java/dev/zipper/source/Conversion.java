package dev.zipper.source;

import dev.zipper.bytes.ByteWriter;

/**
 * Turns text into one Avro type. An instance may keep scratch state, so it serves one thread.
 *
 * @param expected completes "Expected ..."
 */
record Conversion(String expected, Writer writer) {
    /** Writes the value that a range of characters, which is not empty, spells. */
    interface Writer {
        /** Throws {@link BadCell} unless the type holds the value exactly. */
        void write(char[] chars, int from, int to, ByteWriter out);
    }
}
