package dev.zipper.bench;

import static dev.zipper.bench.Contestant.FIRST_LOAD;
import static dev.zipper.bench.Contestant.NEW_SCHEMA;
import static dev.zipper.bench.Contestant.STEADY;
import static dev.zipper.bench.Contestant.UNALIGNED;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Zipper's contestants. They take turns on one table, which so needs only one first load. */
final class ZipperContest {
    private static final String TABLE = "account";
    private static final String SAMPLE = "sample";
    private static final String PAST = "past";

    private final Plan plan;
    private final Workload workload;
    private final Path dir;
    private final ZipperTable table;
    private KeptTable kept;

    private ZipperContest(Plan plan, Path dir, ZipperTable table, KeptTable kept) {
        this.plan = plan;
        this.workload = plan.workload();
        this.dir = dir;
        this.table = table;
        this.kept = kept;
    }

    static void run(Plan plan, @Nullable Path keep, @Nullable Path recordings) throws Exception {
        try (Scope scope = new Scope()) {
            Path dir = keep == null ? scope.folder() : keep.toAbsolutePath();
            KeptTable kept = KeptTable.read(dir, plan.workload());
            boolean fresh = kept.lastDay() == Workload.BEFORE;
            boolean warmsUp = fresh && plan.has(FIRST_LOAD);
            boolean adopts = fresh && plan.has(Contestant.IMPORT);
            boolean onlyAdopts =
                    plan.chosen().stream().filter(Contestant::isZipper).allMatch(Contestant.IMPORT::equals);
            Progress.say("Starting Zipper in %s%s", dir, fresh ? "" : ", which has had its first load");
            ZipperStack stack = ZipperStack.start(
                    scope,
                    dir,
                    new Day(plan.workload(), 0, kept.additions()),
                    Stream.of(TABLE, warmsUp ? SAMPLE : null, adopts ? PAST : null)
                            .filter(Objects::nonNull)
                            .toList(),
                    plan.warehouse());
            if (warmsUp) {
                ZipperTable sample = scope.own(() -> new ZipperTable(scope, stack, SAMPLE, plan, new Recorder(null)));
                var _ = sample.publish(FIRST_LOAD, new Day(plan.workload().sample(), 0));
                if (plan.warehouse()) {
                    stack.sinks().remove(stack.settings().table(SAMPLE));
                }
            }
            ZipperTable table = scope.own(() -> new ZipperTable(scope, stack, TABLE, plan, new Recorder(recordings)));
            ZipperContest contest = new ZipperContest(plan, dir, table, kept);
            if (fresh && !onlyAdopts) {
                contest.next(FIRST_LOAD, 1, plan.has(FIRST_LOAD));
            }
            contest.days();
            Progress.say("zipper serve holds %s", stack.serve().memory());
            for (Contestant sink : List.of(Contestant.SINK_POSTGRES, Contestant.SINK_MARIADB)) {
                if (plan.has(sink)) {
                    plan.results()
                            .add(sink, contest.kept.lastDay(), true, new Reload(stack, TABLE, plan).seconds(sink), "");
                }
            }
            if (adopts) {
                Day day = new Day(plan.workload(), 0);
                ZipperTable.Timing timing = scope.own(
                                () -> new ZipperTable(scope, stack, PAST, plan, new Recorder(recordings)))
                        .adopt(day);
                plan.results().add(Contestant.IMPORT, 0, true, timing.loaded(), timing.detail());
                stack.sinks().remove(stack.settings().table(PAST));
            }
        }
    }

    private void days() throws Exception {
        List<Contestant> chosen = Stream.of(
                        Stream.of(STEADY, UNALIGNED),
                        Stream.of(Contestant.values()).filter(Contestant::isLoad),
                        Stream.of(NEW_SCHEMA))
                .flatMap(some -> some)
                .filter(plan::has)
                .toList();
        if (!chosen.isEmpty()) {
            next(STEADY, 1, false);
        }
        for (Contestant who : chosen) {
            for (int day = 0; day < plan.days(); day++) {
                if (who == STEADY && workload.shape == Shape.LATE) {
                    late();
                } else if (who == STEADY && workload.shape == Shape.RETRACTION) {
                    retraction();
                } else {
                    next(who, 1, true);
                }
            }
        }
        for (Contestant who : Contestant.values()) {
            if (plan.has(who) && (who == Contestant.VERIFY || who.isExport())) {
                Day day = day(kept.lastDay());
                ZipperTable.Timing timing = who.isExport() ? table.export(who, day) : table.verify(day);
                plan.results().add(who, day.number(), true, timing.loaded(), timing.detail());
            }
        }
    }

    /** Adds the snapshot that comes so many days after the last. */
    private void next(Contestant who, int days, boolean counts) throws Exception {
        KeptTable before = kept;
        kept = kept.begin(dir, days, who == NEW_SCHEMA);
        Day day = day(kept.lastDay());
        ZipperTable.Timing timing = who.isLoad() ? table.load(who, day) : table.publish(who, day);
        // Only the day that warms up can follow one that was cut short.
        if (before.finished()) {
            table.check(day.number(), workload.outcome(before.lastDay(), day.number()));
        }
        kept = kept.finish(dir);
        if (who == FIRST_LOAD && plan.warehouse()) {
            plan.results().firstLoaded(timing.loaded());
        }
        plan.results()
                .add(
                        who,
                        day.number(),
                        counts,
                        who == FIRST_LOAD ? timing.applied() : timing.loaded(),
                        timing.detail());
    }

    /** Skips a day, and times it when it comes after its successor. */
    private void late() throws Exception {
        next(STEADY, 2, false);
        int late = kept.lastDay() - 1;
        ZipperTable.Timing timing = table.publish(STEADY, day(late));
        table.check(late, workload.outcome(late - 1, late));
        table.check(late + 1, workload.outcome(late, late + 1));
        plan.results().add(STEADY, late, true, timing.loaded(), timing.detail());
    }

    /** Adds two days, and times the retraction of the first. */
    private void retraction() throws Exception {
        next(STEADY, 1, false);
        next(STEADY, 1, false);
        int retracted = kept.lastDay() - 1;
        ZipperTable.Timing timing = table.retract(day(retracted));
        table.check(retracted, Outcome.NONE);
        table.check(retracted + 1, workload.outcome(retracted - 1, retracted + 1));
        plan.results().add(STEADY, retracted, true, timing.loaded(), timing.detail());
    }

    private Day day(int number) {
        return new Day(workload, number, kept.additions());
    }
}
