package dev.zipper.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.BaseEncoding;
import dev.zipper.problem.Problem;
import dev.zipper.problem.Suggestion;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The control topic's JSON, which people and other programs write too. A manifest has no {@code action}; a decision
 * has one. Reading is strict, since a misspelt {@code rows} would otherwise switch the count off.
 */
public final class ControlJson {
    public static final int MAX_BYTES = 64 * 1024;

    private static final int MAX_SHOWN = 60;

    private final JsonNode message;

    private ControlJson(JsonNode message) {
        this.message = message;
    }

    public static byte[] write(Control control) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        switch (control) {
            case Control.Manifest manifest -> {
                members.put("date", manifest.run().date());
                members.put("rows", manifest.rows());
                members.put("records", manifest.records());
                members.put(
                        "run",
                        manifest.run().name().isEmpty() ? null : manifest.run().name());
                members.put("kind", manifest.kind());
            }
            case Control.Approve approve -> {
                members.put("action", "approve");
                members.put("date", approve.date());
                members.put("run", approve.run());
                members.put("reason", approve.reason());
                members.put("kind", approve.kind());
            }
            case Control.Discard discard -> {
                members.put("action", "discard");
                members.put("date", discard.date());
                members.put("run", discard.run());
            }
            case Control.Retract retract -> {
                members.put("action", "retract");
                members.put("date", retract.date());
            }
            case Control.Repair repair -> {
                members.put("action", "repair");
                members.put("keys", repair.keys());
            }
            case Control.Reset reset -> {
                members.put("action", "reset");
                members.put("offsets", reset.offsets());
            }
        }
        members.values().removeIf(Objects::isNull);
        return Json.bytes(Json.MAPPER.valueToTree(members));
    }

    /**
     * Reads a manifest or a decision.
     *
     * @throws Problem saying what is wrong with it
     */
    public static Control read(byte[] bytes) {
        if (bytes.length > MAX_BYTES) {
            throw Problem.badInput(
                    "A control message may have %d bytes, and this has %d.".formatted(MAX_BYTES, bytes.length));
        }
        try {
            if (Json.MAPPER.readTree(bytes) instanceof ObjectNode object) {
                return new ControlJson(object).parse();
            }
        } catch (IOException e) {
            throw new Problem(Problem.Exit.BAD_INPUT, notAnObject(), e);
        }
        throw Problem.badInput(notAnObject());
    }

    private static String notAnObject() {
        return "Expected one JSON object with no repeated member, such as {\"date\": \"2016-11-02\", \"rows\": 3}, and found something else.";
    }

    private Control parse() {
        String action = text("action");
        if (action == null) {
            allow("date", "rows", "records", "run", "kind");
            Run run = new Run(date(), Objects.requireNonNullElse(text("run"), ""));
            return new Control.Manifest(run, count("rows"), count("records"), choice("kind", SnapshotKind.values()));
        }
        return switch (action) {
            case "approve" -> {
                allow("action", "date", "run", "reason", "kind");
                yield new Control.Approve(
                        date(),
                        text("run"),
                        choice("reason", HoldReason.values()),
                        choice("kind", SnapshotKind.values()));
            }
            case "discard" -> {
                allow("action", "date", "run");
                yield new Control.Discard(date(), text("run"));
            }
            case "retract" -> {
                allow("action", "date");
                yield new Control.Retract(date());
            }
            case "repair" -> {
                allow("action", "keys");
                JsonNode keys = message.path("keys");
                if (!keys.isArray()
                        || !keys.valueStream()
                                .allMatch(key ->
                                        key.isTextual() && BaseEncoding.base64().canDecode(key.asText()))) {
                    throw expected("keys", "a list of keys in Base64");
                }
                yield new Control.Repair(
                        keys.valueStream().map(JsonNode::asText).toList());
            }
            case "reset" -> {
                allow("action", "offsets");
                JsonNode offsets = message.path("offsets");
                if (!offsets.isArray() || !offsets.valueStream().allMatch(ControlJson::isCount)) {
                    throw expected("offsets", "a list of offsets");
                }
                yield new Control.Reset(
                        offsets.valueStream().map(JsonNode::longValue).toList());
            }
            default -> throw expected("action", "approve, discard, retract, repair or reset");
        };
    }

    private void allow(String... names) {
        List<String> known = List.of(names);
        message.fieldNames().forEachRemaining(name -> {
            if (!known.contains(name)) {
                throw Problem.badInput("Expected only the members %s, and found '%s'.%s"
                        .formatted(
                                String.join(", ", known),
                                shortened(name),
                                Suggestion.didYouMean(shortened(name), known)));
            }
        });
    }

    private LocalDate date() {
        LocalDate date = message.path("date").isTextual()
                ? Dates.iso(message.path("date").asText())
                : null;
        if (date == null) {
            throw expected("date", "a date such as \"2016-11-02\"");
        }
        return date;
    }

    private @Nullable String text(String name) {
        if (!message.hasNonNull(name)) {
            return null;
        }
        JsonNode value = message.path(name);
        if (!value.isTextual() || value.asText().length() > Run.MAX_NAME_LENGTH) {
            throw expected(name, "text of at most " + Run.MAX_NAME_LENGTH + " characters");
        }
        return value.asText();
    }

    private @Nullable Long count(String name) {
        if (!message.hasNonNull(name)) {
            return null;
        }
        if (!isCount(message.path(name))) {
            throw expected(name, "a whole number, 0 or more");
        }
        return message.path(name).longValue();
    }

    private static boolean isCount(JsonNode value) {
        return value.isIntegralNumber() && value.canConvertToLong() && value.longValue() >= 0;
    }

    private <T extends Spelt> @Nullable T choice(String name, T[] choices) {
        String found = text(name);
        if (found == null) {
            return null;
        }
        return Arrays.stream(choices)
                .filter(choice -> choice.spelling().equalsIgnoreCase(found))
                .findFirst()
                .orElseThrow(() -> expected(
                        name, Arrays.stream(choices).map(Spelt::spelling).collect(Collectors.joining(" or "))));
    }

    private Problem expected(String name, String what) {
        String found = message.has(name) ? shortened(message.path(name).toString()) : "none";
        return Problem.badInput("Expected '%s' to be %s, and found %s.".formatted(name, what, found));
    }

    private static String shortened(String text) {
        return text.length() > MAX_SHOWN ? text.substring(0, MAX_SHOWN) + "..." : text;
    }
}
