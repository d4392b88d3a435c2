package dev.zipper.source;

/**
 * What stands between a file's fields.
 *
 * @param spaced whether a space after the sign belongs to it, and not to the next value
 */
record Separator(char sign, boolean spaced) {}
