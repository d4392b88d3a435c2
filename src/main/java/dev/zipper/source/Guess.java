package dev.zipper.source;

import static java.util.Objects.requireNonNull;

import dev.zipper.bytes.ByteWriter;
import dev.zipper.config.Habits;
import dev.zipper.row.DateOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The type that all of a text column's values have, of those that change none of them. Numbers with a leading zero or
 * plus, and whole ones of over 15 digits, are codes, and stay text.
 */
final class Guess {
    private static final int MAX_WHOLE_DIGITS = 15;
    private static final int DECIMAL_DIGITS = 38;

    /** With more places than this, a number is taken for a printed double. */
    private static final int MAX_SCALE = 10;

    private static final Pattern CODE = Pattern.compile(
            "\\+.*|-?0\\d.*|-?\\d{" + (MAX_WHOLE_DIGITS + 1) + ",}|\\d+[eE]\\d+|[a-zA-Z]+(?<!NaN|Infinity|inf|nan)");
    private static final Pattern YEAR_LAST = Pattern.compile("\\d\\d?([-/.])\\d\\d?\\1\\d{4}( .*)?");
    private static final Pattern GROUPED = Pattern.compile("-?\\d[\\d.,]*,[\\d.]+");
    private static final Schema LONG = Schema.create(Schema.Type.LONG);
    private static final Schema DOUBLE = Schema.create(Schema.Type.DOUBLE);
    private static final Schema BOOLEAN = Schema.create(Schema.Type.BOOLEAN);
    private static final Schema DECIMAL = Types.decimal(DECIMAL_DIGITS, MAX_SCALE);

    private record Candidate(Schema type, FieldWriter writer) {}

    private final List<Candidate> candidates = new ArrayList<>();
    private final ByteWriter scratch = new ByteWriter();
    private final Habits habits;
    private final boolean pointMayGroup;
    private @Nullable String first;
    private boolean couldBeNumber = true;
    private boolean hasNumeral;
    private int scale;
    private @Nullable String doubt;

    Guess(Habits habits, boolean pointMayGroup) {
        this.habits = habits;
        this.pointMayGroup = pointMayGroup && habits.decimalMark() == null;
        for (Schema type : List.of(
                BOOLEAN,
                LONG,
                DECIMAL,
                DOUBLE,
                Types.DATE,
                Types.TIME,
                Types.timestamp(false, Times.Unit.MICROSECOND),
                Types.timestamp(true, Times.Unit.MICROSECOND))) {
            candidates.add(new Candidate(
                    type,
                    new FieldWriter(
                            type, new Numbers(false, habits.decimalMark()), new Times(habits.dateOrder(), null))));
        }
    }

    /** Whether no further value can change it. */
    boolean settled() {
        return candidates.isEmpty();
    }

    void see(String cell) {
        String text = cell.strip();
        if (text.isEmpty()) {
            return;
        }
        first = first == null ? text : first;
        boolean flag = text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false");
        couldBeNumber = couldBeNumber && !CODE.matcher(text).matches();
        if (couldBeNumber) {
            int mark = text.lastIndexOf(Objects.requireNonNullElse(habits.decimalMark(), '.'));
            scale = Math.max(scale, mark < 0 ? 0 : text.length() - mark - 1);
            hasNumeral |= Character.isDigit(text.charAt(text.length() - 1));
        }
        boolean exponent = text.indexOf('e') > 0 || text.indexOf('E') > 0;
        char[] chars = text.toCharArray();
        candidates.removeIf(candidate -> (candidate.type() == BOOLEAN && !flag)
                || (isNumber(candidate.type()) && (!couldBeNumber || (exponent && candidate.type() != DOUBLE)))
                || !takes(candidate, chars));
        if (settled()) {
            doubt = YEAR_LAST.matcher(text).matches() && habits.dateOrder() == DateOrder.UNKNOWN
                    ? doubt(text, "a date", "--date-order day-first or month-first")
                    : GROUPED.matcher(text).matches() && habits.decimalMark() == null ? numberDoubt(text) : null;
        }
    }

    Schema type() {
        if (first == null || groupsOrNot()) {
            return Types.TEXT;
        }
        Schema type = candidates.stream()
                .map(Candidate::type)
                .filter(candidate -> !isNumber(candidate)
                        || (hasNumeral && (candidate == DOUBLE || scale <= (candidate == LONG ? 0 : MAX_SCALE))))
                .findFirst()
                .orElse(Types.TEXT);
        return type == DECIMAL ? Types.decimal(DECIMAL_DIGITS, scale) : type;
    }

    /** Why the column stays text though it may be meant as more, or null. */
    @Nullable
    String doubt() {
        return groupsOrNot() ? numberDoubt(requireNonNull(first)) : doubt;
    }

    private boolean groupsOrNot() {
        return pointMayGroup && scale == 3 && candidates.stream().anyMatch(candidate -> candidate.type() == DECIMAL);
    }

    private boolean takes(Candidate candidate, char[] chars) {
        try {
            candidate.writer().write(chars, 0, chars.length, scratch.clear());
            return true;
        } catch (BadCell bad) {
            return false;
        }
    }

    private static boolean isNumber(Schema type) {
        return type == LONG || type == DECIMAL || type == DOUBLE;
    }

    private static String numberDoubt(String text) {
        return doubt(text, "a number", "--decimal-mark point or comma");
    }

    private static String doubt(String text, String kind, String option) {
        return "'%s' is ambiguous as %s; %s settles it".formatted(BadCell.shown(text), kind, option);
    }
}
