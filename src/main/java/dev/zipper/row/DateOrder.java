package dev.zipper.row;

/** How to read a date of digits alone whose year comes last, such as {@code 03/04/2020}. */
public enum DateOrder {
    /** It is refused. */
    UNKNOWN,
    DAY_FIRST,
    MONTH_FIRST
}
