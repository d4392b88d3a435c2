package dev.zipper.client;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.zipper.protocol.LedgerEntry;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Snapshots as {@code status --json} and the HTTP API give them: an array with one object a line, oldest date first. */
public final class SnapshotsJson {
    private SnapshotsJson() {}

    public static String of(Stream<LedgerEntry> entries) {
        List<String> objects = entries.sorted(Comparator.comparing(LedgerEntry::date))
                .map(entry -> "  "
                        + JsonNodeFactory.instance
                                .objectNode()
                                .put("table", entry.table())
                                .put("date", entry.date().toString())
                                .put("run", entry.run())
                                .put("state", entry.state().spelling())
                                .put(
                                        "reason",
                                        entry.reason() == null
                                                ? null
                                                : entry.reason().spelling())
                                .put("detail", entry.detail())
                                .put("rows", entry.rows())
                                .put("opened", entry.opened())
                                .put("closed", entry.closed()))
                .toList();
        return objects.isEmpty() ? "[]" : "[\n" + String.join(",\n", objects) + "\n]";
    }
}
