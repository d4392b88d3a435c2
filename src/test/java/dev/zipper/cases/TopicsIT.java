package dev.zipper.cases;

import static dev.zipper.protocol.HoldReason.REJECTS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.zipper.simulation.Message;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What other programs find on the rejects and ledger topics. */
class TopicsIT {
    @Test
    void aRejectIsKeptAsItCameAndTheLedgerIsPlainJson(@TempDir Path dir) {
        Real.play("readable", "", dir, (story, rig) -> {
            Message garbage = new Message(
                    "not Avro".getBytes(UTF_8), Map.of("zipper.date", "2021-01-01", "zipper.run", "r", "trace", "7"));
            rig.send(new ProducerRecord<>(
                    "readable.snapshots", 1, "key".getBytes(UTF_8), garbage.value(), garbage.kafkaHeaders()));
            story.send("D1{a=x}<run r, rows 3>").holds("D1", REJECTS).discard("D9");

            Map<String, ConsumerRecord<byte[], byte[]>> rejects = new HashMap<>();
            rig.records("readable.rejects")
                    .forEach(record -> rejects.put(headers(record).get("zipper.topic"), record));
            ConsumerRecord<byte[], byte[]> row = rejects.get("readable.snapshots");
            assertThat(row.key()).asString(UTF_8).isEqualTo("key");
            assertThat(row.value()).isEqualTo(garbage.value());
            assertThat(headers(row))
                    .containsAllEntriesOf(garbage.headers())
                    .containsEntry("zipper.partition", "1")
                    .containsEntry("zipper.offset", "0");
            assertThat(headers(row).get("zipper.reason")).contains("wire format");
            assertThat(headers(rejects.get("readable.control")).get("zipper.reason"))
                    .contains("2021-01-09");

            ConsumerRecord<byte[], byte[]> entry = Iterables.getLast(rig.records("readable.ledger"));
            assertThat(entry.key()).asString(UTF_8).isEqualTo("1");
            assertThat(entry.value())
                    .asString(UTF_8)
                    .startsWith("{\"format\":1,\"table\":\"readable\",\"id\":1,\"date\":\"2021-01-01\",\"run\":\"r\",")
                    .contains(
                            "\"kind\":\"full\",\"state\":\"held\",\"reason\":\"rejects\"",
                            "\"rows\":2,\"opened\":2,\"closed\":0");
        });
    }

    private static Map<String, String> headers(ConsumerRecord<byte[], byte[]> record) {
        Map<String, String> headers = new HashMap<>();
        record.headers().forEach(header -> headers.put(header.key(), new String(header.value(), UTF_8)));
        return headers;
    }
}
