package dev.zipper.partition;

import java.util.function.BooleanSupplier;

/** A command being carried out, in slices short enough for a transaction. */
interface Task {
    /** Works until it is done, which it says, or until no time is left. Each call gets somewhere. */
    boolean advance(BooleanSupplier timeLeft);
}
