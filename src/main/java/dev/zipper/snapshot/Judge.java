package dev.zipper.snapshot;

import dev.zipper.column.Catalog;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Control;
import dev.zipper.protocol.Finding;
import dev.zipper.protocol.HoldReason;
import dev.zipper.protocol.Rules;
import dev.zipper.protocol.SnapshotKind;
import dev.zipper.protocol.Tally;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides whether a counted snapshot is let in. The checks are those of {@link HoldReason}, in its order. */
final class Judge {
    /** Fewer lost keys than this are no mass delete, unless they are all. */
    private static final int MASS = 100;

    private final Books books;
    private final Snapshot snapshot;
    private final Tally tally;
    private final Control.Manifest manifest;
    private final Rules rules;
    private final Wording wording;
    private final Doubt doubt;
    private Catalog catalog;
    private @Nullable String misfit;

    Judge(Books books, Snapshot snapshot, Tally tally) {
        this.books = books;
        this.snapshot = snapshot;
        this.tally = tally;
        manifest = snapshot.sealedBy();
        rules = books.table.rules();
        wording = new Wording(books.table.name(), snapshot.run);
        doubt = manifest.counted() ? Doubt.NONE : snapshot.doubt;
        catalog = books.catalog();
        try {
            catalog = catalog.with(tally.schemas(), books.table.roles(), books.table.shape());
            List<Positions> schemas = tally.schemas().stream()
                    .map(schema -> Positions.of(schema, catalog))
                    .toList();
            snapshot.inAll = schemas.stream().reduce(Positions::and).orElse(Positions.NONE);
            snapshot.inAny = schemas.stream().reduce(Positions::or).orElse(Positions.NONE);
        } catch (Problem e) {
            misfit = e.getMessage();
        }
    }

    /** The table's columns with this snapshot's. */
    Catalog catalog() {
        return catalog;
    }

    /** The first reason that applies and is not waived, or null. */
    @Nullable
    Hold hold() {
        for (HoldReason reason : HoldReason.values()) {
            String detail = snapshot.waived.contains(reason) ? null : check(reason);
            if (detail != null) {
                return new Hold(reason, detail);
            }
        }
        return null;
    }

    private @Nullable String check(HoldReason reason) {
        return switch (reason) {
            case FUTURE -> future();
            case SCHEMA -> schema();
            case SHORT -> tooFew();
            case SURPLUS -> tooMany();
            case REJECTS -> rejects();
            case CONFLICT -> conflict();
            case REPLACES -> replaces();
            case MASS_DELETE -> massDelete();
            case COLUMN_LOST -> columnLost();
        };
    }

    private @Nullable String future() {
        LocalDate openEnd = books.table.shape().openEnd();
        if (!snapshot.date().isBefore(openEnd)) {
            return found(
                    "Expected a date before the open end, " + openEnd + ", and found " + snapshot.date(),
                    "Correct the date and s" + wording.resendOrDiscard());
        }
        return snapshot.date().isAfter(books.horizon())
                ? found(
                        "Expected a date up to " + books.horizon() + ", two days from now, and found "
                                + snapshot.date(),
                        wording.approveOr("accepts it"))
                : null;
    }

    private @Nullable String schema() {
        if (tally.stale()) {
            return "The table's settings have changed since its rows were read. S" + wording.resendOrDiscard();
        }
        return misfit == null ? null : misfit + " Then s" + wording.resendOrDiscard();
    }

    /** How the snapshot stands to its manifest, if either count is off in the direction of the sign. */
    private @Nullable String miscount(int sign) {
        long rows = tally.keys() + tally.rejects().count();
        String rejected = tally.rejects().count() == 0
                ? ""
                : " (" + Wording.number(tally.rejects().count()) + " rejected)";
        if (manifest.rows() != null && Long.compare(rows, manifest.rows()) == sign) {
            return "The manifest says " + Wording.count(manifest.rows(), "row") + ", and " + Wording.number(rows)
                    + " came" + rejected;
        }
        if (manifest.records() != null && Long.compare(tally.records(), manifest.records()) == sign) {
            return "The manifest says " + Wording.count(manifest.records(), "record") + ", and "
                    + Wording.number(tally.records()) + " came" + rejected;
        }
        return null;
    }

    private @Nullable String tooFew() {
        if (doubt.expired()) {
            return found(
                    "Part of the snapshot topic was lost before it was read, and the manifest has no count to show that these "
                            + Wording.count(tally.keys(), "row") + " are all",
                    wording.approvePartOr());
        }
        String miscount = miscount(-1);
        return miscount == null
                ? null
                : found(miscount, "It goes on by itself when the rest arrive. " + wording.approvePartOr());
    }

    private @Nullable String tooMany() {
        String miscount = miscount(1);
        boolean mayBeTwoTries = !manifest.counted()
                && snapshot.run.name().isEmpty()
                && books.table.roles().latestBy() == null;
        if (miscount == null && mayBeTwoTries && tally.repeated().count() > 0) {
            miscount = "Expected each key once, as there is no count or run, and found "
                    + Wording.count(tally.repeated().count(), "repeat") + Wording.samples(tally.repeated());
        }
        return miscount == null
                ? null
                : found(
                        miscount + ". Rows of another try may be mixed in",
                        "A corrected manifest lets it go on. " + wording.approveOr("accepts it"));
    }

    private @Nullable String rejects() {
        Finding rejects = tally.rejects().plus(doubt.undated());
        if (rejects.count() <= rules.maxRejects()) {
            return null;
        }
        String undated = doubt.undated().count() == 0
                ? ""
                : ", " + Wording.number(doubt.undated().count()) + " of them with no readable date";
        return found(
                "Expected at most %s ('max-rejects'), and found %s%s: %s"
                        .formatted(
                                Wording.count(rules.maxRejects(), "rejected record"),
                                Wording.number(rejects.count()),
                                undated,
                                String.join("; ", rejects.samples())),
                "They are in the topic " + books.table.name() + ".rejects. " + wording.approvePartOr());
    }

    private @Nullable String conflict() {
        Finding conflicts = tally.conflicts();
        if (conflicts.count() > 0 && snapshot.kind == SnapshotKind.IMPORT) {
            return found(
                    "Expected the rows that 'zipper import' sends, and found others for "
                            + Wording.count(conflicts.count(), "key") + Wording.samples(conflicts),
                    "S" + wording.resendOrDiscard());
        }
        String unsettled = books.table.roles().latestBy() == null
                ? "Check the table's 'key', or set 'latest-by'."
                : "They tie in 'latest-by'.";
        return conflicts.count() == 0
                ? null
                : found(
                        "Expected one row a key, and found different rows for "
                                + Wording.count(conflicts.count(), "key") + Wording.samples(conflicts),
                        unsettled + " S" + wording.resendOrDiscard());
    }

    private @Nullable String replaces() {
        boolean anonymous =
                snapshot.full() && !manifest.counted() && snapshot.run.name().isEmpty();
        return anonymous && !books.ledger.acceptedOn(snapshot.date()).isEmpty()
                ? found(
                        "Its date already has a snapshot, and with no count or run these "
                                + Wording.count(tally.keys(), "row") + " may be stragglers and not a whole new one",
                        wording.approveOr("replaces the date, or with --delta lays them over it"))
                : null;
    }

    private @Nullable String massDelete() {
        String what = null;
        if (snapshot.kind != SnapshotKind.DELTA && tally.keys() == 0) {
            what = "Expected a full snapshot to have rows, and found none";
        } else if (isMass(tally.before())) {
            what = "It would close " + share(tally.before(), "that the chain shows before " + snapshot.date());
        } else if (isMass(tally.on())) {
            what = "It would remove " + share(tally.on(), "that the chain shows on " + snapshot.date());
        } else if (isMass(tally.next())) {
            LocalDate next = books.ledger
                    .after(snapshot.date(), Snapshot::full)
                    .orElseThrow()
                    .date();
            what = "After it, the snapshot of " + next + " would close " + share(tally.next(), "before that date")
                    + ". If that snapshot is the wrong one, retract it first";
        }
        return what == null ? null : found(what, wording.approveOr("accepts it"));
    }

    private boolean isMass(Tally.Share share) {
        long lost = share.part().count();
        return lost > rules.maxMissing() * share.whole() && (lost >= MASS || lost == share.whole());
    }

    private String share(Tally.Share share, String which) {
        String limit = BigDecimal.valueOf(rules.maxMissing())
                .movePointRight(2)
                .stripTrailingZeros()
                .toPlainString();
        return "%s%s of the %s %s, and 'max-missing' is %s%%"
                .formatted(
                        Wording.number(share.part().count()),
                        Wording.samples(share.part()),
                        Wording.count(share.whole(), "key"),
                        which,
                        limit);
    }

    /** The columns whose loss approving {@code column-lost} would accept. */
    Positions lostColumns() {
        return lostSinceBefore().or(lostByNext());
    }

    private Optional<Snapshot> before() {
        return books.ledger.before(snapshot, other -> other.rows > 0).filter(other -> tally.keys() > 0);
    }

    private Optional<Snapshot> next() {
        return books.ledger.after(snapshot.date(), other -> other.rows > 0).filter(other -> tally.keys() > 0);
    }

    private Positions lostSinceBefore() {
        return before().map(before -> lost(before, snapshot)).orElse(Positions.NONE);
    }

    private Positions lostByNext() {
        return next().map(next -> lost(snapshot, next).without(books.head.approvedLosses))
                .orElse(Positions.NONE);
    }

    private static Positions lost(Snapshot earlier, Snapshot later) {
        return earlier.inAll.without(later.inAll).or(earlier.inAny.without(later.inAny));
    }

    private @Nullable String columnLost() {
        String renamed = "If it was renamed, give the new name an Avro alias of the old. ";
        if (!lostSinceBefore().none()) {
            return found(
                    "Expected the columns that " + before().orElseThrow().date() + " had, and found it without "
                            + String.join(", ", lostSinceBefore().names(catalog)),
                    renamed + wording.approveOr("makes it NULL from this date"));
        }
        if (!lostByNext().none()) {
            LocalDate next = next().orElseThrow().date();
            return found(
                    "It has " + String.join(", ", lostByNext().names(catalog)) + ", which the later snapshot of " + next
                            + " lacks",
                    renamed + wording.approveOr("makes it NULL from " + next));
        }
        return null;
    }

    private String found(String finding, String advice) {
        return "%s. It would open %s and close %s. %s"
                .formatted(finding, Wording.count(tally.opened(), "version"), Wording.number(tally.closed()), advice);
    }
}
