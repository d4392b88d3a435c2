package dev.zipper.partition;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import dev.zipper.bytes.ByteWriter;
import dev.zipper.bytes.Malformed;
import dev.zipper.protocol.Dates;
import dev.zipper.protocol.Run;
import dev.zipper.registry.SchemaRef;
import dev.zipper.registry.WireFormat;
import dev.zipper.row.Layout;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** Reads envelopes, and does next to nothing for a record whose headers and prefix are those of the one before. */
final class EnvelopeReader {
    private static final byte[] ABSENT = {};
    private static final int MAX_SHOWN = 40;

    private final Function<SchemaRef, Layout> layouts;
    private final byte[] prefix = new byte[WireFormat.PREFIX_BYTES];
    private int prefixLength;
    private final ByteWriter lastHeaders = new ByteWriter();
    private byte[] date = ABSENT;
    private byte[] runName = ABSENT;
    private byte[] schema = ABSENT;
    private @Nullable Envelope last;

    /** The function throws {@link Malformed} for a schema that will never be usable. */
    EnvelopeReader(Function<SchemaRef, Layout> layouts) {
        this.layouts = layouts;
    }

    Envelope read(Headers headers, @Nullable ByteBuffer value) {
        boolean same = isFollowedByLastHeaders(value) || takeHeaders(headers.toArray());
        same &= takePrefix(schema.length == 0 ? value : null);
        if (last == null || !same) {
            // A look-up that throws must not leave the old envelope standing for the new headers.
            last = null;
            last = parse();
        }
        return last;
    }

    /**
     * In Kafka's record format the headers follow the value, and a consumer's value is a view of its record. To look
     * there costs a fraction of what {@link Header#key()} does, which takes a lock and makes a string.
     */
    @SuppressWarnings("ByteBufferBackingArray") // The offset is added.
    private boolean isFollowedByLastHeaders(@Nullable ByteBuffer value) {
        if (value == null || lastHeaders.size() <= 1) {
            return false;
        }
        int from = value.arrayOffset() + value.limit();
        int to = Math.min(from + lastHeaders.size(), value.array().length);
        return Arrays.equals(value.array(), from, to, lastHeaders.array(), 0, lastHeaders.size());
    }

    /** Keeps the headers, and says whether those that matter are the ones that it had. */
    private boolean takeHeaders(Header[] headers) {
        byte[] nextDate = ABSENT;
        byte[] nextRunName = ABSENT;
        byte[] nextSchema = ABSENT;
        lastHeaders.clear().writeLong(headers.length);
        for (Header header : headers) {
            switch (header.key()) {
                case Run.DATE_HEADER -> nextDate = valueOf(header);
                case Run.NAME_HEADER -> nextRunName = valueOf(header);
                case WireFormat.VALUE_HEADER -> nextSchema = valueOf(header);
                default -> {}
            }
            lastHeaders.writeString(header.key()).writeBytes(valueOf(header));
        }
        boolean same = Arrays.equals(date, nextDate)
                && Arrays.equals(runName, nextRunName)
                && Arrays.equals(schema, nextSchema);
        date = nextDate;
        runName = nextRunName;
        schema = nextSchema;
        return same;
    }

    private static byte[] valueOf(Header header) {
        return Objects.requireNonNullElse(header.value(), ABSENT);
    }

    /** Copies the value's first bytes, and says whether they are those that it had. */
    private boolean takePrefix(@Nullable ByteBuffer value) {
        int length = value == null ? 0 : Math.min(value.remaining(), prefix.length);
        boolean same = length == prefixLength;
        for (int i = 0; value != null && i < length; i++) {
            byte next = value.get(value.position() + i);
            same &= prefix[i] == next;
            prefix[i] = next;
        }
        prefixLength = length;
        return same;
    }

    private Envelope parse() {
        Run run = null;
        try {
            String name = new String(runName, UTF_8);
            if (name.length() > Run.MAX_NAME_LENGTH || !Utf8.isWellFormed(runName)) {
                throw new Malformed("its %s header must be UTF-8 text of at most %d characters"
                        .formatted(Run.NAME_HEADER, Run.MAX_NAME_LENGTH));
            }
            run = date.length == 0 ? null : new Run(date(), name);
            return new Envelope(layouts.apply(schemaRef()), prefixLength, run, name, null);
        } catch (Malformed e) {
            return new Envelope(null, 0, run, "", e.getMessage());
        }
    }

    private LocalDate date() {
        String text = new String(date, UTF_8);
        LocalDate parsed = Dates.iso(text);
        if (parsed == null) {
            throw new Malformed("its %s header must be a date such as 2016-11-02, and is '%s'"
                    .formatted(Run.DATE_HEADER, StringUtils.abbreviate(text, MAX_SHOWN)));
        }
        return parsed;
    }

    private SchemaRef schemaRef() {
        SchemaRef ref =
                schema.length == 0 ? WireFormat.fromPrefix(prefix, 0, prefixLength) : WireFormat.fromHeader(schema);
        if (ref == null) {
            throw new Malformed("it is not in Confluent's wire format: neither its first five bytes nor a "
                    + WireFormat.VALUE_HEADER + " header name a schema");
        }
        return ref;
    }
}
