package dev.zipper.protocol;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.zipper.problem.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The bytes of everything that Zipper stores as JSON: an object whose first member, {@code format}, is its version. */
public final class Json {
    public static final int FORMAT = 1;

    static final JsonMapper MAPPER = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private Json() {}

    public static byte[] write(Object value) {
        ObjectNode versioned = MAPPER.createObjectNode().put("format", FORMAT);
        versioned.setAll(MAPPER.<ObjectNode>valueToTree(value));
        return bytes(versioned);
    }

    /** Reads what {@link #write} wrote, and refuses another format version. */
    public static <T> T read(byte[] bytes, Class<T> type) {
        try {
            ObjectNode versioned = MAPPER.readValue(bytes, ObjectNode.class);
            Formats.require(type.getSimpleName(), versioned.path("format").asInt(), FORMAT);
            return MAPPER.treeToValue(versioned.without("format"), type);
        } catch (IOException e) {
            throw Problem.failed(
                    "A stored " + type.getSimpleName()
                            + " is not the JSON that Zipper writes. Only Zipper may write to its own topics.",
                    e);
        }
    }

    static byte[] bytes(JsonNode node) {
        try {
            return MAPPER.writeValueAsBytes(node);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
