package dev.zipper.service;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Futures;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Errand;
import dev.zipper.protocol.Json;
import dev.zipper.protocol.Report;
import dev.zipper.protocol.Topics;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the errands that a table's coordinator wants, each until its report is on the reports topic. */
final class Errands implements Consumer<List<Errand>> {
    private static final Logger LOG = LoggerFactory.getLogger(Errands.class);

    /** A wait is checked after the least pause and a fortieth of the time that it has taken. */
    private static final long MIN_PAUSE_MILLIS = 10;

    private static final long MAX_PAUSE_MILLIS = 1_000;
    private static final long RETRY_MILLIS = 500;

    /** How long an errand must have failed before operators are told, and gone well before that is taken back. */
    private static final long STUCK_MILLIS = 2_000;

    private static final long RECOVERED_MILLIS = 5_000;

    private final Topics topics;
    private final Shared shared;
    private final Function<Errand, Attempt> attempts;
    private final Map<Errand.Lane, Running> lanes = new EnumMap<>(Errand.Lane.class);

    Errands(Topics topics, Shared shared, Function<Errand, Attempt> attempts) {
        this.topics = topics;
        this.shared = shared;
        this.attempts = attempts;
    }

    @Override
    public synchronized void accept(List<Errand> wanted) {
        lanes.values().stream()
                .filter(running -> !wanted.contains(running.errand))
                .forEach(running -> running.givenUp.countDown());
        for (Errand errand : wanted) {
            Running before = lanes.get(errand.lane());
            if (before == null || before.isGivenUp()) {
                lanes.put(
                        errand.lane(),
                        new Running(errand, before == null ? CompletableFuture.completedFuture(null) : before.ended));
            }
        }
    }

    private final class Running {
        final Errand errand;
        final CountDownLatch givenUp = new CountDownLatch(1);
        final CompletableFuture<Void> ended;
        private long failingSince;
        private long failedAt;
        private @Nullable String told;

        Running(Errand errand, CompletableFuture<Void> after) {
            this.errand = errand;
            ended = after.thenRunAsync(this::run, shared.threads);
        }

        boolean isGivenUp() {
            return givenUp.getCount() == 0;
        }

        private void run() {
            Attempt attempt = attempts.apply(errand);
            long began = millis();
            while (!isGivenUp() && !Thread.currentThread().isInterrupted()) {
                long pause = Math.min(MAX_PAUSE_MILLIS, MIN_PAUSE_MILLIS + (millis() - began) / 40);
                try {
                    Report report = attempt.poll();
                    if (report != null) {
                        Futures.getUnchecked(send(report));
                        return;
                    }
                    wentWell();
                } catch (RuntimeException e) {
                    failed(e);
                    pause = RETRY_MILLIS;
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pause));
            }
        }

        private void wentWell() {
            if (failedAt != 0 && millis() - failedAt > RECOVERED_MILLIS) {
                failedAt = 0;
                tell(null);
            }
        }

        private void failed(RuntimeException failure) {
            failingSince = failedAt == 0 ? millis() : failingSince;
            failedAt = millis();
            if (failedAt - failingSince >= STUCK_MILLIS && !isGivenUp()) {
                tell(
                        failure instanceof Problem
                                ? failure.getMessage()
                                : Throwables.getRootCause(failure).toString());
            }
        }

        private void tell(@Nullable String cause) {
            if (Objects.equals(cause, told)) {
                return;
            }
            LOG.warn("{}: {}", topics.table(), cause == null ? "going on again" : cause);
            try {
                Futures.getUnchecked(send(new Report.Stuck(errand.lane(), cause)));
                told = cause;
            } catch (RuntimeException e) {
                LOG.debug("Kafka is down too", e);
            }
        }

        private Future<?> send(Report report) {
            return shared.producer.send(new ProducerRecord<>(topics.reports(), 0, null, Json.write(report)));
        }
    }

    private static long millis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }
}
