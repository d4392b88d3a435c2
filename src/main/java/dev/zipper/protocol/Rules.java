package dev.zipper.protocol;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The settings that say which snapshots are let in, and what they mean.
 *
 * @param kind of a snapshot whose manifest names none
 * @param keepMissing whether a key that a full snapshot lacks stays open
 * @param maxMissing the share of keys, from 0 to 1, that a snapshot may leave without a version
 */
public record Rules(
        SnapshotKind kind,
        boolean keepMissing,
        double maxMissing,
        long maxRejects,
        Duration abandonAfter,
        @Nullable Duration sealAfter) {

    public static final Rules DEFAULTS = new Rules(SnapshotKind.FULL, false, 0.25, 0, Duration.ofDays(7), null);
}
