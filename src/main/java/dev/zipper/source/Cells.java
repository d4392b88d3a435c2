package dev.zipper.source;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.zipper.protocol.Topics;
import java.io.Reader;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The record that the parser read last: its cells end to end in one array, which the next record overwrites. No cell
 * becomes a string unless someone asks. Records whose cells are all blank are passed over.
 */
final class Cells extends CsvCallbackHandler<Cells> {
    /** Room for the largest row when it is written in hexadecimal. */
    static final int MAX_CHARS = 2 * Topics.MAX_ROW_BYTES + 65_536;

    static final int MAX_CELLS = 20_000;

    private final Separator separator;
    private char[] chars = new char[4096];
    private int[] bounds = new int[64];
    private int count;
    private long line;
    private boolean tooLarge;
    private boolean lacksSpace;

    Cells(Separator separator) {
        this.separator = separator;
    }

    /** A parser that fills these cells, and leaves their count for the caller to check. */
    CsvReader<Cells> parser(Reader text) {
        return CsvReader.builder()
                .fieldSeparator(separator.sign())
                .trimWhitespacesAroundQuotes(separator.spaced())
                .skipEmptyLines(true)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .maxBufferSize(MAX_CHARS)
                .build(this, text);
    }

    char[] chars() {
        return chars;
    }

    int start(int cell) {
        return bounds[cell];
    }

    int end(int cell) {
        return bounds[cell + 1];
    }

    int count() {
        return count;
    }

    /** Where the record begins, counted from 1. */
    long line() {
        return line;
    }

    /** Whether cells were left out, to bound the memory. */
    boolean tooLarge() {
        return tooLarge;
    }

    /** Whether a spaced separator came without its space before a bare value. */
    boolean lacksSpace() {
        return lacksSpace;
    }

    String text(int cell) {
        return new String(chars, start(cell), end(cell) - start(cell));
    }

    /** Every cell, without the spaces around it. */
    List<String> stripped() {
        return IntStream.range(0, count).mapToObj(cell -> text(cell).strip()).toList();
    }

    @Override
    protected void beginRecord(long startingLine) {
        line = startingLine;
        count = 0;
        tooLarge = false;
        lacksSpace = false;
    }

    @Override
    protected void addField(char[] buffer, int offset, int length, boolean quoted) {
        int space = 0;
        if (separator.spaced() && count > 0 && length > 0 && !quoted) {
            space = buffer[offset] == ' ' ? 1 : 0;
            lacksSpace |= space == 0;
        }
        int start = bounds[count];
        int end = start + length - space;
        if ((end > chars.length || count + 1 == bounds.length) && !grow(end)) {
            return;
        }
        System.arraycopy(buffer, offset + space, chars, start, end - start);
        bounds[++count] = end;
    }

    private boolean grow(int end) {
        tooLarge |= end > MAX_CHARS || count >= MAX_CELLS;
        if (!tooLarge) {
            chars = end > chars.length ? Arrays.copyOf(chars, Math.min(2 * end, MAX_CHARS)) : chars;
            bounds = count + 1 == bounds.length ? Arrays.copyOf(bounds, 2 * bounds.length) : bounds;
        }
        return !tooLarge;
    }

    @Override
    protected RecordType getRecordType() {
        for (int i = 0; i < bounds[count]; i++) {
            if (!Character.isWhitespace(chars[i])) {
                return RecordType.DATA;
            }
        }
        return tooLarge ? RecordType.DATA : RecordType.EMPTY;
    }

    @Override
    protected int getFieldCount() {
        return count;
    }

    @Override
    protected void setComment(char[] buffer, int offset, int length) {
        throw new IllegalStateException("The parser is not set to find comments");
    }

    @Override
    protected void setEmpty() {
        count = 0;
    }

    @Override
    protected Cells buildRecord() {
        return this;
    }
}
