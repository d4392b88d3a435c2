package dev.zipper.protocol;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** An enum that JSON and messages spell in lower case with hyphens. */
public interface Spelt {
    String name();

    @JsonValue
    default String spelling() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
