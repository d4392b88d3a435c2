package dev.zipper.config;

import dev.zipper.problem.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Fills in <code>${env:NAME}</code> and <code>${file:PATH}</code>. What is filled in is not looked at again. */
public final class Secrets {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{(env|file):([^}]*)}");
    private static final Pattern SHELL_STYLE = Pattern.compile("\\$\\{\\w+}");

    private final Map<String, String> environment;
    private final Path baseDir;

    /** Files are looked for from {@code baseDir}. */
    public Secrets(Map<String, String> environment, Path baseDir) {
        this.environment = environment;
        this.baseDir = baseDir;
    }

    /**
     * The text with its references filled in. A file's last line end is left out.
     *
     * @throws Problem naming the reference that leads nowhere
     */
    public String fill(String text) {
        if (SHELL_STYLE.matcher(text).matches()) {
            throw Problem.badInput("Expected ${env:NAME} or ${file:PATH}, and found a reference with neither prefix.");
        }
        return REFERENCE.matcher(text).replaceAll(reference -> Matcher.quoteReplacement(lookUp(reference)));
    }

    /** A path of the configuration, which starts at its folder. */
    String path(String text) {
        return baseDir.toAbsolutePath().resolve(text).toString();
    }

    private String lookUp(MatchResult reference) {
        String name = reference.group(2);
        if (reference.group(1).equals("file")) {
            try {
                return StringUtils.chomp(Files.readString(baseDir.resolve(name)));
            } catch (IOException | InvalidPathException e) {
                throw Problem.badInput("%s names no readable UTF-8 file. A relative path starts at %s."
                        .formatted(reference.group(), baseDir.toAbsolutePath()));
            }
        }
        String value = environment.get(name);
        if (value == null) {
            throw Problem.badInput("The environment variable %s is not set. Export it first.".formatted(name));
        }
        return value;
    }
}
