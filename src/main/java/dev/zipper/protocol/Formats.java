package dev.zipper.protocol;

import dev.zipper.problem.Problem;

/** The check that every reader of a stored format makes first. */
public final class Formats {
    private Formats() {}

    public static void require(String what, int found, int known) {
        if (found != known) {
            throw Problem.failed(
                    "A stored %s has format version %d, and this Zipper reads version %d. Run the release that wrote it, or a later one."
                            .formatted(what, found, known));
        }
    }
}
