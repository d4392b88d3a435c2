package dev.zipper.bench;

import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.Record;

/** A processor that only counts. It is done at its last row, without waiting for a commit. */
final class EmptyStreams implements Reader {
    private final LongAdder seen = new LongAdder();
    private final KafkaStreams streams;

    EmptyStreams(Tuning tuning, String topic) throws InterruptedException {
        Topology topology = new Topology()
                .addSource("rows", new ByteArrayDeserializer(), new ByteArrayDeserializer(), topic)
                .addProcessor("count", Counter::new, "rows");
        streams = tuning.start("empty-" + topic, topology, Map.of());
    }

    @Override
    public long read(long rows) throws InterruptedException {
        while (seen.sum() < rows) {
            Thread.sleep(5);
        }
        return seen.sumThenReset();
    }

    @Override
    public void close() {
        streams.close();
    }

    private final class Counter implements Processor<byte[], byte[], Void, Void> {
        @Override
        public void process(Record<byte[], byte[]> record) {
            seen.increment();
        }
    }
}
