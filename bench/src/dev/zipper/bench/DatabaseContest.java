package dev.zipper.bench;

import java.nio.file.Path;

/** The alternatives that read a file. */
final class DatabaseContest {
    private DatabaseContest() {}

    static void run(Plan plan, Contestant who) throws Exception {
        try (Scope scope = new Scope()) {
            Path dir = scope.folder();
            Database database = who == Contestant.POSTGRES
                    ? PostgresJob.start(scope, dir)
                    : scope.own(() -> DuckDbJob.open(dir, who == Contestant.DUCKDB_PARQUET));
            for (int number = 0; number <= plan.lastDay(); number++) {
                Day day = new Day(plan.workload(), number);
                try (CsvFile file = CsvFile.write(day, dir)) {
                    Database.Job job = number == 0 ? () -> database.loadFirst(day, file) : database.prepare(day, file);
                    plan.settle();
                    long start = System.nanoTime();
                    job.run();
                    double seconds = Progress.secondsSince(start);
                    Workload.check(
                            who, number, day.outcome(), Outcome.query(database.connection(), "history", day.date()));
                    plan.results().add(who, number, number > 1, seconds, "");
                }
            }
        }
    }
}
