package dev.zipper.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** One key's timeline against a naive replay. Set {@code -Dtimeline.seed} for the first seed. */
class TimelineTest {
    private static final int SEQUENCES = 10_000;
    private static final int DATES = 6;

    /** What a snapshot says of the key. Its row is {@link #row}. */
    private record Said(long date, long order, boolean full, Presence presence, int tracked, int overwritten) {
        long row() {
            return presence == Presence.ABSENT ? Point.NO_ROW : order * 100 + tracked * 10L + overwritten;
        }
    }

    private record Shown(long begin, long until, long tracked, long overwritten) {
        static Shown of(Version version) {
            return new Shown(version.begin(), version.until(), version.firstRow() / 10 % 10, version.lastRow() % 10);
        }
    }

    private static Likeness compare(long left, long right) {
        return left % 100 == right % 100
                ? Likeness.SAME
                : left / 10 % 10 == right / 10 % 10 ? Likeness.OVERWRITTEN : Likeness.DIFFERENT;
    }

    @Test
    void versionsAreTheReplayWhateverTheOrderOfArrival() {
        long first = Long.getLong("timeline.seed", 1);
        System.out.printf("Timelines of the seeds %d to %d%n", first, first + SEQUENCES - 1);
        for (long seed = first; seed < first + SEQUENCES; seed++) {
            try {
                play(new Random(new SplittableRandom(seed).nextLong()));
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("With -Dtimeline.seed=" + seed + ": " + e, e);
            }
        }
    }

    private static void play(Random random) {
        boolean keepMissing = random.nextBoolean();
        List<Long> orders = new ArrayList<>(
                LongStream.rangeClosed(1, 1 + random.nextInt(14)).boxed().toList());
        if (random.nextBoolean()) {
            // Held snapshots are accepted out of the order of their manifests.
            Collections.shuffle(orders, random);
        }
        List<Said> accepted = new ArrayList<>();
        Timeline timeline = Timeline.EMPTY;
        Sink sink = new Sink(new TreeMap<>());
        for (long order : orders) {
            Timeline before = timeline;
            timeline = arrive(timeline, accepted, order, random);
            Difference.between(before.versions(keepMissing), timeline.versions(keepMissing), sink);

            assertThat(timeline.versions(keepMissing).stream().map(Shown::of).toList())
                    .as("the versions of %s", accepted)
                    .isEqualTo(replay(accepted, keepMissing));
            assertThat(List.copyOf(sink.versions().values())).isEqualTo(timeline.versions(keepMissing));
        }
    }

    private static Timeline arrive(Timeline timeline, List<Said> accepted, long order, Random random) {
        long date = random.nextInt(DATES);
        long nextFull = accepted.stream()
                .filter(said -> said.full() && said.date() > date)
                .mapToLong(Said::date)
                .min()
                .orElse(Edit.NONE);
        if (random.nextInt(6) == 0) {
            accepted.removeIf(said -> said.date() == date);
            Edit retraction = new Edit(Edit.Kind.RETRACT, date, order, nextFull);
            return timeline.with(retraction, Presence.ABSENT, Point.NO_ROW, TimelineTest::compare);
        }
        boolean full = random.nextInt(3) > 0;
        Presence presence = random.nextBoolean() ? Presence.ROW : Presence.values()[random.nextInt(3)];
        Said said = new Said(date, order, full, presence, random.nextInt(2), random.nextInt(2));
        boolean replaced =
                accepted.stream().anyMatch(other -> other.full() && other.date() == date && other.order() > order);
        if (replaced || (!full && presence == Presence.ABSENT)) {
            return timeline;
        }
        accepted.add(said);
        Edit edit = new Edit(full ? Edit.Kind.FULL : Edit.Kind.DELTA, date, order, nextFull);
        return timeline.with(edit, presence, said.row(), TimelineTest::compare);
    }

    private static List<Shown> replay(List<Said> accepted, boolean keepMissing) {
        Map<Long, Said> lastWord = new TreeMap<>();
        accepted.stream()
                .sorted(Comparator.comparingLong(Said::order))
                .forEach(said -> lastWord.put(said.date(), said));
        List<Shown> versions = new ArrayList<>();
        Shown open = null;
        for (Said said : lastWord.values()) {
            if (said.presence() == Presence.ABSENT && keepMissing) {
                continue;
            }
            boolean present = said.presence() == Presence.ROW;
            if (open != null && (!present || open.tracked() != said.tracked())) {
                versions.add(new Shown(open.begin(), said.date(), open.tracked(), open.overwritten()));
                open = null;
            }
            if (present) {
                open = new Shown(
                        open == null ? said.date() : open.begin(), Version.OPEN, said.tracked(), said.overwritten());
            }
        }
        if (open != null) {
            versions.add(open);
        }
        return versions;
    }

    /** Follows the differences, each of which must change something. */
    private record Sink(NavigableMap<Long, Version> versions) implements Difference {
        @Override
        public void removed(Version version) {
            assertThat(versions.remove(version.begin())).isEqualTo(version);
        }

        @Override
        public void altered(Version before, Version after) {
            assertThat(versions.put(after.begin(), after)).isEqualTo(before).isNotEqualTo(after);
        }

        @Override
        public void added(Version version) {
            assertThat(versions.put(version.begin(), version)).isNull();
        }
    }
}
