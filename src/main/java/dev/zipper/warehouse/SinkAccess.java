package dev.zipper.warehouse;

import org.jspecify.annotations.Nullable;

/**
 * How a sink connects to the warehouse.
 *
 * @param multiRowSuffix to append to the URL for speed, by a sink that never has a key twice in one batch
 * @param sessionSql to run on each new connection
 */
public record SinkAccess(
        String url,
        String multiRowSuffix,
        String user,
        @Nullable String password,
        @Nullable String sessionSql) {

    /** Leaves out the URL and the password. */
    @Override
    public String toString() {
        return "SinkAccess[" + user + "]";
    }
}
