package dev.zipper.bytes;

import static java.util.Objects.requireNonNull;

/** Bytes that are not what they should be. It has no stack trace, since bad input can raise it for every record. */
public final class Malformed extends RuntimeException {
    public Malformed(String message) {
        super(message, null, false, false);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
