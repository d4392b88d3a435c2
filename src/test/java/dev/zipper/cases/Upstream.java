package dev.zipper.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zipper.protocol.Control;
import dev.zipper.protocol.Run;
import dev.zipper.simulation.Message;
import dev.zipper.simulation.Rig;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.avro.Schema;
import org.apache.kafka.common.utils.Utils;

/** The producer of a {@link Story}. */
final class Upstream {
    private final Rig rig;
    private final List<String> key;
    private final Random random;
    private final List<Declared> columns = new ArrayList<>();
    private Schema schema;
    private int runs;

    Upstream(Rig rig, List<String> key, Random random) {
        this.rig = rig;
        this.key = key;
        this.random = random;
    }

    /** The key's columns are text, and come first, unless they are among these. */
    void declare(List<Declared> declared) {
        columns.clear();
        key.stream()
                .filter(part -> declared.stream().noneMatch(column -> column.goesBy(part)))
                .forEach(part -> columns.add(Declared.parse(part)));
        columns.addAll(declared);
        schema = Schema.createRecord(
                "Row", null, null, false, columns.stream().map(Declared::field).toList());
    }

    void send(Sending snapshot) {
        Run run = snapshot.run("r" + ++runs);
        Map<String, String> headers = new HashMap<>(Message.headers(run));
        if (snapshot.has("no date")) {
            headers.remove(Run.DATE_HEADER);
        }
        int schemaId = rig.register(schema);
        for (Sending.Row row : snapshot.rows()) {
            int partition =
                    snapshot.has("by key") ? partitionOf(row.key().getFirst()) : random.nextInt(rig.partitions());
            rig.send(partition, message(schemaId, row, headers));
        }
        if (!snapshot.has("no manifest")) {
            rig.control(snapshot.manifest(run));
        }
    }

    void send(LocalDate date, Schema written, List<? extends Map<String, ?>> rows) {
        Run run = new Run(date, "r" + ++runs);
        for (Map<String, ?> row : rows) {
            rig.send(
                    random.nextInt(rig.partitions()),
                    Message.of(rig.register(written), written, row, Message.headers(run)));
        }
        rig.control(new Control.Manifest(run, (long) rows.size(), null, null));
    }

    /** As Java's default partitioner has it. */
    int partitionOf(String text) {
        return Utils.toPositive(Utils.murmur2(text.getBytes(UTF_8))) % rig.partitions();
    }

    private Message message(int schemaId, Sending.Row row, Map<String, String> headers) {
        if (row == Sending.GARBAGE || row == Sending.TOMBSTONE) {
            return new Message(row == Sending.GARBAGE ? "not Avro".getBytes(UTF_8) : null, headers);
        }
        Iterator<String> parts = row.key().iterator();
        Iterator<String> others = row.values().iterator();
        Map<String, Object> values = new HashMap<>();
        for (Declared column : columns) {
            boolean inKey = key.stream().anyMatch(column::goesBy);
            Iterator<String> texts = inKey ? parts : others;
            values.put(
                    column.name(),
                    column.value(texts.hasNext() ? texts.next() : inKey ? Sending.UNCHANGED_KEY : "NULL"));
        }
        return Message.of(schemaId, schema, values, headers);
    }
}
