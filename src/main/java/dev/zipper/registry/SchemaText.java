package dev.zipper.registry;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.commons.lang3.StringUtils;

/** Reads the text of a schema that a producer has written with. */
public final class SchemaText {
    /** The parser's reason may quote the whole schema. */
    private static final int MAX_REASON = 300;

    private static final int MAX_REFERENCES = 500;

    private SchemaText() {}

    /**
     * Checks neither names nor defaults. Other languages' libraries allow what Java's refuses, such as the combining
     * marks of Devanagari and Thai, and neither matters for decoding.
     *
     * @param what names the schema in the error
     * @throws UnusableSchema if the text is no Avro schema
     */
    public static Schema parse(String text, String what) {
        return parse(parser(), text, what);
    }

    /**
     * As {@link #parse}, for a schema as the API gives it, with the {@code references} that define the names it uses.
     *
     * @param versions gives a version of a subject in the same form
     */
    public static Schema resolve(JsonNode described, BiFunction<String, String, JsonNode> versions, String what) {
        Set<String> texts = new LinkedHashSet<>();
        collect(described, versions, new HashSet<>(), texts, what);
        Schema.Parser parser = parser();
        texts.forEach(text -> parse(parser, text, "a reference of " + what));
        return parse(parser, described.path("schema").asText(), what);
    }

    /** Each text comes after those that it refers to. */
    private static void collect(
            JsonNode described,
            BiFunction<String, String, JsonNode> versions,
            Set<List<String>> seen,
            Set<String> texts,
            String what) {
        for (JsonNode reference : described.path("references")) {
            List<String> name = List.of(
                    reference.path("subject").asText(),
                    reference.path("version").asText());
            if (seen.add(name)) {
                if (seen.size() > MAX_REFERENCES) {
                    throw new UnusableSchema(what + " has over " + MAX_REFERENCES + " references, which is the limit");
                }
                JsonNode version = versions.apply(name.getFirst(), name.get(1));
                collect(version, versions, seen, texts, what);
                texts.add(version.path("schema").asText());
            }
        }
    }

    private static Schema.Parser parser() {
        return new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
    }

    @CanIgnoreReturnValue
    private static Schema parse(Schema.Parser parser, String text, String what) {
        try {
            return parser.parse(text);
        } catch (RuntimeException e) {
            throw new UnusableSchema(
                    what + " is not valid Avro: " + StringUtils.abbreviate(e.getMessage(), MAX_REASON));
        }
    }
}
