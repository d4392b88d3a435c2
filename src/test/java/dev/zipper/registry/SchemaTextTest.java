package dev.zipper.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;

class SchemaTextTest {
    private final Map<String, JsonNode> versions = new HashMap<>();

    @Test
    void referencesDefineNamesAlsoThroughEachOther() {
        define("money", "{'type': 'fixed', 'name': 'Money', 'size': 4}");
        define("item", "{'type': 'record', 'name': 'Item', 'fields': [{'name': 'price', 'type': 'Money'}]}", "money");
        define(
                "order",
                "{'type': 'record', 'name': 'Order', 'fields': [{'name': 'item', 'type': 'Item'}, {'name': 'sum', 'type': 'Money'}]}",
                "item",
                "money");

        Schema order = resolve("order");

        assertThat(order.getField("sum").schema().getFixedSize()).isEqualTo(4);
        assertThat(SchemaText.parse(order.toString(), "It")).isEqualTo(order);
    }

    @Test
    void referencesWithoutEndAreUnusable() {
        IntStream.range(0, 600).forEach(i -> define("s" + i, "'int'", "s" + (i + 1)));

        assertThatThrownBy(() -> resolve("s0"))
                .isInstanceOf(UnusableSchema.class)
                .hasMessageContaining("limit");
    }

    private void define(String subject, String schema, String... references) {
        ObjectNode version = JsonNodeFactory.instance.objectNode().put("schema", schema.replace('\'', '"'));
        Stream.of(references)
                .forEach(name -> version.withArrayProperty("references")
                        .addObject()
                        .put("subject", name)
                        .put("version", 1));
        versions.put(subject, version);
    }

    private Schema resolve(String subject) {
        return SchemaText.resolve(versions.get(subject), (name, version) -> versions.get(name), subject);
    }
}
