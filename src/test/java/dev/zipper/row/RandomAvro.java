package dev.zipper.row;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;

/** Random schemas of every Avro type, and rows of them that a warehouse can store. */
final class RandomAvro {
    private static final String[] TEXTS = {"", "a", "张三", "\uD83D\uDE00", "a|b\\", "long ".repeat(30)};
    private static final long YEAR_2100_MILLIS = 4_102_444_800_000L;

    private final Random random;
    private int names;

    RandomAvro(Random random) {
        this.random = random;
    }

    /** Its first field is {@code id}. */
    Schema table() {
        List<Schema.Field> fields = new ArrayList<>();
        fields.add(new Schema.Field("id", Schema.create(random.nextBoolean() ? Schema.Type.STRING : Schema.Type.LONG)));
        fields.addAll(fields(1 + random.nextInt(12), 0));
        return Schema.createRecord("Table", null, null, false, fields);
    }

    private List<Schema.Field> fields(int count, int depth) {
        return IntStream.range(0, count)
                .mapToObj(i -> new Schema.Field("c" + i, type(depth)))
                .toList();
    }

    private Schema type(int depth) {
        Schema type = single(depth);
        Schema nothing = Schema.create(Schema.Type.NULL);
        Schema other = Schema.create(type.getType() == Schema.Type.BOOLEAN ? Schema.Type.STRING : Schema.Type.BOOLEAN);
        return switch (random.nextInt(8)) {
            case 0, 1, 2 -> Schema.createUnion(nothing, type);
            case 3 -> Schema.createUnion(type, nothing);
            case 4 -> Schema.createUnion(type, nothing, other);
            default -> type;
        };
    }

    private Schema single(int depth) {
        return switch (random.nextInt(depth < 3 ? 20 : 17)) {
            case 0 -> Schema.create(Schema.Type.BOOLEAN);
            case 1 -> Schema.create(Schema.Type.INT);
            case 2 -> Schema.create(Schema.Type.LONG);
            case 3 -> Schema.create(Schema.Type.FLOAT);
            case 4 -> Schema.create(Schema.Type.DOUBLE);
            case 5, 6 -> Schema.create(Schema.Type.STRING);
            case 7 -> Schema.create(Schema.Type.BYTES);
            case 8 -> Schema.createEnum(name(), null, null, List.of("A", "B", "C"));
            case 9 -> Schema.createFixed(name(), null, null, 1 + random.nextInt(5));
            case 10 -> logical(LogicalTypes.decimal(5 + random.nextInt(20), random.nextInt(5)), Schema.Type.BYTES);
            case 11 -> LogicalTypes.decimal(6, 2).addToSchema(Schema.createFixed(name(), null, null, 3));
            case 12 -> logical(LogicalTypes.date(), Schema.Type.INT);
            case 13 -> logical(LogicalTypes.timeMillis(), Schema.Type.INT);
            case 14 -> logical(LogicalTypes.timeMicros(), Schema.Type.LONG);
            case 15 -> logical(LogicalTypes.timestampMillis(), Schema.Type.LONG);
            case 16 -> logical(LogicalTypes.localTimestampMicros(), Schema.Type.LONG);
            case 17 -> Schema.createArray(type(depth + 1));
            case 18 -> Schema.createMap(type(depth + 1));
            default -> Schema.createRecord(name(), null, null, false, fields(1 + random.nextInt(3), depth + 1));
        };
    }

    private String name() {
        return "T" + names++;
    }

    private static Schema logical(LogicalType meaning, Schema.Type carrier) {
        return meaning.addToSchema(Schema.create(carrier));
    }

    /** As Avro's generic data, without conversions. */
    Object value(Schema schema) {
        boolean logical = schema.getLogicalType() != null;
        return switch (schema.getType()) {
            case NULL -> null;
            case BOOLEAN -> random.nextBoolean();
            case INT -> logical ? random.nextInt(100_000) : random.nextInt() >> random.nextInt(Integer.SIZE);
            case LONG ->
                logical
                        ? random.nextLong(
                                schema.getLogicalType() instanceof LogicalTypes.TimeMicros
                                        ? 86_400_000_000L
                                        : YEAR_2100_MILLIS)
                        : random.nextLong() >> random.nextInt(Long.SIZE);
            case FLOAT -> Float.intBitsToFloat(random.nextInt());
            case DOUBLE -> Double.longBitsToDouble(random.nextLong());
            case STRING -> text();
            case BYTES -> ByteBuffer.wrap(bytes(logical ? 2 : random.nextInt(20)));
            case FIXED ->
                new GenericData.Fixed(
                        schema,
                        logical
                                ? Arrays.copyOf(new byte[] {(byte) random.nextInt(-9, 9), 7}, 3)
                                : bytes(schema.getFixedSize()));
            case ENUM ->
                new GenericData.EnumSymbol(schema, schema.getEnumSymbols().get(random.nextInt(3)));
            case UNION ->
                value(schema.getTypes().get(random.nextInt(schema.getTypes().size())));
            case ARRAY ->
                Stream.generate(() -> value(schema.getElementType()))
                        .limit(random.nextInt(4))
                        .toList();
            case MAP -> {
                Map<String, Object> map = new LinkedHashMap<>();
                IntStream.range(0, random.nextInt(4)).forEach(i -> map.put(text(), value(schema.getValueType())));
                yield map;
            }
            case RECORD -> {
                GenericRecord record = new GenericData.Record(schema);
                schema.getFields().forEach(field -> record.put(field.pos(), value(field.schema())));
                yield record;
            }
        };
    }

    private String text() {
        return TEXTS[random.nextInt(TEXTS.length)];
    }

    private byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }
}
