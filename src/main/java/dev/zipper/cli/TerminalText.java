package dev.zipper.cli;

import static java.util.stream.Collectors.joining;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.utils.AttributedString;

/** Users' text as a terminal may be given it: with nothing that moves the cursor, recolours or reorders a line. */
final class TerminalText {
    private static final Pattern UNSEEN = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]");

    private TerminalText() {}

    /** One line, with control characters spelt as escapes. */
    static String line(String text) {
        return UNSEEN.matcher(text)
                .replaceAll(
                        found -> Matcher.quoteReplacement(escape(found.group().charAt(0))));
    }

    /** As {@link #line}, but with its line breaks kept. */
    static String lines(String text) {
        return text.lines().map(TerminalText::line).collect(joining(System.lineSeparator()));
    }

    /** The columns that a line takes: two for a Chinese character, none for a combining mark. */
    static int width(String line) {
        return new AttributedString(line).columnLength();
    }

    private static String escape(char unseen) {
        return switch (unseen) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> "\\u%04x".formatted((int) unseen);
        };
    }
}
