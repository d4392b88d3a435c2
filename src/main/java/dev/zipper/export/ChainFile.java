package dev.zipper.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zipper.row.Fields;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** A file that versions are written to. Its contents depend on them alone, and not on the machine's zone. */
interface ChainFile extends Closeable {
    /** Hive and Spark have no wider decimal, so one that is wider is written as text. */
    int MAX_PRECISION = 38;

    void write(List<@Nullable Object> row) throws IOException;

    /** A timestamp as an instant; a local one as if it were in UTC. */
    static Instant instant(Object timestamp) {
        return timestamp instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : (Instant) timestamp;
    }

    static byte[] bytes(Object value) {
        return value instanceof ByteBuffer buffer
                ? Utils.toArray(buffer)
                : String.valueOf(Fields.text(value)).getBytes(UTF_8);
    }
}
