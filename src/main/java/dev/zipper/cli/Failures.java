package dev.zipper.cli;

import com.google.common.base.Throwables;
import dev.zipper.kafka.Clients;
import dev.zipper.problem.Problem;
import dev.zipper.problem.Suggestion;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import org.apache.kafka.common.KafkaException;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever ends a command into one message and an exit status. Only a bug shows a stack trace. */
final class Failures {
    private Failures() {}

    static int usage(ParameterException mistake) {
        CommandLine command = mistake.getCommandLine();
        PrintWriter err = command.getErr();
        if (command.getParent() == null
                && command.getParseResult().originalArgs().isEmpty()) {
            command.usage(err);
        } else {
            tell(
                    err,
                    "%s Try '%s --help'."
                            .formatted(
                                    sentence(mistake), command.getCommandSpec().qualifiedName()));
        }
        return Problem.Exit.BAD_INPUT.status();
    }

    private static String sentence(ParameterException mistake) {
        if (!(mistake instanceof UnmatchedArgumentException unmatched)
                || unmatched.getUnmatched().isEmpty()) {
            return mistake.getMessage() + ".";
        }
        CommandLine command = mistake.getCommandLine();
        String found = unmatched.getUnmatched().getFirst();
        if (unmatched.isUnknownOption()) {
            return "There is no option '%s'.%s"
                    .formatted(
                            found,
                            Suggestion.didYouMean(
                                    found, command.getCommandSpec().optionsMap().keySet()));
        }
        return command.getSubcommands().isEmpty()
                ? "The argument '%s' is one too many.".formatted(found)
                : "There is no command '%s'.%s"
                        .formatted(
                                found,
                                Suggestion.didYouMean(
                                        found, command.getSubcommands().keySet()));
    }

    static int report(Exception failure, PrintWriter err) {
        Logs.explain(failure);
        if (failure instanceof StandardOutput.Lost lost) {
            if (!lost.readerLeft()) {
                tell(err, "The output is incomplete: " + lost.getMessage() + ".");
            }
            return Problem.Exit.FAILED.status();
        }
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            if (cause instanceof Problem problem) {
                return report(problem, err);
            }
        }
        if (failure instanceof KafkaException) {
            return report(Clients.problem(failure), err);
        }
        if (failure instanceof IOException || failure instanceof UncheckedIOException) {
            return report(
                    Problem.failed("Reading or writing failed: " + Throwables.getRootCause(failure), failure), err);
        }
        tell(err, "This is a fault in Zipper. Please report it, with the lines below.");
        failure.printStackTrace(err);
        return Problem.Exit.FAILED.status();
    }

    private static int report(Problem problem, PrintWriter err) {
        tell(err, problem.getMessage());
        return problem.exit().status();
    }

    static void tell(PrintWriter err, String message) {
        err.println("zipper: " + TerminalText.lines(message));
    }
}
