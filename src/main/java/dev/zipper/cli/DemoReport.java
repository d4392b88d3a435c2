package dev.zipper.cli;

import dev.zipper.column.ChainTable;
import dev.zipper.warehouse.ChainFilter;
import dev.zipper.warehouse.Warehouse;
import java.io.PrintWriter;
import java.time.LocalDate;
import java.util.concurrent.atomic.AtomicLong;

/** What a demo prints of its chain, all of it read from the warehouse. */
record DemoReport(PrintWriter out, Warehouse warehouse, ChainTable chain) {
    private static final LocalDate EXAMPLE_DATE = LocalDate.of(2016, 11, 2);
    private static final int SHOWN = 30;

    void whole(ChainFormat format) {
        print(format, ChainFilter.ALL, Long.MAX_VALUE);
    }

    void example() {
        query("The chain in PostgreSQL: " + counts(), ChainFilter.ALL);
        query("The table as of " + EXAMPLE_DATE, ChainFilter.on(EXAMPLE_DATE));
        query("The table now", ChainFilter.CURRENT);
    }

    void beginning() {
        out.printf("%nThe chain in PostgreSQL: %s%n%n", counts());
        long versions = print(ChainFormat.TABLE, ChainFilter.ALL, SHOWN);
        if (versions > SHOWN) {
            out.printf("... and %,d more. For all of them, add --format table, csv or json.%n", versions - SHOWN);
        }
    }

    String counts() {
        return "%s, %,d open".formatted(Outcomes.count(count(ChainFilter.ALL), "version"), count(ChainFilter.CURRENT));
    }

    private void query(String title, ChainFilter filter) {
        out.printf("%n-- %s%n%s;%n%n", title, warehouse.query(chain, filter));
        print(ChainFormat.TABLE, filter, Long.MAX_VALUE);
    }

    /** Gives the number of versions, with those past the limit. */
    private long print(ChainFormat format, ChainFilter filter, long limit) {
        RowWriter writer = format.writer(out, chain);
        AtomicLong versions = new AtomicLong();
        warehouse.read(chain, filter, row -> {
            if (versions.incrementAndGet() <= limit) {
                writer.row(row);
            }
        });
        writer.finish();
        return versions.get();
    }

    private long count(ChainFilter filter) {
        AtomicLong versions = new AtomicLong();
        warehouse.read(chain, filter, row -> versions.incrementAndGet());
        return versions.get();
    }
}
