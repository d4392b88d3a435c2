package dev.zipper.problem;

import java.util.regex.Pattern;

/** Hides the secrets that URLs hold. */
public final class Masks {
    public static final String MASK = "********";

    private static final Pattern LOGIN = Pattern.compile("(?<=://)[^/\\s]*@|(?<=jdbc:oracle:thin:)[^@\\s]+@");
    private static final Pattern PARAMETER =
            Pattern.compile("(?i)([?&;][\\w.-]*(?:password|pwd|secret|token|key)[\\w.-]*=)[^&\\s]*");

    private Masks() {}

    public static String urls(String text) {
        return PARAMETER.matcher(LOGIN.matcher(text).replaceAll(MASK + "@")).replaceAll("$1" + MASK);
    }
}
