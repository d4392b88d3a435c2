package dev.zipper.cases;

import static dev.zipper.cases.Simulated.play;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Values compare by meaning, and not by their bytes. */
class ComparisonTest {
    @Test
    void nullDiffersFromTheEmptyText() {
        play(story -> story.send("D1{a=NULL} D2{a=''} D3{a=''} D4{a=NULL}")
                .gives("a: NULL [D1,D2), '' [D2,D4), NULL [D4,∞)"));
    }

    @Test
    void valuesDoNotRunIntoEachOther() {
        play(story -> story.columns("v, w")
                .send("D1{a=(pq,r),b=(x,NULL)} D2{a=(p,qr),b=(NULL,x)}")
                .gives("a: (pq,r) [D1,D2), (p,qr) [D2,∞); b: (x,NULL) [D1,D2), (NULL,x) [D2,∞)"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "double | NaN | double | NaN | 1",
                "float | NaN | double | NaN | Infinity",
                "float | 0.5 | double | 0.5 | 0.5000000001",
                "int | 5 | long | 5 | 4294967301",
                "long | 5 | int | 5 | 6",
                "int | 5 | double | 5 | 5.5",
                "int | 5 | decimal(9,2) | 5.00 | 0.05",
                "decimal(5,1) | 1.5 | decimal(9,3) | 1.500 | 0.015",
                "decimal(9,3) | 1.500 | decimal(5,1) | 1.5 | 150.0",
                "timestamp-millis | 2021-01-01T00:00:01Z | timestamp-micros | 2021-01-01T00:00:01Z | 2021-01-01T00:00:01.000001Z",
                "string | x | string | x | X"
            })
    void equalValuesOpenNoVersionAndOthersDo(String type, String value, String laterType, String same, String other) {
        play(story -> {
            story.columns("v:" + type)
                    .send("D1{a=%s}".formatted(value))
                    .columns("v:" + laterType)
                    .send("D2{a=%s}".formatted(same))
                    .wrote(0)
                    .send("D3{a=%s}".formatted(other))
                    .wrote(2)
                    .ledger("D1 loaded, D2 loaded, D3 loaded");
        });
    }

    @Test
    void nansOfOtherBitsAreEqual() {
        Schema schema = row("'double'");
        play(story -> story.send("D1", schema, one(Double.NaN))
                .send("D2", schema, one(Double.longBitsToDouble(0xfff8000000000001L)))
                .gives("a: NaN [D1,∞)"));
    }

    @Test
    void theSameBytesUnderAnotherSchemaCanBeAChange() {
        play(story -> story.columns("v, w")
                .send("D1{a=(x,y)}")
                .columns("w, v")
                .send("D2{a=(x,y)}")
                .gives("a: (x,y) [D1,D2), (y,x) [D2,∞)"));
    }

    @Test
    void fieldOrderAndTheCaseOfNamesMakeNoDifference() {
        play(story -> story.columns("v, w")
                .send("D1{a=(x,y)}")
                .columns("W, V, ID")
                .send("D2{a=(y,x)}")
                .wrote(0)
                .gives("a: (x,y) [D1,∞)"));
    }

    @Test
    void aNameMatchesUnderEitherSpellingAndInAnyScript() {
        play(
                "key: 账户ID, track: [Domain name]",
                story -> story.columns("Domain_name, 状态")
                        .send("D1{a=(x,1)} D2{a=(x,2)} D3{a=(y,3)}")
                        .gives("a: (x,1) [D1,D3), (y,3) [D3,∞)"));
    }

    @Test
    void aKeyStaysTheSameWhenItsTypeWidens() {
        play(story -> story.columns("id:int, v")
                .send("D1{1=x,2=u}<no k>")
                .columns("id:long, v")
                .send("D2{1=x,2=v}<no k>")
                .gives("1: x [D1,∞); 2: u [D1,D2), v [D2,∞)"));
    }

    @Test
    void keysAreComparedExactly() {
        play(story -> story.send("D1{a=x,A=y,01=z,1=w,''=e}")
                .gives("'': e [D1,∞); 01: z [D1,∞); 1: w [D1,∞); A: y [D1,∞); a: x [D1,∞)"));
    }

    @Test
    void unionOrderMakesNoDifference() {
        play(story -> story.send("D1", row("['null', 'string']"), one("x"))
                .send("D2", row("['string', 'null']"), one("x"))
                .send("D3", row("'string'"), one("x"))
                .gives("a: x [D1,∞)"));
    }

    @Test
    void anEnumIsItsSymbol() {
        Schema first = row("{'type': 'enum', 'name': 'E', 'symbols': ['ON', 'OFF']}");
        Schema second = row("{'type': 'enum', 'name': 'E', 'symbols': ['OFF', 'ON']}");
        play(story -> story.send("D1", first, one(new GenericData.EnumSymbol(typeOf(first), "ON")))
                .send("D2", second, one(new GenericData.EnumSymbol(typeOf(second), "ON")))
                .send("D3", second, one(new GenericData.EnumSymbol(typeOf(second), "OFF")))
                .gives("a: ON [D1,D3), OFF [D3,∞)"));
    }

    @Test
    void mapOrderMakesNoDifference() {
        Schema schema = row("{'type': 'map', 'values': 'int'}");
        play(story -> story.send("D1", schema, one(ImmutableMap.of("q", 2, "p", 1)))
                .send("D2", schema, one(ImmutableMap.of("p", 1, "q", 2)))
                .send("D3", schema, one(ImmutableMap.of("p", 2, "q", 1)))
                .gives("a: {\"p\":1,\"q\":2} [D1,D3), {\"p\":2,\"q\":1} [D3,∞)"));
    }

    @Test
    void arrayOrderDoesButNotAWiderElement() {
        Schema ints = row("{'type': 'array', 'items': 'int'}");
        Schema longs = row("{'type': 'array', 'items': 'long'}");
        play(story -> story.send("D1", ints, one(List.of(1, 2)))
                .send("D2", longs, one(List.of(1L, 2L)))
                .send("D3", longs, one(List.of(2L, 1L)))
                .gives("a: [1,2] [D1,D3), [2,1] [D3,∞)"));
    }

    @Test
    void fieldOrderMakesNoDifferenceInANestedRecord() {
        String nested =
                "{'type': 'record', 'name': 'N', 'fields': [{'name': '%s', 'type': 'string'}, {'name': '%s', 'type': 'string'}]}";
        Schema first = row(nested.formatted("p", "q"));
        Schema second = row(nested.formatted("q", "p"));
        play(story -> story.send(
                        "D1",
                        first,
                        one(new GenericRecordBuilder(typeOf(first))
                                .set("p", "say \"x\"")
                                .set("q", "y")
                                .build()))
                .send(
                        "D2",
                        second,
                        one(new GenericRecordBuilder(typeOf(second))
                                .set("p", "say \"x\"")
                                .set("q", "y")
                                .build()))
                .gives("a: {\"p\":\"say \\\"x\\\"\",\"q\":\"y\"} [D1,∞)"));
    }

    /** The key, and a column {@code v} of this type, in Avro's JSON with single quotes. */
    private static Schema row(String type) {
        return new Schema.Parser()
                .parse(
                        "{'type': 'record', 'name': 'Row', 'fields': [{'name': 'id', 'type': 'string'}, {'name': 'v', 'type': %s}]}"
                                .formatted(type)
                                .replace('\'', '"'));
    }

    private static Schema typeOf(Schema row) {
        return row.getField("v").schema();
    }

    private static List<Map<String, Object>> one(Object value) {
        return List.of(Map.of("id", "a", "v", value));
    }
}
