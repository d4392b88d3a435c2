package dev.zipper.registry;

/** The registry's final word that a schema does not exist, or is no Avro that can be read: asking again cannot help. */
public final class UnusableSchema extends RuntimeException {
    public UnusableSchema(String message) {
        super(message);
    }
}
