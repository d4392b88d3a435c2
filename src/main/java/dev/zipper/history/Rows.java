package dev.zipper.history;

/** The stored rows that points refer to. */
@FunctionalInterface
public interface Rows {
    Likeness compare(long left, long right);
}
