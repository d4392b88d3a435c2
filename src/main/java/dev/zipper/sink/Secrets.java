package dev.zipper.sink;

import dev.zipper.problem.Masks;
import java.util.regex.Pattern;

/** Hides the secrets in a connector's settings. */
final class Secrets {

    /** A registry client has many properties, so one is shown only if it is known to be harmless. */
    private static final Pattern HIDDEN_SETTING = Pattern.compile(
            "connection\\.password|(key|value)\\.converter\\.(?!.*\\.(url|source|location|type|protocol|text)$).*");

    private Secrets() {}

    static String maskSetting(String name, String value) {
        return HIDDEN_SETTING.matcher(name).matches() ? Masks.MASK : Masks.urls(value);
    }
}
