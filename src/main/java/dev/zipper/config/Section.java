package dev.zipper.config;

import dev.zipper.problem.Suggestion;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;

/**
 * A mapping in the file. Asking for a setting is what declares it: {@link #refuseOthers} reports the keys that nobody
 * asked for. A value that cannot be read gives the default, so that reading goes on to the next problem.
 */
final class Section {
    private final Entry whole;
    private final Map<String, Entry> entries = new LinkedHashMap<>();
    private final Set<String> declared = new LinkedHashSet<>();

    Section(Entry whole, List<NodeTuple> tuples, FlowStyle style) {
        this.whole = whole;
        for (NodeTuple tuple : tuples) {
            String name = tuple.getKeyNode() instanceof ScalarNode key ? key.getValue() : "";
            Entry entry = whole.child(name, tuple.getKeyNode(), tuple.getValueNode());
            if (name.isEmpty() || (style == FlowStyle.FLOW && entry.isBlank())) {
                // Not quoted, since it may be the rest of a password that held a comma.
                whole.findings()
                        .add(
                                entry.place(),
                                whole.path(),
                                "Expected 'name: value' at column %d. Put a space after the colon, and quotes around a value that is empty or holds a comma."
                                        .formatted(entry.place().getStartMark().getColumn() + 1));
            } else if (entries.putIfAbsent(name, entry) != null) {
                entry.report("This is given twice. Keep one.");
            }
        }
    }

    static Section empty(Entry whole) {
        return new Section(whole, List.of(), FlowStyle.BLOCK);
    }

    /** For a section whose keys are the user's to choose. */
    Map<String, Entry> entries() {
        return entries;
    }

    @Nullable
    Entry entry(String name) {
        declared.add(name);
        return entries.get(name);
    }

    <T> T value(String name, Form<T> form, T fallback) {
        return Objects.requireNonNullElse(optional(name, form), fallback);
    }

    <T> @Nullable T optional(String name, Form<T> form) {
        Entry entry = entry(name);
        return entry == null ? null : entry.value(form);
    }

    /** For a setting whose default is none, which may also be written out. */
    <T> @Nullable T valueOrNone(String name, Form<T> form) {
        Entry entry = entry(name);
        return entry == null || entry.isNone() ? null : entry.value(form);
    }

    <T> List<T> listOrNone(String name, Form<T> form) {
        Entry entry = entry(name);
        return entry == null || entry.isNone() ? List.of() : entry.list(form);
    }

    /** The entry, or null after a finding that shows the example. */
    @Nullable
    Entry required(String name, String example) {
        Entry entry = entry(name);
        if (entry == null) {
            whole.report("'%s' is missing. Add it, as in %s: %s".formatted(name, name, example));
        }
        return entry;
    }

    /** Reports at the setting if the file has it, else at the section. */
    void report(String name, String message) {
        entries.getOrDefault(name, whole).report(message);
    }

    void report(String message) {
        whole.report(message);
    }

    void refuseOthers() {
        entries.forEach((name, entry) -> {
            if (!declared.contains(name)) {
                String suggestion = Suggestion.didYouMean(name, declared);
                entry.report("There is no such setting."
                        + (suggestion.isEmpty() ? " Use one of: " + String.join(", ", declared) + "." : suggestion));
            }
        });
    }
}
