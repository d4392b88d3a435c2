package dev.zipper.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import dev.zipper.protocol.Control;
import dev.zipper.protocol.Run;
import dev.zipper.protocol.SnapshotKind;
import dev.zipper.source.DatedRow;
import java.security.SecureRandom;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;

/**
 * Publishes rows of any dates under one fresh run name, counts them, and seals them with manifests.
 *
 * <p>The producer compresses in the thread that sends, so rows are handed to a second thread in parcels: one is sent
 * while the next is read. That thread alone touches the counts until {@link #drain} has returned.
 */
final class RunWriter implements AutoCloseable {
    private static final int PARCEL_BYTES = 1024 * 1024;
    private static final int PARCEL_ROWS = 4096;

    /** 2^40 names, which fit eight characters. A name need only differ from the others of its date. */
    private static final long NAMES = 1L << 40;

    private static final class Tally {
        private final List<Header> headers;
        private long records;

        Tally(Run run) {
            headers = List.of(
                    new RecordHeader(Run.DATE_HEADER, run.date().toString().getBytes(UTF_8)),
                    new RecordHeader(Run.NAME_HEADER, run.name().getBytes(UTF_8)));
        }
    }

    private final String name;
    private final Publisher publisher;
    private final ExecutorService sender = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("zipper-load").daemon().factory());
    private final SortedMap<LocalDate, Tally> unsealed = new TreeMap<>();
    private CompletableFuture<Void> sending = CompletableFuture.completedFuture(null);
    private List<DatedRow> parcel = new ArrayList<>();
    private int parcelBytes;

    RunWriter(Publisher publisher, String namePrefix) {
        this.name = namePrefix + Long.toString(new SecureRandom().nextLong(NAMES, 2 * NAMES), Character.MAX_RADIX);
        this.publisher = publisher;
    }

    void add(DatedRow row) {
        parcel.add(row);
        parcelBytes += row.value().length;
        if (parcelBytes >= PARCEL_BYTES || parcel.size() >= PARCEL_ROWS) {
            handOver();
        }
    }

    /**
     * Writes a manifest for each date that has rows, oldest first, once they are all acknowledged.
     *
     * @param evenIfEmpty dates that get a manifest without rows too
     */
    List<Published> seal(List<LocalDate> evenIfEmpty, @Nullable SnapshotKind kind) {
        handOver();
        drain();
        evenIfEmpty.forEach(this::tally);
        List<Control.Manifest> manifests = unsealed.entrySet().stream()
                .map(date -> new Control.Manifest(new Run(date.getKey(), name), null, date.getValue().records, kind))
                .toList();
        List<Long> offsets = publisher.write(manifests);
        List<Published> published = new ArrayList<>();
        unsealed.forEach((date, tally) ->
                published.add(new Published(new Run(date, name), offsets.get(published.size()), tally.records)));
        unsealed.clear();
        return published;
    }

    /** Discards the dates of which a part has been sent, so that neither a person nor {@code seal-after} seals them. */
    void discard() {
        drain();
        publisher.write(unsealed.keySet().stream()
                .map(date -> new Control.Discard(date, name))
                .toList());
    }

    private void handOver() {
        drain();
        List<DatedRow> rows = parcel;
        sending = CompletableFuture.runAsync(() -> rows.forEach(this::send), sender);
        parcel = new ArrayList<>(rows.size());
        parcelBytes = 0;
    }

    private void drain() {
        try {
            sending.join();
        } catch (CompletionException e) {
            Throwables.throwIfUnchecked(e.getCause() == null ? e : e.getCause());
            throw e;
        }
    }

    private void send(DatedRow row) {
        Tally tally = tally(row.date());
        tally.records++;
        publisher.send(row.key(), row.value(), tally.headers);
    }

    private Tally tally(LocalDate date) {
        return unsealed.computeIfAbsent(date, day -> new Tally(new Run(day, name)));
    }

    @Override
    public void close() {
        sender.shutdownNow();
    }
}
