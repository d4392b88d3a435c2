package dev.zipper.source;

import com.google.common.base.CharMatcher;
import java.util.regex.Pattern;

/** Reads numbers whose decimal mark is known. The other mark, a space or an apostrophe may then group thousands. */
final class DecimalMark {
    private DecimalMark() {}

    static Conversion before(Conversion plain, char mark) {
        String groupers = (mark == '.' ? "," : ".") + "'’ \u00a0\u202f";
        CharMatcher grouper = CharMatcher.anyOf(groupers).precomputed();
        Pattern grouped = Pattern.compile(
                "[-+−]?[1-9]\\d{0,2}([%s])\\d{3}(?:\\1\\d{3})*+(?:[%s]\\d+)?".formatted(groupers, mark));
        return new Conversion(plain.expected(), (chars, from, to, out) -> {
            String text = new String(chars, from, to - from);
            if (grouper.matchesAnyOf(text) && !grouped.matcher(text).matches()) {
                throw new BadCell("The table's 'decimal-mark' is '%s', so other marks may only group digits in threes."
                        .formatted(mark));
            }
            char[] digits = grouper.removeFrom(text).replace(mark, '.').toCharArray();
            plain.writer().write(digits, 0, digits.length, out);
        });
    }
}
