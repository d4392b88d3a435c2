package dev.zipper.web;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.zipper.client.SnapshotsJson;
import dev.zipper.client.TableStatus;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Dates;
import dev.zipper.protocol.LedgerEntry;
import java.net.URI;
import java.net.URLDecoder;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Says what each path answers. */
public final class Site {
    private static final Pattern TABLE_PAGE = Pattern.compile("/tables/([^/]+)");
    private static final Pattern SNAPSHOTS = Pattern.compile("/api/tables/([^/]+)/snapshots");

    private final BooleanSupplier healthy;
    private final BooleanSupplier ready;
    private final Supplier<List<TableStatus>> statuses;
    private final Metrics metrics;
    private final Pages pages;

    /** The supplier throws a problem while Kafka is down. */
    public Site(
            BooleanSupplier healthy,
            BooleanSupplier ready,
            Supplier<List<TableStatus>> statuses,
            Metrics metrics,
            Clock clock) {
        this.healthy = healthy;
        this.ready = ready;
        this.statuses = statuses;
        this.metrics = metrics;
        pages = new Pages(clock);
    }

    Answer answer(URI uri) {
        String path = String.valueOf(uri.getPath());
        Matcher page = TABLE_PAGE.matcher(path);
        Matcher snapshots = SNAPSHOTS.matcher(path);
        try {
            return switch (path) {
                case "/healthz" -> probe(healthy, "healthy");
                case "/readyz" -> probe(ready, "ready");
                case "/metrics" -> new Answer(HTTP_OK, "text/plain; version=0.0.4", metrics.scrape(statuses));
                case "/" -> pages.overview(statuses.get());
                case String _ when page.matches() -> ofTable(page.group(1), pages::table);
                case String _ when snapshots.matches() -> ofTable(snapshots.group(1), table -> snapshots(table, uri));
                default ->
                    Answer.text(
                            HTTP_NOT_FOUND,
                            "Not found. Try /, /api/tables/TABLE/snapshots, /metrics, /healthz or /readyz.");
            };
        } catch (Problem problem) {
            String message = String.valueOf(problem.getMessage());
            return snapshots.matches() ? Answer.text(HTTP_UNAVAILABLE, message) : pages.outage(message);
        }
    }

    private Answer ofTable(String name, Function<TableStatus, Answer> answer) {
        return statuses.get().stream()
                .filter(table -> table.table().equals(name))
                .findFirst()
                .map(answer)
                .orElseGet(() -> Answer.text(HTTP_NOT_FOUND, "The configuration has no table '%s'.".formatted(name)));
    }

    /** A filter that is misspelt would otherwise seem to match everything. */
    private static Answer snapshots(TableStatus table, URI uri) {
        Stream<LedgerEntry> entries = table.ledger().stream();
        for (String parameter : Splitter.on('&').omitEmptyStrings().split(Strings.nullToEmpty(uri.getRawQuery()))) {
            String value = URLDecoder.decode(StringUtils.substringAfter(parameter, '='), UTF_8);
            LocalDate date = Dates.iso(value);
            if (parameter.startsWith("run=")) {
                entries =
                        entries.filter(entry -> Strings.nullToEmpty(entry.run()).equals(value));
            } else if (parameter.startsWith("date=") && date != null) {
                entries = entries.filter(entry -> entry.date().equals(date));
            } else {
                return Answer.text(
                        HTTP_BAD_REQUEST, "Expected date=2016-11-02 or run=NAME, and found '%s'.".formatted(parameter));
            }
        }
        return new Answer(HTTP_OK, "application/json", SnapshotsJson.of(entries) + "\n");
    }

    private static Answer probe(BooleanSupplier condition, String name) {
        return condition.getAsBoolean() ? Answer.text(HTTP_OK, name) : Answer.text(HTTP_UNAVAILABLE, "not " + name);
    }
}
