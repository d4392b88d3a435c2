package dev.zipper.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Futures;
import dev.zipper.kafka.Clients;
import dev.zipper.protocol.Control;
import dev.zipper.protocol.ControlJson;
import dev.zipper.protocol.Run;
import dev.zipper.protocol.Topics;
import dev.zipper.registry.RegistryClient;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;

/** A producer of rows whose columns are all text, and of control messages. It outwaits any outage. */
final class Upstream implements AutoCloseable {
    private final Topics topics;
    private final Producer<byte[], byte[]> producer;
    private final byte[] prefix;
    private final AtomicReference<Exception> failure = new AtomicReference<>();

    Upstream(Site site) {
        topics = site.table().topics();
        producer = new Clients(site.settings)
                .producer(Map.of("delivery.timeout.ms", 600_000, "max.block.ms", 600_000, "batch.size", 65_536));
        int id = new RegistryClient(site.settings.registry())
                .register(topics.snapshots() + "-value", site.table().schema());
        prefix = ByteBuffer.allocate(5).put((byte) 0).putInt(id).array();
    }

    /** The first column is the key. A row that is not aligned has no Kafka key, and lands on any partition. */
    void send(Run run, boolean aligned, List<String> row) throws IOException {
        ByteArrayOutputStream value = new ByteArrayOutputStream();
        value.write(prefix);
        BinaryEncoder encoder = EncoderFactory.get().directBinaryEncoder(value, null);
        for (String column : row) {
            encoder.writeString(column);
        }
        List<Header> headers = List.of(
                new RecordHeader(Run.DATE_HEADER, run.date().toString().getBytes(UTF_8)),
                new RecordHeader(Run.NAME_HEADER, run.name().getBytes(UTF_8)));
        byte[] key = aligned ? row.getFirst().getBytes(UTF_8) : null;
        var _ = producer.send(
                new ProducerRecord<>(topics.snapshots(), null, key, value.toByteArray(), headers),
                (metadata, exception) -> failure.compareAndSet(null, exception));
    }

    /** Writes the message once all rows are acknowledged, and gives its offset. */
    long write(Control control) {
        producer.flush();
        if (failure.get() != null) {
            throw new IllegalStateException("A row was not sent", failure.get());
        }
        return Futures.getUnchecked(
                        producer.send(new ProducerRecord<>(topics.control(), 0, null, ControlJson.write(control))))
                .offset();
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }
}
