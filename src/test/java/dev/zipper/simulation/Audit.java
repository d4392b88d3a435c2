package dev.zipper.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.zipper.protocol.HoldReason;
import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.Run;
import dev.zipper.protocol.SnapshotKind;
import dev.zipper.protocol.SnapshotState;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The invariants of a rig at rest. The ledger says only in which order verdicts fell; what each verdict had to be, and what
 * the warehouse must hold, come from the tries and {@link NaiveReplay}.
 */
final class Audit {
    private final RandomTable settings;
    private final Rig rig;
    private final Map<Run, Try> tries;
    private final NaiveReplay replay;
    private final Map<Run, NaiveReplay.Accepted> accepted = new LinkedHashMap<>();
    private final Map<Run, Set<HoldReason>> approvals = new HashMap<>();
    private final Map<Long, SnapshotState> states = new HashMap<>();
    private int entriesSeen;

    /** Until a date is late, sent again or retracted, ignored columns must be exact. */
    private boolean exact = true;

    Audit(RandomTable settings, Rig rig, Map<Run, Try> tries) {
        this.settings = settings;
        this.rig = rig;
        this.tries = tries;
        replay = new NaiveReplay(
                settings.tracked, settings.overwritten, settings.table.rules().keepMissing());
    }

    void startOver() {
        Stream.of(accepted, approvals, states).forEach(Map::clear);
        entriesSeen = 0;
        exact = true;
    }

    void approved(Run run, HoldReason reason, @Nullable SnapshotKind kind) {
        approvals.computeIfAbsent(run, key -> new HashSet<>()).add(reason);
        if (kind != null) {
            tries.get(run).full = kind == SnapshotKind.FULL;
        }
    }

    void check() {
        List<LedgerEntry> log = rig.ledgerLog();
        log.subList(entriesSeen, log.size()).forEach(this::follow);
        entriesSeen = log.size();
        everyManifestHasItsVerdict();
        warehouseIsTheReplay();
    }

    private static Run runOf(LedgerEntry entry) {
        return new Run(entry.date(), Objects.requireNonNullElse(entry.run(), ""));
    }

    private void follow(LedgerEntry entry) {
        Run run = runOf(entry);
        Try sent = tries.get(run);
        Set<HoldReason> waived = approvals.getOrDefault(run, Set.of());
        SnapshotState before = states.put(entry.id(), entry.state());
        if (entry.reason() == HoldReason.MASS_DELETE) {
            assertThat(isMassDelete(sent))
                    .as("held as a mass delete: %s", entry)
                    .isTrue();
        } else if (entry.state() == SnapshotState.APPLYING && before != SnapshotState.APPLYING) {
            assertThat(sent.flaw.hold == null || waived.contains(sent.flaw.hold))
                    .as("let in though %s: %s", sent.flaw, entry)
                    .isTrue();
            assertThat(sent.flaw).isNotEqualTo(Try.Flaw.CRASHED);
            assertThat(!isMassDelete(sent) || waived.contains(HoldReason.MASS_DELETE))
                    .as("a mass delete let in: %s", entry)
                    .isTrue();
            assertThat(entry.rows()).as("rows of %s", entry).isEqualTo(sent.rows.size());
            exact &= accepted.keySet().stream().allMatch(other -> other.date().isBefore(run.date()));
            accepted.put(run, sent.accepted());
        } else if (entry.state() == SnapshotState.RETRACTED) {
            exact = false;
            accepted.keySet().removeIf(other -> other.date().equals(run.date()));
        }
    }

    private boolean isMassDelete(Try sent) {
        return replay.isMassDelete(
                accepted.values(), sent.accepted(), settings.table.rules().maxMissing());
    }

    private void everyManifestHasItsVerdict() {
        List<LedgerEntry> sealed = rig.ledger().stream()
                .filter(entry -> entry.manifestOffset() != null)
                .toList();
        assertThat(sealed.stream().map(Audit::runOf))
                .containsExactlyInAnyOrderElementsOf(Maps.filterValues(tries, sent -> sent.flaw != Try.Flaw.CRASHED)
                        .keySet());
        for (LedgerEntry entry : sealed) {
            assertThat(entry.state())
                    .as("%s", entry)
                    .isNotIn(SnapshotState.RECEIVING, SnapshotState.APPLYING, SnapshotState.APPLIED);
            assertThat(entry.reason())
                    .as("%s", entry)
                    .isIn(null, tries.get(runOf(entry)).flaw.hold, HoldReason.MASS_DELETE, HoldReason.COLUMN_LOST);
        }
    }

    private void warehouseIsTheReplay() {
        List<Map<String, String>> expected =
                replay.chain(accepted.values()).stream().map(settings::chainRow).toList();
        List<Map<String, String>> found = rig.warehouse();
        assertThat(sorted(found)).isEqualTo(sorted(expected));
        for (Map<String, String> row : exact || settings.ignored.isEmpty() ? List.<Map<String, String>>of() : found) {
            Stream<Map<String, String>> sameKey = tries.values().stream()
                    .map(sent -> sent.rows.get(row.get("k") + "/" + row.get("k2")))
                    .filter(Objects::nonNull);
            assertThat(sameKey.anyMatch(sent ->
                            replay.sameTracked(sent, row) && ignoredOf(sent).equals(ignoredOf(row))))
                    .as("the ignored columns of %s come from a row with its tracked values", row)
                    .isTrue();
        }
    }

    private Map<String, String> ignoredOf(Map<String, String> row) {
        return Maps.filterKeys(row, settings.ignored::contains);
    }

    private List<String> sorted(List<Map<String, String>> rows) {
        return rows.stream()
                .map(row -> new TreeMap<>(Maps.filterKeys(row, column -> exact || !settings.ignored.contains(column)))
                        .toString())
                .sorted()
                .toList();
    }
}
