package dev.zipper.config;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.zipper.problem.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;

/** Adds a table to a configuration file, and leaves the rest of its text as it is. */
public final class NewTable {
    private static final YAMLMapper YAML = YAMLMapper.builder()
            .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
            .disable(YAMLGenerator.Feature.SPLIT_LINES)
            .enable(YAMLGenerator.Feature.MINIMIZE_QUOTES, YAMLGenerator.Feature.INDENT_ARRAYS_WITH_INDICATOR)
            .build();
    private static final String TABLES = "tables";

    private final Path file;
    private final String name;
    private final String text;

    /** Throws a problem if the file has that table already. The file need not exist. */
    public NewTable(Path file, String name) throws IOException {
        this.file = file;
        this.name = name;
        text = Files.exists(file) ? SettingsFile.text(file) : "";
        if (member(member(YamlText.parse(text, file.toString()), TABLES), name) != null) {
            throw Problem.badInput("%s has the table '%s' already. Choose another name, or take that table out first."
                    .formatted(file, name));
        }
    }

    /** The table that a section would give, or a problem that says what is wrong with the section. */
    public static TableSettings parse(String name, ObjectNode section, Path baseDir) {
        return SettingsFile.parse(nest(TABLES, nest(name, section)).toString(), baseDir)
                .table(name);
    }

    public void write(ObjectNode section) throws IOException {
        Node root = YamlText.parse(text, file.toString());
        Node tables = member(root, TABLES);
        ObjectNode table = nest(name, section);
        String edited;
        if (tables instanceof MappingNode mapping) {
            edited = extended(mapping, table);
        } else if (tables != null) {
            edited = withLines(tables.getEndMark().getLine() + 1, 2, table);
        } else {
            edited = root instanceof MappingNode mapping
                    ? extended(mapping, nest(TABLES, table))
                    : withLines(Integer.MAX_VALUE, 0, nest(TABLES, table));
        }
        if (member(member(YamlText.parse(edited, file + " with the new table"), TABLES), name) == null) {
            throw Problem.badInput("%s has no 'tables' section that can take another. Add this yourself:%n%s"
                    .formatted(file, YAML.writeValueAsString(table)));
        }
        Files.writeString(file, edited);
    }

    private String extended(MappingNode mapping, ObjectNode member) throws IOException {
        if (mapping.getFlowStyle() == DumperOptions.FlowStyle.FLOW) {
            int afterBrace = text.indexOf(
                            '{',
                            text.offsetByCodePoints(0, mapping.getStartMark().getIndex()))
                    + 1;
            String json = member.toString();
            return text.substring(0, afterBrace)
                    + json.substring(1, json.length() - 1)
                    + (mapping.getValue().isEmpty() ? "" : ", ")
                    + text.substring(afterBrace);
        }
        Mark end = mapping.getEndMark();
        return withLines(
                end.getLine() + (end.getColumn() > 0 ? 1 : 0),
                mapping.getValue().getFirst().getKeyNode().getStartMark().getColumn(),
                member);
    }

    /** Inserts before a line, and before the comments and blank lines that lead up to it. */
    private String withLines(int before, int indent, ObjectNode member) throws IOException {
        List<String> lines = new ArrayList<>(text.lines().toList());
        int at = Math.min(before, lines.size());
        while (at > 0
                && at < lines.size()
                && (lines.get(at - 1).isBlank() || lines.get(at - 1).startsWith("#"))) {
            at--;
        }
        lines.addAll(at, YAML.writeValueAsString(member).indent(indent).lines().toList());
        String lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
        return String.join(lineEnd, lines) + lineEnd;
    }

    private static @Nullable Node member(@Nullable Node node, String name) {
        return node instanceof MappingNode mapping
                ? mapping.getValue().stream()
                        .filter(tuple -> tuple.getKeyNode() instanceof ScalarNode key
                                && key.getValue().equals(name))
                        .map(NodeTuple::getValueNode)
                        .findFirst()
                        .orElse(null)
                : null;
    }

    private static ObjectNode nest(String name, ObjectNode value) {
        return JsonNodeFactory.instance.objectNode().set(name, value);
    }
}
