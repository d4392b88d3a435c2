package dev.zipper.cases;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;

/** {@code D1} is 2021-01-01, {@code D2} the day after, and {@code ∞} the open end. ISO dates stand for themselves. */
final class Days {
    private static final LocalDate D0 = LocalDate.of(2020, 12, 31);
    private static final LocalDate OPEN_END = LocalDate.of(2999, 12, 31);

    private Days() {}

    static LocalDate date(String name) {
        return name.startsWith("D") ? D0.plusDays(Long.parseLong(name.substring(1))) : LocalDate.parse(name);
    }

    static String name(LocalDate date) {
        if (date.equals(OPEN_END)) {
            return "∞";
        }
        return date.getYear() == 2021 ? "D" + ChronoUnit.DAYS.between(D0, date) : date.toString();
    }
}
