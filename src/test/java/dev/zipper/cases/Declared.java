package dev.zipper.cases;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A nullable column of the snapshots to come: {@code v} is text, {@code v:decimal(9,2)} has a type, {@code w aka v} an alias,
 * and {@code -v} must not reach the warehouse.
 */
record Declared(String name, String type, @Nullable String alias, boolean stored) {
    private static final Pattern FORM = Pattern.compile("(-?)([^: ]+)(?::(\\S+))?(?: aka (\\S+))?");

    static Declared parse(String text) {
        Matcher found = FORM.matcher(text);
        checkArgument(found.matches(), "Not a column: %s", text);
        return new Declared(
                found.group(2),
                Objects.requireNonNullElse(found.group(3), "string"),
                found.group(4),
                found.group(1).isEmpty());
    }

    boolean goesBy(String other) {
        return name.equalsIgnoreCase(other) || other.equalsIgnoreCase(alias);
    }

    Schema.Field field() {
        Schema.Field field = new Schema.Field(name, Schema.createUnion(Schema.create(Schema.Type.NULL), schema()));
        if (alias != null) {
            field.addAlias(alias);
        }
        return field;
    }

    private Schema schema() {
        if (type.startsWith("decimal")) {
            List<String> parts = Splitter.onPattern("[(,)]").splitToList(type);
            return LogicalTypes.decimal(Integer.parseInt(parts.get(1)), Integer.parseInt(parts.get(2)))
                    .addToSchema(Schema.create(Schema.Type.BYTES));
        }
        return new Schema.Parser()
                .parse(
                        type.equals("date") || type.contains("timestamp")
                                ? "{\"type\": \"%s\", \"logicalType\": \"%s\"}"
                                        .formatted(type.equals("date") ? "int" : "long", type)
                                : "\"" + type + "\"");
    }

    /** {@code NULL} is null, and {@code ''} the empty text. */
    @Nullable
    Object value(String text) {
        if (text.equals("NULL")) {
            return null;
        }
        return switch (type) {
            case "string" -> text.equals("''") ? "" : text;
            case "boolean" -> Boolean.valueOf(text);
            case "int" -> Integer.valueOf(text);
            case "long" -> Long.valueOf(text);
            case "float" -> Float.valueOf(text);
            case "double" -> Double.valueOf(text);
            case "date" -> LocalDate.parse(text);
            case "timestamp-millis", "timestamp-micros" -> Instant.parse(text);
            case "local-timestamp-millis" ->
                LocalDateTime.parse(text).toInstant(ZoneOffset.UTC).toEpochMilli();
            default -> new BigDecimal(text);
        };
    }
}
