package dev.zipper.source;

import dev.zipper.row.DateOrder;
import dev.zipper.row.DateText;
import dev.zipper.row.MomentScanner;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Conversions to dates, times and timestamps. The machine's own zone plays no part.
 *
 * @param zone in which local times and instants become each other
 */
record Times(DateOrder order, @Nullable ZoneId zone) {
    enum Unit {
        MILLISECOND(1_000_000),
        MICROSECOND(1_000),
        NANOSECOND(1);

        private final long nanos;

        Unit(long nanos) {
            this.nanos = nanos;
        }

        long nanos() {
            return nanos;
        }

        long count(long seconds, long moreNanos) {
            if (moreNanos % nanos != 0) {
                throw this == MICROSECOND
                        ? new BadCell(
                                "It has nanoseconds, and Zipper never rounds. Give the field a type that ends in -nanos in the table's schema.")
                        : BadCell.wouldLoseDigits();
            }
            try {
                return Math.addExact(
                        Math.multiplyExact(seconds, MomentScanner.NANOS_PER_SECOND / nanos), moreNanos / nanos);
            } catch (ArithmeticException e) {
                throw new BadCell("Nanoseconds reach only from 1677 to 2262. Use microseconds in the schema.");
            }
        }

        /** As Avro's logical types end. */
        String suffix() {
            return name().toLowerCase(Locale.ROOT).replace("second", "s");
        }

        String expected(String example) {
            return example + ", to the " + name().toLowerCase(Locale.ROOT);
        }
    }

    Conversion date() {
        MomentScanner moment = new MomentScanner(order);
        return new Conversion("a date such as 2016-11-02", (chars, from, to, out) -> {
            read(moment, chars, from, to);
            if (moment.nanoOfDay() != 0 || moment.hasOffset()) {
                throw new BadCell("A date would lose the time. Make the field a timestamp in the schema.");
            }
            out.writeLong(moment.epochDay());
        });
    }

    Conversion time(Unit unit) {
        MomentScanner moment = new MomentScanner(order);
        return new Conversion(unit.expected("a time such as 09:30:00"), (chars, from, to, out) -> {
            if (!moment.readTime(chars, from, to)) {
                throw new BadCell("Write it as 13:30 or 1:30 PM, with no date or offset.");
            }
            out.writeLong(unit.count(0, moment.nanoOfDay()));
        });
    }

    Conversion local(Unit unit) {
        MomentScanner moment = new MomentScanner(order);
        return new Conversion(unit.expected("a local time such as 2016-11-02 09:30:00"), (chars, from, to, out) -> {
            read(moment, chars, from, to);
            long second =
                    moment.hasOffset() ? inZone(moment.localSecond() - moment.offsetSeconds()) : moment.localSecond();
            out.writeLong(unit.count(second, moment.nanoOfDay() % MomentScanner.NANOS_PER_SECOND));
        });
    }

    Conversion instant(Unit unit) {
        MomentScanner moment = new MomentScanner(order);
        return new Conversion(unit.expected("an instant such as 2016-11-02T09:30:00Z"), (chars, from, to, out) -> {
            read(moment, chars, from, to);
            long second = moment.localSecond() - (moment.hasOffset() ? moment.offsetSeconds() : offset(moment));
            out.writeLong(unit.count(second, moment.nanoOfDay() % MomentScanner.NANOS_PER_SECOND));
        });
    }

    private long inZone(long epochSecond) {
        if (zone == null) {
            throw new BadCell(
                    "A local-timestamp would lose the offset. Set the table's 'time-zone', or make the field a timestamp in the schema.");
        }
        return epochSecond
                + zone.getRules().getOffset(Instant.ofEpochSecond(epochSecond)).getTotalSeconds();
    }

    private int offset(MomentScanner moment) {
        if (zone == null) {
            throw new BadCell(
                    "Without Z or an offset, the instant is ambiguous. Set the table's 'time-zone', or make the field a local-timestamp in the schema.");
        }
        List<ZoneOffset> offsets =
                zone.getRules().getValidOffsets(LocalDateTime.ofEpochSecond(moment.localSecond(), 0, ZoneOffset.UTC));
        if (offsets.size() != 1) {
            throw new BadCell("The clocks in " + zone + " skipped or repeated that time. Add its offset.");
        }
        return offsets.getFirst().getTotalSeconds();
    }

    private void read(MomentScanner moment, char[] chars, int from, int to) {
        if (!moment.readMoment(chars, from, to)) {
            throw new BadCell(DateText.hint(new String(chars, from, to - from), order));
        }
    }
}
