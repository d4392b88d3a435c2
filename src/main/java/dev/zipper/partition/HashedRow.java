package dev.zipper.partition;

import com.dynatrace.hash4j.hashing.HashValue128;
import dev.zipper.bytes.ByteWriter;
import dev.zipper.row.Layout;
import dev.zipper.row.Row;
import org.jspecify.annotations.Nullable;

/** Where a row's bytes are, and all that the index asks of them: the hash of its key, and its fingerprint. */
record HashedRow(
        Layout layout, byte[] bytes, int from, int to, long keyHigh, long keyLow, long printHigh, long printLow) {
    /** Hashes row after row, on one thread. */
    static final class Hasher {
        private final ByteWriter scratch = new ByteWriter();
        private @Nullable Row view;

        /** A view that is valid until the next call. */
        Row view(Layout layout, byte[] bytes, int from, int to) {
            if (view == null) {
                view = new Row(layout, bytes, from, to);
            } else {
                view.wrap(layout, bytes, from, to);
            }
            return view;
        }

        /**
         * The hashes are 0 if the schema lacks the key.
         *
         * @throws Malformed if the row is damaged, or its key unusable
         */
        HashedRow hash(Layout layout, byte[] bytes, int from, int to) {
            if (!layout.hasKey()) {
                return new HashedRow(layout, bytes, from, to, 0, 0, 0, 0);
            }
            Row row = view(layout, bytes, from, to);
            HashValue128 key = row.keyHash(scratch);
            HashValue128 print = row.fingerprint(scratch);
            return new HashedRow(
                    layout,
                    bytes,
                    from,
                    to,
                    key.getMostSignificantBits(),
                    key.getLeastSignificantBits(),
                    print.getMostSignificantBits(),
                    print.getLeastSignificantBits());
        }
    }
}
