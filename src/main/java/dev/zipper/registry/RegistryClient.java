package dev.zipper.registry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.net.PercentEscaper;
import dev.zipper.problem.Problem;
import dev.zipper.registry.RegistryHttp.Answer;
import java.net.URL;
import java.util.Map;
import org.apache.avro.Schema;

/**
 * The few calls of Confluent's Schema Registry API that Zipper needs. Thread-safe. A call blocks for seconds at most,
 * and throws a {@link Problem} if the registry is down or refuses.
 */
public final class RegistryClient {
    /** The property that holds the registry's URL. */
    public static final String URL = "schema.registry.url";

    /** The API's error code for a schema that does not exist. A bare 404 may come from a proxy or a wrong URL. */
    public static final int SCHEMA_NOT_FOUND = 40403;

    private static final PercentEscaper PATH_SEGMENT = new PercentEscaper("-_.", false);

    private final RegistryHttp http;
    private final Cache<SchemaRef, Schema> schemas =
            CacheBuilder.newBuilder().maximumSize(1000).build();

    /** @param properties under the names of Confluent's client */
    public RegistryClient(Map<String, String> properties) {
        http = new RegistryHttp(properties);
    }

    /**
     * The schema that a record names. Only a schema that was found is remembered.
     *
     * @throws UnusableSchema if the registry says that there is none, or holds something other than usable Avro
     */
    public Schema schema(SchemaRef ref) {
        Schema schema = schemas.getIfPresent(ref);
        if (schema == null) {
            schema = fetch(ref);
            schemas.put(ref, schema);
        }
        return schema;
    }

    /** The schema's id, the same however often it is registered. */
    public int register(String subject, Schema schema) {
        Answer answer = http.send(
                "POST", "subjects/" + PATH_SEGMENT.escape(subject) + "/versions", object("schema", schema.toString()));
        JsonNode id = answer.body().path("id");
        require(answer, id.isInt(), "register a schema under " + subject);
        return id.intValue();
    }

    /** Turns off the registry's compatibility check for one subject. */
    public void allowAnyEvolution(String subject) {
        Answer answer = http.send("PUT", "config/" + PATH_SEGMENT.escape(subject), object("compatibility", "NONE"));
        // Apicurio takes NONE as the removal of the subject's rule, and answers 404 if there is none to remove.
        boolean noRule = answer.status() == 404 && answer.body().has("error_code");
        if (!noRule) {
            require(answer, answer.body().isObject(), "set the compatibility of " + subject + " to NONE");
        }
    }

    /** Returns if a registry answers at the URL. */
    public void check() {
        Answer answer = http.send("GET", "schemas/types", null);
        require(answer, answer.body().isArray(), "list its schema types");
    }

    private Schema fetch(SchemaRef ref) {
        String path = ref instanceof SchemaRef.Id id ? "ids/" + id.id() : "guids/" + ((SchemaRef.Guid) ref).guid();
        Answer answer = http.send("GET", "schemas/" + path, null);
        JsonNode body = answer.body();
        if (body.path("error_code").asInt() == SCHEMA_NOT_FOUND) {
            throw new UnusableSchema("the registry has no " + ref);
        }
        if (ref instanceof SchemaRef.Guid && answer.status() == 404) {
            // If the rest of the API is there, this call is not: the registry is older than GUIDs.
            check();
            throw new UnusableSchema("the registry cannot look up " + ref + ", since it has only schema ids");
        }
        require(answer, body.path("schema").isTextual(), "look up " + ref);
        String type = body.path("schemaType").asText("AVRO");
        if (!type.equals("AVRO")) {
            throw new UnusableSchema(ref + " is " + type + ", not Avro");
        }
        return SchemaText.resolve(body, this::version, ref.toString());
    }

    /** A registry deletes no version that another refers to, so one that it lacks is its fault and not the record's. */
    private JsonNode version(String subject, String version) {
        Answer answer = http.send(
                "GET",
                "subjects/%s/versions/%s".formatted(PATH_SEGMENT.escape(subject), PATH_SEGMENT.escape(version)),
                null);
        require(
                answer,
                answer.body().path("schema").isTextual(),
                "look up version %s of %s, which a schema refers to".formatted(version, subject));
        return answer.body();
    }

    private static JsonNode object(String name, String value) {
        return JsonNodeFactory.instance.objectNode().put(name, value);
    }

    private static void require(Answer answer, boolean wellFormed, String action) {
        if (answer.status() != 200 || !wellFormed) {
            String message = answer.body().path("message").asText("not an answer of Confluent's API");
            throw Problem.failed("The schema registry at %s did not %s: it answered HTTP %d (%s). %s"
                    .formatted(answer.registry(), action, answer.status(), message, advice(answer.status())));
        }
    }

    private static String advice(int status) {
        return switch (status) {
            case 401, 403 -> "Check the registry section, and what the registry allows Zipper to do.";
            case 409, 422 -> "Change the schema, or the subject's settings in the registry.";
            default -> "Check that the registry is healthy, and that " + URL + " is the root of its API.";
        };
    }
}
