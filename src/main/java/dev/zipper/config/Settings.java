package dev.zipper.config;

import dev.zipper.problem.Problem;
import dev.zipper.problem.Suggestion;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A whole configuration. A section that the file leaves out holds the address at which {@code local} embeds it.
 *
 * @param kafka client and Streams properties
 * @param registry Confluent's client properties
 * @param warehouse null for {@code warehouse: none}
 * @param omitted the sections that the file leaves out
 */
public record Settings(
        Map<String, String> kafka,
        Map<String, String> registry,
        ConnectSettings connect,
        @Nullable WarehouseSettings warehouse,
        Set<Section> omitted,
        List<TableSettings> tables) {

    /** The services that {@code local} can embed. */
    public enum Section {
        KAFKA,
        REGISTRY,
        CONNECT,
        WAREHOUSE
    }

    /** The table of that name, or a problem that suggests one. */
    public TableSettings table(String name) {
        List<String> names = tables.stream().map(TableSettings::name).toList();
        if (!names.contains(name)) {
            throw Problem.badInput("The configuration has no table '%s'; it has %s.%s"
                    .formatted(
                            name,
                            names.isEmpty() ? "none" : String.join(", ", names),
                            Suggestion.didYouMean(name, names)));
        }
        return tables.get(names.indexOf(name));
    }

    /** The values that may hold secrets which a sink needs, by their place in the file. */
    public Map<String, String> sinkSecrets() {
        Map<String, String> secrets = new HashMap<>();
        registry.forEach((name, value) -> secrets.put("registry." + name, value));
        if (warehouse != null) {
            secrets.put("warehouse.url", warehouse.url());
            secrets.put("warehouse.password", Objects.requireNonNullElse(warehouse.password(), ""));
        }
        return secrets;
    }

    /** Leaves out the sections, which hold secrets. */
    @Override
    public String toString() {
        return "Settings" + tables;
    }
}
