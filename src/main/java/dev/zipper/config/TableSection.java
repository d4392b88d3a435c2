package dev.zipper.config;

import dev.zipper.column.ChainShape;
import dev.zipper.column.Database;
import dev.zipper.column.Roles;
import dev.zipper.protocol.Rules;
import dev.zipper.protocol.SnapshotKind;
import dev.zipper.protocol.Table;
import dev.zipper.protocol.Topics;
import dev.zipper.row.DateOrder;
import java.nio.file.Path;
import java.util.List;

/** Declares a table's settings: each one's name, form and default. */
final class TableSection {
    private static final int DEFAULT_PARTITIONS = 4;

    private static final Form<String> TOPIC = Form.matching(
            "a topic's name, of at most 249 ASCII letters, digits, '.', '_' and '-'", "(?!\\.\\.?$)[\\w.-]{1,249}");
    private static final Form<Integer> PARTITIONS =
            Form.matching("a whole number from 1 to 9999", "[1-9]\\d{0,3}", found -> Integer.valueOf(found.group()));
    private static final Form<String> TARGET =
            Form.matching("a name such as table or schema.table", "[^.]+(\\.[^.]+)?");
    private static final Form<Boolean> CLOSED = Form.either("half-open", false, "closed", true);
    private static final Form<Boolean> KEEP = Form.either("close", false, "keep", true);
    private static final Form<SnapshotKind> KIND = Form.either("full", SnapshotKind.FULL, "delta", SnapshotKind.DELTA);

    private static final Form<DateOrder> DATE_ORDER =
            Form.either("day-first", DateOrder.DAY_FIRST, "month-first", DateOrder.MONTH_FIRST);
    private static final Form<Character> DECIMAL_MARK = Form.either("point", '.', "comma", ',');

    private TableSection() {}

    static TableSettings read(String name, Section section, Path baseDir, Database database) {
        TableSettings settings = new TableSettings(
                new Table(name, roles(section), shape(section, ChainShape.defaults(name), database), rules(section)),
                new Topics(name, section.value("topic", TOPIC, name + ".snapshots")),
                section.value("partitions", PARTITIONS, DEFAULT_PARTITIONS),
                section.optional("schema", SchemaFile.form(baseDir)),
                habits(section));
        section.refuseOthers();
        return settings;
    }

    private static Roles roles(Section section) {
        Entry track = section.entry("track");
        return new Roles(
                key(section),
                track == null ? null : track.list(Form.COLUMN),
                section.listOrNone("ignore", Form.COLUMN),
                section.listOrNone("overwrite", Form.COLUMN),
                section.listOrNone("drop", Form.COLUMN),
                section.valueOrNone("date-column", Form.COLUMN),
                section.valueOrNone("date-zone", Form.ZONE),
                section.valueOrNone("deleted-column", Form.COLUMN),
                section.valueOrNone("latest-by", Form.COLUMN));
    }

    private static List<String> key(Section section) {
        Entry key = section.required("key", "[id]");
        if (key == null) {
            return List.of();
        }
        if (key.isEmptyList()) {
            key.report("Expected at least one column's name, and found an empty list.");
        }
        return key.list(Form.COLUMN);
    }

    private static ChainShape shape(Section section, ChainShape defaults, Database database) {
        return new ChainShape(
                section.value("target", TARGET, defaults.target()),
                section.value("begin-column", Form.COLUMN, defaults.beginColumn()),
                section.value("end-column", Form.COLUMN, defaults.endColumn()),
                section.value("open-end", Form.DATE, defaults.openEnd()),
                section.value("interval", CLOSED, defaults.closedInterval()),
                section.valueOrNone("current-column", Form.COLUMN),
                section.valueOrNone("version-id-column", Form.COLUMN),
                database);
    }

    private static Rules rules(Section section) {
        Rules defaults = Rules.DEFAULTS;
        return new Rules(
                section.value("kind", KIND, defaults.kind()),
                section.value("missing", KEEP, defaults.keepMissing()),
                section.value("max-missing", Form.SHARE, defaults.maxMissing()),
                section.value("max-rejects", Form.COUNT, defaults.maxRejects()),
                section.value("abandon-after", Form.DURATION, defaults.abandonAfter()),
                section.valueOrNone("seal-after", Form.DURATION));
    }

    private static Habits habits(Section section) {
        return new Habits(
                section.optional("encoding", Form.ENCODING),
                section.value("date-order", DATE_ORDER, DateOrder.UNKNOWN),
                section.valueOrNone("decimal-mark", DECIMAL_MARK),
                section.valueOrNone("time-zone", Form.ZONE));
    }
}
