package dev.zipper.sink;

import java.util.regex.Pattern;

/** Hides the secrets in a connector's settings, and in what Connect says of them. */
final class Secrets {
    private static final String MASK = "********";

    private static final Pattern URL_LOGIN = Pattern.compile("(?<=://)[^/\\s]*@");
    private static final Pattern URL_PARAMETER =
            Pattern.compile("(?i)([?&;][\\w.-]*(?:password|pwd|secret|token|key)[\\w.-]*=)[^&\\s]*");

    /** A registry client has many properties, so one is shown only if it is known to be harmless. */
    private static final Pattern HIDDEN_SETTING = Pattern.compile(
            "connection\\.password|(key|value)\\.converter\\.(?!.*\\.(url|source|location|type|protocol|text)$).*");

    private Secrets() {}

    static String maskSetting(String name, String value) {
        return HIDDEN_SETTING.matcher(name).matches() ? MASK : maskUrls(value);
    }

    static String maskUrls(String text) {
        return URL_PARAMETER
                .matcher(URL_LOGIN.matcher(text).replaceAll(MASK + "@"))
                .replaceAll("$1" + MASK);
    }
}
