package dev.zipper.snapshot;

import dev.zipper.protocol.Finding;
import dev.zipper.protocol.Run;
import java.util.Locale;
import java.util.stream.Collectors;

/** The recurring parts of what the ledger tells an operator. */
record Wording(String table, Run run) {
    static String number(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    static String count(long value, String noun) {
        return number(value) + " " + noun + (value == 1 ? "" : "s");
    }

    static String samples(Finding finding) {
        if (finding.samples().isEmpty()) {
            return "";
        }
        return finding.samples().stream()
                .map(sample -> "'" + sample + "'")
                .collect(Collectors.joining(
                        ", ", finding.count() > finding.samples().size() ? " (such as " : " (", ")"));
    }

    /** A run's name as one word of a shell command. */
    static String shellWord(String text) {
        return text.matches("\\w[\\w.:+@-]*") ? text : "'" + text.replace("'", "'\\''") + "'";
    }

    /** A command about this snapshot, ready to paste. */
    String command(String verb, String options) {
        return "`zipper " + verb + " " + table + " --date " + run.date()
                + (run.name().isEmpty() ? "" : " --run " + shellWord(run.name())) + options + "`";
    }

    String resendOrDiscard() {
        return "end it again under a new run, or drop it with " + command("discard", "") + ".";
    }

    String approveOr(String effect) {
        return "If that is right, " + command("approve", "") + " " + effect + ". If not, s" + resendOrDiscard();
    }

    String approvePartOr() {
        return "To take it as it is, run " + command("approve", " --delta")
                + " (missing keys stay as they are), or with --full (they close). Otherwise s" + resendOrDiscard();
    }
}
