package dev.zipper.source;

import org.apache.commons.lang3.StringUtils;

/** A cell that its column's type cannot hold exactly. The message is advice; the catcher knows the place and value. */
final class BadCell extends RuntimeException {
    private static final int MAX_SHOWN = 60;

    BadCell(String advice) {
        super(advice, null, false, false);
    }

    static BadCell wouldLoseDigits() {
        return new BadCell("It does not fit, and Zipper never rounds. Widen the type in the schema.");
    }

    /** A cell's text as a message quotes it. */
    static String shown(String text) {
        return StringUtils.abbreviate(text, MAX_SHOWN).replaceAll("\\p{Cntrl}", "?");
    }

    static BadCell unsupported(String column, String type) {
        return new BadCell("Column '%s' is %s, which Zipper cannot hold. Export it as text, or leave it out."
                .formatted(column, type));
    }
}
