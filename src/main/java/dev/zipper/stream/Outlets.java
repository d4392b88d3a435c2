package dev.zipper.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zipper.protocol.Topics;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/** Sends a processor's records to the topics. They never inherit the headers of the input. */
record Outlets(ProcessorContext<Address, byte[]> context, String processor) {
    static final String CHAIN = "chain";
    static final String INBOX = "inbox";
    static final String REPORTS = "reports";
    static final String REJECTS = "rejects";
    static final String LEDGER = "ledger";
    static final String SUMMARY = "summary";

    /** Leaves room for the headers. */
    private static final int MAX_REJECT_BYTES = Topics.MAX_MESSAGE_BYTES - 64 * 1024;

    static String sinkName(String processor, String outlet) {
        return processor + "-to-" + outlet;
    }

    void send(String outlet, int partition, byte @Nullable [] key, byte @Nullable [] value) {
        send(outlet, new Record<>(new Address(partition, key), value, context.currentSystemTimeMs()));
    }

    /** Sets a record aside as it came, with the reason and its origin in further headers. */
    void reject(ConsumerRecord<ByteBuffer, ByteBuffer> record, String reason) {
        byte[] key = Utils.toNullableArray(record.key());
        byte[] value = Utils.toNullableArray(record.value());
        long size = length(key) + length(value);
        for (Header header : record.headers()) {
            size += 3L * header.key().length() + length(header.value()) + Long.BYTES;
        }
        boolean fits = size <= MAX_REJECT_BYTES;
        Headers headers = new RecordHeaders(fits ? record.headers() : List.of())
                .add("zipper.reason", (fits ? reason : reason + " (it is too large to copy here)").getBytes(UTF_8))
                .add("zipper.topic", record.topic().getBytes(UTF_8))
                .add("zipper.partition", Integer.toString(record.partition()).getBytes(UTF_8))
                .add("zipper.offset", Long.toString(record.offset()).getBytes(UTF_8));
        send(
                REJECTS,
                new Record<>(
                        new Address(record.partition(), fits ? key : null),
                        fits ? value : null,
                        context.currentSystemTimeMs(),
                        headers));
    }

    private static long length(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }

    private void send(String outlet, Record<Address, byte[]> record) {
        context.forward(record, sinkName(processor, outlet));
    }
}
