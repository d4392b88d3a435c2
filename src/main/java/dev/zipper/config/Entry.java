package dev.zipper.config;

import dev.zipper.problem.Problem;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * A value in the file. Reading it in a shape that it does not have adds a finding and gives nothing.
 *
 * @param place the node whose line a finding names
 * @param secret whether findings must not quote the value
 */
record Entry(String path, Node place, Node node, boolean secret, Secrets secrets, Findings findings) {
    private static final Set<String> NONE = Set.of("none", "null", "~");

    Entry child(String name, Node key, Node value) {
        return new Entry(path.isEmpty() ? name : path + "." + name, key, value, secret, secrets, findings);
    }

    Entry asSecret() {
        return new Entry(path, place, node, true, secrets, findings);
    }

    void report(String message) {
        findings.add(place, path, message);
    }

    /** Whether nothing follows the colon. */
    boolean isBlank() {
        return node instanceof ScalarNode scalar
                && scalar.isPlain()
                && scalar.getValue().isEmpty();
    }

    boolean isEmptyList() {
        return node instanceof SequenceNode sequence && sequence.getValue().isEmpty();
    }

    /** Whether the value is a bare {@code none}, or one of YAML's spellings of it. */
    boolean isNone() {
        return node instanceof ScalarNode scalar && scalar.isPlain() && NONE.contains(scalar.getValue());
    }

    <T> @Nullable T value(Form<T> form) {
        if (!(node instanceof ScalarNode scalar)) {
            refuse(form.expected());
            return null;
        }
        if (!scalar.getTag().startsWith(Tag.PREFIX) || (scalar.getAnchor() != null && isBlank())) {
            report("YAML gives a leading ! or & a meaning of its own. Put single quotes around the value.");
            return null;
        }
        try {
            T value = form.parser().parse(secrets.fill(scalar.getValue()));
            if (value == null) {
                refuse(form.expected());
            }
            return value;
        } catch (Problem problem) {
            report(problem.getMessage());
            return null;
        }
    }

    /** A single value counts as a list of one. */
    <T> List<T> list(Form<T> form) {
        List<Node> items = node instanceof SequenceNode sequence ? sequence.getValue() : List.of(node);
        return items.stream()
                .map(item -> new Entry(path, place, item, secret, secrets, findings).value(form))
                .filter(Objects::nonNull)
                .toList();
    }

    /** Nothing after the colon counts as an empty section. */
    @Nullable
    Section section(String expected) {
        if (node instanceof MappingNode mapping) {
            return new Section(this, mapping.getValue(), mapping.getFlowStyle());
        }
        if (isBlank()) {
            return Section.empty(this);
        }
        refuse(expected);
        return null;
    }

    private void refuse(String expected) {
        report("Expected %s, and found %s.".formatted(expected, found()));
    }

    private String found() {
        if (!(node instanceof ScalarNode scalar)) {
            return node instanceof SequenceNode ? "a list" : "a section";
        }
        if (scalar.getValue().isBlank()) {
            return "nothing";
        }
        return secret || path.isEmpty() ? "other text" : "'" + scalar.getValue() + "'";
    }
}
