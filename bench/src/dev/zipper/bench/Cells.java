package dev.zipper.bench;

import dev.zipper.bytes.ByteWriter;

/** Takes a row's values in the order of its columns, and encodes them. */
sealed interface Cells permits AvroCells, CsvCells, OrcCells {
    /** Comes before the value of a nullable column, or stands for its NULL. */
    void nullable(boolean present);

    /** Comes before a key's second part, which is not nullable. */
    void separate();

    void whole(long value);

    void flag(boolean value);

    void real(long hundredths);

    void decimal(long hundredths);

    void date(int epochDay);

    void timestamp(long epochMillis);

    /** UTF-8 that needs no quotes in CSV. */
    void text(ByteWriter text);
}
