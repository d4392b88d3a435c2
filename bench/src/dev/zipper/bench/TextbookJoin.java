package dev.zipper.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zipper.protocol.Run;
import dev.zipper.registry.WireFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;

/**
 * The plain way: decode the row, get the key's open version, decode that, compare, and note that the key was seen. The
 * day's last record closes the keys that were not. The marks have a store of their own, so that an unchanged row is not
 * written again, and rows are never encoded, since their bytes are at hand.
 *
 * <p>A version is its first and its end day as two ints, and then the row as Avro.
 */
final class TextbookJoin implements Processor<byte[], byte[], byte[], byte[]> {
    static final String OPEN = "open";
    static final String SEEN = "seen";

    private static final int OPEN_END = (int) LocalDate.of(2999, 12, 31).toEpochDay();
    private static final int DATES_BYTES = 2 * Integer.BYTES;

    private final Consumer<Textbook.End> ends;
    private final DatumReader<GenericRecord> reader = reader();
    private ProcessorContext<byte[], byte[]> context;
    private KeyValueStore<byte[], byte[]> open;
    private KeyValueStore<byte[], Integer> seen;
    private BinaryDecoder decoder;
    private GenericRecord row;
    private GenericRecord stored;
    private byte[] dateText;
    private int date;
    private long rows;

    TextbookJoin(Consumer<Textbook.End> ends) {
        this.ends = ends;
    }

    @Override
    public void init(ProcessorContext<byte[], byte[]> context) {
        this.context = context;
        open = context.getStateStore(OPEN);
        seen = context.getStateStore(SEEN);
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
        byte[] header = record.headers().lastHeader(Run.DATE_HEADER).value();
        if (!Arrays.equals(header, dateText)) {
            dateText = header;
            date = (int) LocalDate.parse(new String(header, UTF_8)).toEpochDay();
        }
        if (record.value() == null) {
            sweep(record.timestamp());
        } else {
            join(record.key(), record.value(), record.timestamp());
        }
    }

    private void join(byte[] key, byte[] value, long timestamp) {
        rows++;
        seen.put(key, date);
        row = decode(row, value, WireFormat.PREFIX_BYTES);
        byte[] version = open.get(key);
        if (version != null) {
            stored = decode(stored, version, DATES_BYTES);
            if (row.equals(stored)) {
                return;
            }
            close(key, version, timestamp);
        }
        int length = value.length - WireFormat.PREFIX_BYTES;
        byte[] opened = ByteBuffer.allocate(DATES_BYTES + length)
                .putInt(date)
                .putInt(OPEN_END)
                .put(value, WireFormat.PREFIX_BYTES, length)
                .array();
        open.put(key, opened);
        context.forward(new Record<>(key, opened, timestamp));
    }

    private void sweep(long timestamp) {
        try (KeyValueIterator<byte[], Integer> marks = seen.all()) {
            marks.forEachRemaining(mark -> {
                if (mark.value != date) {
                    close(mark.key, open.delete(mark.key), timestamp);
                    seen.put(mark.key, null);
                }
            });
        }
        context.commit();
        RecordMetadata end = context.recordMetadata().orElseThrow();
        ends.accept(new Textbook.End(new TopicPartition(end.topic(), end.partition()), end.offset(), rows));
        rows = 0;
    }

    private void close(byte[] key, byte[] version, long timestamp) {
        context.forward(new Record<>(
                key, ByteBuffer.wrap(version).putInt(Integer.BYTES, date).array(), timestamp));
    }

    private GenericRecord decode(GenericRecord reused, byte[] bytes, int start) {
        decoder = DecoderFactory.get().binaryDecoder(bytes, start, bytes.length - start, decoder);
        try {
            return reader.read(reused, decoder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @SuppressWarnings("unchecked") // Avro gives a raw type.
    private static DatumReader<GenericRecord> reader() {
        Schema schema = new Day(new Workload(Shape.DEFAULT, 0, 0), 0).schema();
        return new GenericData().setFastReaderEnabled(true).createDatumReader(schema);
    }
}
