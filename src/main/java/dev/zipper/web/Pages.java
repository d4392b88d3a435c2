package dev.zipper.web;

import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.zipper.client.TableStatus;
import dev.zipper.protocol.LedgerEntry;
import java.time.Clock;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/** Renders the status pages. The template escapes every value. */
final class Pages {
    private static final int OVERVIEW_WEEKS = 20;
    private static final int LISTED_SNAPSHOTS = 30;

    private record Page(
            String title,
            String time,
            List<TableView> tables,
            List<TableView> troubled,
            List<LedgerEntry> latest,
            @Nullable String outage) {}

    private final Template template = Mustache.compiler()
            .defaultValue("")
            .emptyStringIsFalse(true)
            .zeroIsFalse(true)
            .withFormatter(value -> value instanceof Long count ? "%,d".formatted(count) : String.valueOf(value))
            .compile(Failable.get(() -> Resources.toString(Resources.getResource(Pages.class, "page.html"), UTF_8)));
    private final Clock clock;

    Pages(Clock clock) {
        this.clock = clock;
    }

    Answer overview(List<TableStatus> tables) {
        List<TableView> views = tables.stream()
                .map(table -> TableView.of(table, List.of(days(table).lastWeeks(OVERVIEW_WEEKS))))
                .toList();
        return render(
                HTTP_OK,
                new Page(
                        "",
                        now(),
                        views,
                        views.size() > 1
                                ? views.stream()
                                        .filter(view -> !view.mood().equals("well"))
                                        .toList()
                                : List.of(),
                        List.of(),
                        null));
    }

    Answer table(TableStatus table) {
        return render(
                HTTP_OK,
                new Page(
                        table.table(),
                        now(),
                        List.of(TableView.of(table, days(table).years())),
                        List.of(),
                        table.ledger().reversed().stream()
                                .limit(LISTED_SNAPSHOTS)
                                .toList(),
                        null));
    }

    Answer outage(String cause) {
        return render(HTTP_UNAVAILABLE, new Page("", now(), List.of(), List.of(), List.of(), cause));
    }

    private Days days(TableStatus table) {
        return new Days(table, LocalDate.now(clock));
    }

    private String now() {
        return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss z")
                .format(clock.instant().atZone(clock.getZone()));
    }

    private Answer render(int status, Page page) {
        return new Answer(status, "text/html", template.execute(page));
    }
}
