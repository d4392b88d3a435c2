package dev.zipper.past;

import com.google.common.collect.Iterables;
import com.google.common.collect.Range;
import com.google.common.collect.RangeMap;
import com.google.common.collect.TreeRangeMap;
import dev.zipper.column.Role;
import dev.zipper.row.DeletedFlag;
import dev.zipper.row.Row;
import dev.zipper.row.RowComparer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Makes one key's rows into versions that follow each other. Each row is laid over those before it, so in an overlap the
 * later wins, and an earlier one that outlasts it goes on afterwards.
 */
record Tidier(PastOptions options, RowComparer comparer, Survey survey) {
    /** A row with the days on which it counts. An open one lasts until the day after the import's last. */
    record Piece(long begin, long until, Row row) {}

    List<Piece> tidy(String key, List<Span> spans) {
        spans.sort(Span.ORDER);
        long limit = options.through().toEpochDay() + 1;
        RangeMap<Long, Span> days = TreeRangeMap.create();
        for (int i = 0; i < spans.size(); i++) {
            Span span = spans.get(i);
            if (i + 1 < spans.size()) {
                survey.looksHalfOpen += span.end() == spans.get(i + 1).begin() ? 1 : 0;
                survey.looksClosed += span.end() + 1 == spans.get(i + 1).begin() ? 1 : 0;
            }
            long until = Math.min(limit, options.closed() ? span.end() + 1 : span.end());
            if (span.begin() >= limit) {
                survey.later++;
            } else if (until <= span.begin()) {
                survey.empty++;
            } else {
                Range<Long> held = Range.closedOpen(span.begin(), until);
                noteOverlap(key, span, days.subRangeMap(held).asMapOfRanges().values());
                days.put(held, span);
            }
        }
        List<Piece> pieces = merged(days.asMapOfRanges());
        survey.rows += spans.size();
        survey.keys += pieces.isEmpty() ? 0 : 1;
        return pieces;
    }

    private void noteOverlap(String key, Span span, Collection<Span> beneath) {
        Span rival = Iterables.find(beneath, other -> !same(other.row(), span.row()), null);
        if (rival != null) {
            survey.overlap(() -> "'%s': %s, and %s".formatted(key, rival, span));
            survey.ties += Span.ORDER.compare(rival, span) == 0 ? 1 : 0;
        } else if (!beneath.isEmpty()) {
            survey.duplicates++;
        }
    }

    /** Neighbours that differ only in {@code overwrite} columns are one version, whose rows are both needed. */
    private List<Piece> merged(Map<Range<Long>, Span> days) {
        List<Piece> pieces = new ArrayList<>();
        Span before = null;
        for (Map.Entry<Range<Long>, Span> next : days.entrySet()) {
            Span span = next.getValue();
            Piece piece = new Piece(next.getKey().lowerEndpoint(), next.getKey().upperEndpoint(), span.row());
            if (DeletedFlag.of(span.row())) {
                survey.deleted++;
                continue;
            }
            Piece last = Iterables.getLast(pieces, null);
            boolean continues = last != null
                    && last.until() == piece.begin()
                    && comparer.agree(last.row(), piece.row(), Role.TRACKED);
            survey.versions += continues ? 0 : 1;
            survey.neighbours += continues && before != null && before.end() <= span.begin() ? 1 : 0;
            if (last != null && continues && comparer.agree(last.row(), piece.row(), Role.OVERWRITE)) {
                pieces.set(pieces.size() - 1, new Piece(last.begin(), piece.until(), last.row()));
            } else {
                pieces.add(piece);
            }
            before = span;
        }
        return pieces;
    }

    private boolean same(Row left, Row right) {
        return DeletedFlag.of(left) == DeletedFlag.of(right)
                && comparer.agree(left, right, Role.TRACKED)
                && comparer.agree(left, right, Role.OVERWRITE);
    }
}
