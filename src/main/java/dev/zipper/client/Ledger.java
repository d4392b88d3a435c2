package dev.zipper.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zipper.kafka.Tail;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.HoldReason;
import dev.zipper.protocol.Json;
import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.SnapshotState;
import dev.zipper.protocol.Summary;
import dev.zipper.protocol.Topics;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** What a table's ledger and summary topics have said so far. A run that is null stands for any run. */
final class Ledger {
    private final Map<String, LedgerEntry> entries = new HashMap<>();
    private final Map<Long, String> refusals = new HashMap<>();
    private Summary summary = Summary.NONE;

    /** What reads each of the two topics into this ledger. */
    Map<String, Tail.Reader> readers(Topics topics) {
        return Map.of(topics.ledger(), this::readEntries, topics.summary(), this::readSummary);
    }

    private void readEntries(List<ConsumerRecord<byte[], byte[]>> records) {
        Map<String, byte @Nullable []> latest = new HashMap<>();
        records.forEach(record -> latest.put(new String(record.key(), UTF_8), record.value()));
        latest.forEach((id, value) -> {
            if (value == null) {
                entries.remove(id);
            } else {
                entries.put(id, Json.read(value, LedgerEntry.class));
            }
        });
    }

    private void readSummary(List<ConsumerRecord<byte[], byte[]>> records) {
        summary = Json.read(records.getLast().value(), Summary.class);
        summary.refusals().forEach(refusal -> refusals.put(refusal.offset(), refusal.reason()));
    }

    Summary summary() {
        return summary;
    }

    /** Oldest date first, and within a date as the snapshots appeared. */
    List<LedgerEntry> entries() {
        return entries.values().stream()
                .sorted(Comparator.comparing(LedgerEntry::date).thenComparingLong(LedgerEntry::id))
                .toList();
    }

    /** Throws the reason for which the control message at an offset changed nothing, if a summary has given one. */
    void throwIfRefused(long offset) {
        String reason = refusals.get(offset);
        if (reason != null) {
            throw Problem.badInput(reason);
        }
    }

    Optional<LedgerEntry> entry(long id) {
        return Optional.ofNullable(entries.get(Long.toString(id)));
    }

    /** The snapshot of a handled manifest, whose entry shows that offset or the later one of a repeat. */
    Optional<LedgerEntry> sealedBy(long offset, LocalDate date, String run) {
        return firstFrom(offset, of(date, run), LedgerEntry::manifestOffset);
    }

    /** The snapshot on which a handled decision was carried out. */
    Optional<LedgerEntry> decidedBy(long offset, LocalDate date, @Nullable String run) {
        return firstFrom(offset, of(date, run), LedgerEntry::decisionOffset);
    }

    /** The snapshot of a date that was sealed last, by a manifest or by {@code seal-after}. */
    Optional<LedgerEntry> sealedLast(LocalDate date, @Nullable String run) {
        return of(date, run).filter(entry -> entry.manifestOffset() != null).max(byOffset(LedgerEntry::manifestOffset));
    }

    /** Why a date is held, if it has one held snapshot and no more. */
    @Nullable
    HoldReason onlyHold(LocalDate date, @Nullable String run) {
        List<LedgerEntry> held = of(date, run)
                .filter(entry -> entry.state() == SnapshotState.HELD)
                .toList();
        return held.size() == 1 ? held.getFirst().reason() : null;
    }

    private Stream<LedgerEntry> of(LocalDate date, @Nullable String run) {
        return entries.values().stream()
                .filter(entry -> entry.date().equals(date))
                .filter(entry -> run == null || run.equals(entry.run() == null ? "" : entry.run()));
    }

    private static Optional<LedgerEntry> firstFrom(
            long offset, Stream<LedgerEntry> candidates, Function<LedgerEntry, @Nullable Long> offsetOf) {
        return candidates
                .filter(entry -> Objects.requireNonNullElse(offsetOf.apply(entry), -1L) >= offset)
                .min(byOffset(offsetOf));
    }

    private static Comparator<LedgerEntry> byOffset(Function<LedgerEntry, @Nullable Long> offsetOf) {
        return Comparator.comparing(offsetOf, Comparator.nullsFirst(Comparator.<Long>naturalOrder()))
                .thenComparingLong(LedgerEntry::id);
    }
}
