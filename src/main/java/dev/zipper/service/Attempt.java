package dev.zipper.service;

import dev.zipper.protocol.Report;
import org.jspecify.annotations.Nullable;

/** An errand under way. It is asked again and again until it has its report. */
interface Attempt {
    /**
     * Does what can be done now.
     *
     * @return null while it has to wait
     * @throws Problem if something that it needs is down
     */
    @Nullable
    Report poll();
}
