package dev.zipper.snapshot;

import dev.zipper.protocol.HoldReason;

/**
 * Why a snapshot is not let in.
 *
 * @param detail what was expected, what was found, and what to do
 */
record Hold(HoldReason reason, String detail) {}
