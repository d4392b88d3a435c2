package dev.zipper.config;

import dev.zipper.problem.Problem;
import java.io.StringReader;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;

/**
 * Parses YAML only as far as its nodes, where {@code no} and {@code 001} are still text and everything has its line.
 * The parser's own messages quote the file, which may hold secrets, so none is passed on, even as a cause.
 */
final class YamlText {
    private static final int MAX_ALIASES = 10_000;

    private YamlText() {}

    /** Null for a file with nothing in it. */
    static @Nullable Node parse(String yaml, String file) {
        LoaderOptions options = new LoaderOptions();
        options.setMergeOnCompose(true);
        options.setMaxAliasesForCollections(MAX_ALIASES);
        try {
            return new Yaml(options).compose(new StringReader(yaml));
        } catch (MarkedYAMLException e) {
            Mark opened = e.getContextMark();
            Mark mark = e.getProblemMark();
            String within = opened == null || opened.getLine() == mark.getLine()
                    ? ""
                    : ", in what begins on line " + (opened.getLine() + 1);
            throw Problem.badInput(
                    "%s, line %d, column %d: This is not valid YAML%s. Indent with spaces, close every quote and bracket, and put single quotes around a value that holds ${...} or punctuation."
                            .formatted(file, mark.getLine() + 1, mark.getColumn() + 1, within));
        } catch (YAMLException e) {
            throw Problem.badInput(
                    "%s is not YAML that can be read: it holds control characters, has over %d characters, or nests over %d deep. Save it as plain UTF-8 text."
                            .formatted(file, options.getCodePointLimit(), options.getNestingDepthLimit()));
        }
    }
}
