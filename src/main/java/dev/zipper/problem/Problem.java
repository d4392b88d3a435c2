package dev.zipper.problem;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * An error for a user, shown without a stack trace. The message says where, what was expected, what was found and what
 * to do, and holds no secret.
 */
public final class Problem extends RuntimeException {
    /** The exit status of a command that ends with a problem. */
    public enum Exit {
        FAILED(1),
        BAD_INPUT(2),
        HELD(3),
        TIMED_OUT(4);

        private final int status;

        Exit(int status) {
            this.status = status;
        }

        public int status() {
            return status;
        }
    }

    private final Exit exit;

    public Problem(Exit exit, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.exit = exit;
    }

    /** Bad usage, configuration or input: trying again unchanged cannot help. */
    public static Problem badInput(String message) {
        return new Problem(Exit.BAD_INPUT, message, null);
    }

    /** Something that Zipper depends on is down or has refused. */
    public static Problem failed(String message) {
        return new Problem(Exit.FAILED, message, null);
    }

    public static Problem failed(String message, Throwable cause) {
        return new Problem(Exit.FAILED, message, cause);
    }

    public Exit exit() {
        return exit;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
