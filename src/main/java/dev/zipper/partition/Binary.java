package dev.zipper.partition;

import dev.zipper.bytes.ByteReader;
import dev.zipper.bytes.ByteWriter;
import dev.zipper.protocol.Formats;
import dev.zipper.protocol.Run;
import java.time.LocalDate;

/** The first byte of each of a partition's binary records: the version of their formats. */
final class Binary {
    static final int FORMAT = 1;

    private Binary() {}

    static ByteWriter writer() {
        return new ByteWriter().writeByte(FORMAT);
    }

    static ByteReader reader(String what, byte[] record) {
        ByteReader in = new ByteReader(record);
        Formats.require(what, in.readByte(), FORMAT);
        return in;
    }

    static void write(Run run, ByteWriter out) {
        out.writeLong(run.date().toEpochDay()).writeString(run.name());
    }

    static Run readRun(ByteReader in) {
        return new Run(LocalDate.ofEpochDay(in.readLong()), in.readString());
    }
}
