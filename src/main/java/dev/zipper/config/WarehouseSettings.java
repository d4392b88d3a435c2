package dev.zipper.config;

import org.jspecify.annotations.Nullable;

/** The database that holds the zipper tables. */
public record WarehouseSettings(
        String url, @Nullable String user, @Nullable String password) {
    /** Leaves out the URL and the password. */
    @Override
    public String toString() {
        return "WarehouseSettings[" + user + "]";
    }
}
