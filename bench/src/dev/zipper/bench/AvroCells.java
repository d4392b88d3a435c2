package dev.zipper.bench;

import dev.zipper.bytes.ByteWriter;

/** Encodes a row as Avro. Numbers are never negative. */
record AvroCells(ByteWriter out) implements Cells {
    @Override
    public void nullable(boolean present) {
        out.writeLong(present ? 1 : 0);
    }

    @Override
    public void separate() {}

    @Override
    public void whole(long value) {
        out.writeLong(value);
    }

    @Override
    public void flag(boolean value) {
        out.writeByte(value ? 1 : 0);
    }

    @Override
    public void real(long hundredths) {
        out.writeFixedLong(Double.doubleToLongBits(hundredths / 100.0));
    }

    @Override
    public void decimal(long hundredths) {
        int length = (Long.SIZE - Long.numberOfLeadingZeros(hundredths)) / Byte.SIZE + 1;
        out.writeLong(length);
        for (int i = length - 1; i >= 0; i--) {
            out.writeByte((int) (hundredths >> (i * Byte.SIZE)));
        }
    }

    @Override
    public void date(int epochDay) {
        out.writeLong(epochDay);
    }

    @Override
    public void timestamp(long epochMillis) {
        out.writeLong(epochMillis);
    }

    @Override
    public void text(ByteWriter text) {
        out.writeBytes(text.array(), 0, text.size());
    }
}
