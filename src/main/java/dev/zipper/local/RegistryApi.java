package dev.zipper.local;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.zipper.local.SchemaStore.Version;
import dev.zipper.registry.RegistryClient;
import dev.zipper.registry.SchemaText;
import dev.zipper.registry.UnusableSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.avro.Schema;

/**
 * The part of Confluent's Schema Registry API that serializers and deserializers call, for Avro. A schema is
 * kept and given out whole, with what it refers to written into it. Every subject has the compatibility level NONE, and nothing is ever deleted.
 */
final class RegistryApi {
    private final SchemaStore store;

    /** An error of the API. Its code is an HTTP status, or one with two more digits. */
    static final class Refusal extends RuntimeException {
        final int code;

        Refusal(int code, String message) {
            super(message);
            this.code = code;
        }

        int status() {
            return code < 1000 ? code : code / 100;
        }
    }

    RegistryApi(SchemaStore store) {
        this.store = store;
    }

    /** The answer, to be sent as JSON, to a request for the path with those decoded segments. */
    Object answer(String method, List<String> path, JsonNode body) throws IOException {
        return switch (method + " " + route(path)) {
            case "GET schemas/types" -> List.of("AVRO");
            case "GET schemas/ids/*" -> schema(Version::id, path.get(2));
            case "GET schemas/guids/*" -> schema(Version::guid, path.get(2));
            case "GET subjects" -> store.subjects();
            case "GET subjects/*/versions" ->
                versions(path.get(1)).stream().map(Version::version).toList();
            case "GET subjects/*/versions/*" -> version(path.get(1), path.get(3));
            case "POST subjects/*/versions" -> store.register(path.get(1), parse(body));
            case "POST subjects/*" -> lookUp(path.get(1), parse(body));
            case "GET config", "GET config/*" -> Map.of("compatibilityLevel", "NONE");
            case "PUT config", "PUT config/*" -> compatibility(body);
            default -> throw new Refusal(404, "The embedded registry does not have this call");
        };
    }

    /** The path, with a star for each name or number. */
    private static String route(List<String> path) {
        List<String> route = new ArrayList<>(path);
        for (int i = path.getFirst().equals("schemas") ? 2 : 1; i < route.size(); i += 2) {
            route.set(i, "*");
        }
        return String.join("/", route);
    }

    private Map<String, Object> schema(Function<Version, Object> name, String wanted) {
        Version found = found(store.find(each -> name.apply(each).toString().equalsIgnoreCase(wanted)));
        return Map.of("schema", found.schema(), "guid", found.guid());
    }

    private Version lookUp(String subject, Schema schema) {
        requireSubject(subject);
        return found(store.find(subject, schema));
    }

    private List<Version> versions(String subject) {
        requireSubject(subject);
        return store.versions(subject);
    }

    private Version version(String subject, String name) {
        List<Version> versions = versions(subject);
        String number = name.equals("latest") || name.equals("-1") ? String.valueOf(versions.size()) : name;
        return versions.stream()
                .filter(each -> String.valueOf(each.version()).equals(number))
                .findFirst()
                .orElseThrow(() -> new Refusal(40402, "Version " + name + " not found"));
    }

    private void requireSubject(String subject) {
        if (store.versions(subject).isEmpty()) {
            throw new Refusal(40401, "Subject '" + subject + "' not found");
        }
    }

    private static Version found(Optional<Version> version) {
        return version.orElseThrow(() -> new Refusal(RegistryClient.SCHEMA_NOT_FOUND, "Schema not found"));
    }

    private Schema parse(JsonNode body) {
        if (!body.path("schemaType").asText("AVRO").equals("AVRO")) {
            throw new Refusal(42201, "The embedded registry takes only Avro schemas");
        }
        try {
            return SchemaText.resolve(
                    body,
                    (subject, name) -> JsonNodeFactory.instance
                            .objectNode()
                            .put("schema", version(subject, name).schema()),
                    "The schema");
        } catch (UnusableSchema e) {
            throw new Refusal(42201, String.valueOf(e.getMessage()));
        }
    }

    private static Map<String, String> compatibility(JsonNode body) {
        if (!body.path("compatibility").asText().equalsIgnoreCase("NONE")) {
            throw new Refusal(42203, "The embedded registry checks no compatibility, so the only level is NONE");
        }
        return Map.of("compatibility", "NONE");
    }
}
