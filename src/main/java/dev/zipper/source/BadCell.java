package dev.zipper.source;

/** A cell that its column's type cannot hold exactly. The message is advice; the catcher knows the place and value. */
final class BadCell extends RuntimeException {
    BadCell(String advice) {
        super(advice, null, false, false);
    }

    static BadCell wouldLoseDigits() {
        return new BadCell("It does not fit, and Zipper never rounds. Widen the type in the schema.");
    }
}
