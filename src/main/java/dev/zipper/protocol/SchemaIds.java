package dev.zipper.protocol;

/** The registry's ids of the chain's key and value schemas. */
public record SchemaIds(int key, int value) {
    /** For a table that has no columns yet, and so no chain rows. */
    public static final SchemaIds NONE = new SchemaIds(0, 0);
}
