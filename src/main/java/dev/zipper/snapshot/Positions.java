package dev.zipper.snapshot;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.zipper.column.Catalog;
import dev.zipper.column.Column;
import dev.zipper.column.Role;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/** A set of a catalog's columns. It is stored as the hexadecimal number that has a bit for each. */
record Positions(BigInteger bits) {
    static final Positions NONE = new Positions(BigInteger.ZERO);

    private static final int HEX = 16;

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Positions parse(String text) {
        return new Positions(new BigInteger(text, HEX));
    }

    /** The tracked and {@code overwrite} columns of a schema. */
    static Positions of(List<Column> schema, Catalog catalog) {
        return new Positions(schema.stream()
                .filter(column -> column.role() == Role.TRACKED || column.role() == Role.OVERWRITE)
                .map(column -> BigInteger.ONE.shiftLeft(catalog.indexOf(column)))
                .reduce(BigInteger.ZERO, BigInteger::or));
    }

    @JsonValue
    String text() {
        return bits.toString(HEX);
    }

    Positions and(Positions other) {
        return new Positions(bits.and(other.bits));
    }

    Positions or(Positions other) {
        return new Positions(bits.or(other.bits));
    }

    Positions without(Positions other) {
        return new Positions(bits.andNot(other.bits));
    }

    boolean none() {
        return bits.signum() == 0;
    }

    List<String> names(Catalog catalog) {
        return IntStream.range(0, bits.bitLength())
                .filter(bits::testBit)
                .mapToObj(i -> catalog.columns().get(i).name())
                .toList();
    }
}
