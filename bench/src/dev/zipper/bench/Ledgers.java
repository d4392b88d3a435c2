package dev.zipper.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zipper.config.Settings;
import dev.zipper.config.SettingsFile;
import dev.zipper.config.TableSettings;
import dev.zipper.kafka.Clients;
import dev.zipper.protocol.Json;
import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.SnapshotKind;
import dev.zipper.protocol.SnapshotState;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Gives each table of a configuration a made-up ledger of five years, for {@code bench/everyday} to time the page on. */
public final class Ledgers {
    private Ledgers() {}

    public static void main(String[] args) {
        Settings settings = SettingsFile.read(Path.of(args[0]));
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        try (KafkaProducer<byte[], byte[]> producer = new Clients(settings).producer(Map.of())) {
            for (TableSettings table : settings.tables()) {
                today.minusYears(5).datesUntil(today).forEach(date -> {
                    long id = date.toEpochDay();
                    LedgerEntry entry = new LedgerEntry(
                            table.name(),
                            id,
                            date,
                            "try-1",
                            SnapshotKind.FULL,
                            SnapshotState.LOADED,
                            null,
                            null,
                            1_000_000,
                            id % 997,
                            id % 499,
                            id,
                            null,
                            Instant.EPOCH,
                            Instant.EPOCH);
                    var _ = producer.send(new ProducerRecord<>(
                            table.topics().ledger(), Long.toString(id).getBytes(UTF_8), Json.write(entry)));
                });
            }
        }
    }
}
