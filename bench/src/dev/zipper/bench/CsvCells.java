package dev.zipper.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zipper.bytes.ByteWriter;
import java.time.LocalDate;
import java.util.stream.IntStream;

/** Encodes rows as CSV. Numbers are never negative. */
record CsvCells(ByteWriter out) implements Cells {
    private static final byte[] TRUE = "true".getBytes(UTF_8);
    private static final byte[] FALSE = "false".getBytes(UTF_8);
    private static final byte[][] DATES = IntStream.range(0, 30_000)
            .mapToObj(day -> LocalDate.ofEpochDay(day).toString().getBytes(UTF_8))
            .toArray(byte[][]::new);

    @Override
    public void nullable(boolean present) {
        out.writeByte(',');
    }

    @Override
    public void separate() {
        out.writeByte(',');
    }

    @Override
    public void whole(long value) {
        out.appendDigits(value);
    }

    @Override
    public void flag(boolean value) {
        append(value ? TRUE : FALSE);
    }

    @Override
    public void real(long hundredths) {
        decimal(hundredths);
    }

    @Override
    public void decimal(long hundredths) {
        out.appendDigits(hundredths / 100);
        twoDigits('.', (int) (hundredths % 100));
    }

    @Override
    public void date(int epochDay) {
        append(DATES[epochDay]);
    }

    @Override
    public void timestamp(long epochMillis) {
        date((int) (epochMillis / Kind.DAY_MILLIS));
        int millis = (int) (epochMillis % Kind.DAY_MILLIS);
        twoDigits('T', millis / 3_600_000);
        twoDigits(':', millis / 60_000 % 60);
        twoDigits(':', millis / 1000 % 60);
        twoDigits('.', millis / 10 % 100);
        out.writeByte('0' + millis % 10).writeByte('Z');
    }

    @Override
    public void text(ByteWriter text) {
        out.append(text);
    }

    private void twoDigits(char before, int value) {
        out.writeByte(before).writeByte('0' + value / 10).writeByte('0' + value % 10);
    }

    private void append(byte[] text) {
        out.append(text, 0, text.length);
    }
}
