package dev.zipper.source;

import java.time.Duration;
import java.time.Period;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;

/** The conversion to Avro's {@code duration}: months, days and milliseconds, each unsigned and little-endian. */
final class Durations {
    private Durations() {}

    static Conversion conversion() {
        return new Conversion("a duration such as P1M2DT3.5S", (chars, from, to, out) -> {
            String[] parts = new String(chars, from, to - from).split("T", 2);
            try {
                Period period = parts.length == 2 && parts[0].equals("P") ? Period.ZERO : Period.parse(parts[0]);
                Duration time = parts.length == 2 ? Duration.parse("PT" + parts[1]) : Duration.ZERO;
                if (!Duration.ofMillis(time.toMillis()).equals(time)
                        || (parts.length == 2 && parts[0].startsWith("-"))) {
                    throw doesNotFit();
                }
                for (long part : new long[] {period.toTotalMonths(), period.get(ChronoUnit.DAYS), time.toMillis()}) {
                    if (part >>> Integer.SIZE != 0) {
                        throw doesNotFit();
                    }
                    out.writeFixedInt((int) part);
                }
            } catch (DateTimeParseException | ArithmeticException e) {
                throw new BadCell("Write it as ISO 8601 does.");
            }
        });
    }

    private static BadCell doesNotFit() {
        return new BadCell(
                "Avro holds no negative duration, no part of a millisecond, and under 1,194 hours. Make the field a string in the schema.");
    }
}
