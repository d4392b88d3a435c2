package dev.zipper.problem;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what a misspelt name was meant to be. */
public final class Suggestion {
    private Suggestion() {}

    /** A sentence to append to an error, with its leading space, or nothing when no known name is near. */
    public static String didYouMean(String found, Collection<String> known) {
        int tolerance = Math.max(2, found.length() / 3);
        return known.stream()
                .filter(name -> distance(found, name) <= tolerance)
                .min(Comparator.comparingInt(name -> distance(found, name)))
                .map(name -> " Did you mean '" + name + "'?")
                .orElse("");
    }

    private static int distance(String left, String right) {
        return LevenshteinDistance.getDefaultInstance()
                .apply(left.toLowerCase(Locale.ROOT), right.toLowerCase(Locale.ROOT));
    }
}
