package dev.zipper.cli;

import com.google.common.base.Enums;
import com.google.common.net.HostAndPort;
import com.google.common.primitives.Longs;
import dev.zipper.export.ExportFormat;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Dates;
import dev.zipper.protocol.Run;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of options, and says what was expected of one that cannot be read. */
final class Arguments {
    private Arguments() {}

    static LocalDate date(String text) {
        return expect(Dates.iso(text), "a date such as 2016-11-02", text);
    }

    static Long count(String text) {
        Long count = Longs.tryParse(text);
        return expect(count == null || count < 0 ? null : count, "a whole number, 0 or more", text);
    }

    static Duration seconds(String text) {
        return Duration.ofSeconds(count(text));
    }

    static ChainFormat format(String text) {
        return expect(
                Enums.getIfPresent(ChainFormat.class, text.toUpperCase(Locale.ROOT))
                        .orNull(),
                "table, csv or json",
                text);
    }

    static ExportFormat exportFormat(String text) {
        return expect(
                Enums.getIfPresent(ExportFormat.class, text.toUpperCase(Locale.ROOT))
                        .orNull(),
                "orc, parquet or csv",
                text);
    }

    static HostAndPort address(String text) {
        HostAndPort address;
        try {
            address = HostAndPort.fromString(text);
        } catch (IllegalArgumentException e) {
            address = null;
        }
        boolean whole =
                address != null && address.hasPort() && !address.getHost().isEmpty();
        return expect(whole ? address : null, "HOST:PORT, such as 127.0.0.1:18080", text);
    }

    /** Whether an option has the second of its two values. */
    static boolean isSecond(String option, String found, String first, String second) {
        if (!found.equalsIgnoreCase(first) && !found.equalsIgnoreCase(second)) {
            throw Problem.badInput(
                    "Expected %s to be %s or %s, and found '%s'.".formatted(option, first, second, found));
        }
        return found.equalsIgnoreCase(second);
    }

    /** The value of {@code --run}. */
    static final class RunName implements ITypeConverter<String> {
        @Override
        public String convert(String text) {
            if (text.length() > Run.MAX_NAME_LENGTH) {
                throw new TypeConversionException(
                        "expected at most %d characters, and found %d".formatted(Run.MAX_NAME_LENGTH, text.length()));
            }
            return text;
        }
    }

    private static <T> T expect(@Nullable T value, String expected, String text) {
        if (value == null) {
            throw new TypeConversionException("expected %s, and found '%s'".formatted(expected, text));
        }
        return value;
    }
}
