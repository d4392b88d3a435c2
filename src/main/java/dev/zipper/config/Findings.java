package dev.zipper.config;

import dev.zipper.problem.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.yaml.snakeyaml.nodes.Node;

/** What is wrong with a file, gathered so that one message tells it all. */
final class Findings {
    private record Finding(int line, String text) {}

    private final String file;
    private final List<Finding> found = new ArrayList<>();

    Findings(String file) {
        this.file = file;
    }

    /** The path is the setting's place in the file, such as {@code tables.account.key}; empty at the top. */
    void add(Node node, String path, String message) {
        int line = node.getStartMark().getLine() + 1;
        found.add(new Finding(line, "line %d%s: %s".formatted(line, path.isEmpty() ? "" : ", " + path, message)));
    }

    void throwIfAny() {
        if (found.size() == 1) {
            throw Problem.badInput(file + ", " + found.getFirst().text());
        }
        if (!found.isEmpty()) {
            throw Problem.badInput(found.stream()
                    .sorted(Comparator.comparingInt(Finding::line))
                    .map(finding -> "\n  " + finding.text())
                    .collect(Collectors.joining("", file + " has " + found.size() + " problems:", "")));
        }
    }
}
