package dev.zipper.config;

import dev.zipper.protocol.Dates;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A kind of value that settings take.
 *
 * @param expected completes "Expected ..."
 */
record Form<T>(String expected, Parser<T> parser) {
    /** Gives null for text of another form, or throws a problem that says more. */
    interface Parser<T> {
        @Nullable
        T parse(String text);
    }

    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "ms", ChronoUnit.MILLIS,
            "s", ChronoUnit.SECONDS,
            "m", ChronoUnit.MINUTES,
            "h", ChronoUnit.HOURS,
            "d", ChronoUnit.DAYS);

    static final Form<String> TEXT = new Form<>("text", text -> text);
    static final Form<String> COLUMN = new Form<>("a column's name", text -> text.isBlank() ? null : text.strip());
    static final Form<LocalDate> DATE = new Form<>("a date such as 2999-12-31", Dates::iso);
    static final Form<ZoneId> ZONE = lookedUp("a time zone such as Asia/Shanghai, UTC or +08:00", ZoneId::of);
    static final Form<Charset> ENCODING = lookedUp("an encoding such as UTF-8, GBK or windows-1252", Charset::forName);
    static final Form<Long> COUNT =
            matching("a whole number, 0 or more", "\\d{1,18}", found -> Long.valueOf(found.group()));
    static final Form<Double> SHARE = matching(
            "a percentage from 0% to 100%",
            "(100(?:\\.0+)?|\\d{1,2}(?:\\.\\d+)?) ?%|0",
            found -> found.group(1) == null
                    ? 0
                    : new BigDecimal(found.group(1)).movePointLeft(2).doubleValue());
    static final Form<Duration> DURATION = matching(
            "a time above zero with its unit, such as 30s, 15m, 12h or 7d",
            "([1-9]\\d{0,5}) ?(ms|s|m|h|d)",
            found -> Duration.of(Long.parseLong(found.group(1)), UNITS.get(found.group(2))));

    static Form<String> matching(String expected, String regex) {
        return matching(expected, regex, Matcher::group);
    }

    static <T> Form<T> matching(String expected, String regex, Function<Matcher, T> meaning) {
        Pattern pattern = Pattern.compile(regex);
        return new Form<>(expected, text -> {
            Matcher matcher = pattern.matcher(text.strip());
            return matcher.matches() ? meaning.apply(matcher) : null;
        });
    }

    /** One of two words, in any letter case. */
    static <T> Form<T> either(String first, T firstMeaning, String second, T secondMeaning) {
        Map<String, T> meanings = Map.of(first, firstMeaning, second, secondMeaning);
        return new Form<>(first + " or " + second, text -> meanings.get(text.toLowerCase(Locale.ROOT)));
    }

    private static <T> Form<T> lookedUp(String expected, Function<String, T> lookUp) {
        return new Form<>(expected, text -> {
            try {
                return lookUp.apply(text);
            } catch (DateTimeException | IllegalArgumentException e) {
                return null;
            }
        });
    }
}
