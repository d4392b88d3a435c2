package dev.zipper.row;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.Locale;

/**
 * Reads a date, a time or both from text, fast enough for every cell of a file. The accessors describe the last text that was read with
 * success, so an instance serves one thread.
 *
 * <p>A date has its year first ({@code 2016-11-02}, {@code 2016/11/2}, {@code 2016.11.2}, {@code 20161102}, {@code
 * 2016年11月2日}) or an English month ({@code 2 Nov 2016}, {@code 02-NOV-2016}, {@code November 2, 2016}), or else needs a {@link DateOrder}. A time is
 * {@code 9:30}, {@code 09:30:15} or {@code 09:30:15.25}, perhaps with AM or PM, and after a date it may end in {@code Z}, {@code UTC} or an
 * offset.
 */
public final class MomentScanner {
    public static final long NANOS_PER_SECOND = 1_000_000_000L;

    private static final int MAX_OFFSET_SECONDS = 18 * 3600;

    private final DateOrder order;
    private char[] text = {};
    private int at;
    private int end;
    private long epochDay;
    private long nanoOfDay;
    private boolean hasOffset;
    private int offsetSeconds;

    public MomentScanner(DateOrder order) {
        this.order = order;
    }

    /** Whether the text is a date, with or without a time and an offset. */
    public boolean readMoment(char[] chars, int from, int to) {
        start(chars, from, to);
        if (!date()) {
            return false;
        }
        return at == end || ((take('T') || take(' ')) && time() && offset() && at == end);
    }

    /** Whether the text is a time of day alone. */
    public boolean readTime(char[] chars, int from, int to) {
        start(chars, from, to);
        return time() && at == end;
    }

    public long epochDay() {
        return epochDay;
    }

    /** Zero for a date alone. */
    public long nanoOfDay() {
        return nanoOfDay;
    }

    public boolean hasOffset() {
        return hasOffset;
    }

    public int offsetSeconds() {
        return offsetSeconds;
    }

    /** The seconds since 1970 of the date and time as written, whatever the offset. */
    public long localSecond() {
        return epochDay * 86_400 + nanoOfDay / NANOS_PER_SECOND;
    }

    private void start(char[] chars, int from, int to) {
        text = chars;
        at = from;
        end = to;
        nanoOfDay = 0;
        hasOffset = false;
        offsetSeconds = 0;
    }

    private boolean date() {
        int from = at;
        int first = number(1, 8);
        int digits = at - from;
        if (digits == 8) {
            return date(first / 10_000, first / 100 % 100, first % 100);
        }
        if (digits != 4) {
            boolean allDigits = at + 1 < end && Character.isDigit(text[at + 1]);
            return digits <= 2 && (allDigits ? dateWithYearLast(first) : dateWithMonthName(first));
        }
        if (take('年')) {
            return date(first, number(1, 2), take('月') ? number(1, 2) : -1) && take('日');
        }
        boolean separated = take('-') || take('/') || take('.');
        char separator = text[at - 1];
        return separated && date(first, number(1, 2), take(separator) ? number(1, 2) : -1);
    }

    private boolean dateWithYearLast(int first) {
        char separator = text[at];
        if (order == DateOrder.UNKNOWN || !(take('-') || take('/') || take('.'))) {
            return false;
        }
        int second = number(1, 2);
        int year = take(separator) ? number(4, 4) : -1;
        return order == DateOrder.DAY_FIRST ? date(year, second, first) : date(year, first, second);
    }

    private boolean dateWithMonthName(int leadingDay) {
        if (leadingDay >= 0 && !take(' ') && !take('-')) {
            return false;
        }
        int month = monthName();
        int day = leadingDay < 0 && take(' ') ? number(1, 2) : leadingDay;
        take(',');
        return (take(' ') || take('-')) && date(number(4, 4), month, day);
    }

    private boolean date(int year, int month, int day) {
        if (year < 1
                || month < 1
                || month > 12
                || day < 1
                || day > Month.of(month).length(Year.isLeap(year))) {
            return false;
        }
        epochDay = LocalDate.of(year, month, day).toEpochDay();
        return true;
    }

    private int monthName() {
        int from = at;
        while (at < end && Character.isLetter(text[at])) {
            at++;
        }
        String name = new String(text, from, at - from).toUpperCase(Locale.ROOT);
        for (Month month : Month.values()) {
            if (name.length() >= 3 && month.name().startsWith(name)) {
                return month.getValue();
            }
        }
        return -1;
    }

    private boolean time() {
        int hour = number(1, 2);
        int minute = take(':') ? number(2, 2) : -1;
        int second = 0;
        int nano = 0;
        if (take(':')) {
            second = number(2, 2);
            nano = take('.') ? fraction() : 0;
        }
        hour = onFullClock(hour);
        nanoOfDay = (hour * 3600L + minute * 60L + second) * NANOS_PER_SECOND + nano;
        return (hour | minute | second | nano) >= 0 && hour < 24 && minute < 60 && second < 60;
    }

    /** Takes AM or PM, if that follows. */
    private int onFullClock(int hour) {
        int from = at < end && text[at] == ' ' ? at + 1 : at;
        char half =
                from + 1 < end && Character.toUpperCase(text[from + 1]) == 'M' ? Character.toUpperCase(text[from]) : 0;
        if (half != 'A' && half != 'P') {
            return hour;
        }
        at = from + 2;
        return hour < 1 || hour > 12 ? -1 : hour % 12 + (half == 'P' ? 12 : 0);
    }

    private int fraction() {
        int from = at;
        int nano = number(1, 9);
        for (int digits = at - from; digits < 9; digits++) {
            nano *= 10;
        }
        return nano;
    }

    private boolean offset() {
        take(' ');
        hasOffset = at < end;
        if (!hasOffset || take('Z')) {
            return true;
        }
        if (take('U')) {
            return take('T') && take('C');
        }
        int sign = take('+') ? 1 : take('-') ? -1 : 0;
        int hours = number(2, 2);
        int minutes = take(':') || at < end ? number(2, 2) : 0;
        int seconds = hours * 3600 + minutes * 60;
        offsetSeconds = sign * seconds;
        return sign != 0 && (hours | minutes) >= 0 && minutes < 60 && seconds <= MAX_OFFSET_SECONDS;
    }

    /** Reads up to {@code most} digits, and gives -1 for fewer than {@code least}. */
    private int number(int least, int most) {
        int from = at;
        int stop = Math.min(end, from + most);
        int value = 0;
        int next = from;
        while (next < stop && text[next] >= '0' && text[next] <= '9') {
            value = value * 10 + text[next++] - '0';
        }
        at = next;
        return next - from >= least ? value : -1;
    }

    private boolean take(char expected) {
        boolean found = at < end && text[at] == expected;
        if (found) {
            at++;
        }
        return found;
    }
}
