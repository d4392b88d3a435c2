package dev.zipper.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.zipper.bytes.ByteWriter;
import dev.zipper.bytes.Malformed;
import dev.zipper.column.Column;
import dev.zipper.column.ColumnNames;
import dev.zipper.column.Role;
import dev.zipper.column.Roles;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A writer's schema under a table's settings: which fields are the key, which are compared, and how far a row must be
 * walked to fingerprint it. It is immutable, and shared between threads.
 */
public final class Layout {
    private final Schema schema;
    private final Roles roles;
    private final long signature;
    private final boolean hasUncompared;
    private final @Nullable Layout withoutDropped;
    private final String text;
    private final long id;

    final Field[] fields;

    /** The key's fields in the order of the setting; -1 for one that the schema lacks. */
    final int[] keyFields;

    final int dateField;
    final int deletedField;
    final int latestByField;
    final int importedBeginField;
    final int importedUntilField;

    /** Pairs of a first field and the field after the last: the stretches that make the fingerprint. */
    final int[] fingerprinted;

    /** Such pairs for the fields that are kept. */
    final int[] kept;

    final Hasher128 hasher;

    /**
     * Compiles a schema.
     *
     * @throws Malformed if it is not a record
     */
    public Layout(Schema schema, Roles roles) {
        if (schema.getType() != Schema.Type.RECORD) {
            throw new Malformed(
                    "its schema must be a record, and is " + schema.getType().getName());
        }
        this.schema = schema;
        this.roles = roles;
        text = schema.toString();
        id = Hashing.xxh3_64().hashBytesToLong(text.getBytes(UTF_8)) >>> 1;
        fields = schema.getFields().stream()
                .map(field -> new Field(field, roles))
                .toArray(Field[]::new);
        keyFields = roles.key().stream().mapToInt(name -> indexOf(fields, name)).toArray();
        dateField = indexOf(fields, roles.dateColumn());
        deletedField = indexOf(fields, roles.deletedColumn());
        latestByField = indexOf(fields, roles.latestBy());
        importedBeginField = indexOf(fields, Roles.IMPORTED_BEGIN);
        importedUntilField = indexOf(fields, Roles.IMPORTED_UNTIL);
        fingerprinted = stretches(fields, Field::fingerprinted);
        kept = stretches(fields, field -> field.role() != Role.DROPPED);
        hasUncompared = !Arrays.equals(fingerprinted, kept);
        signature = signature(fields, roles);
        hasher = Hashing.xxh3_128(signature);
        boolean drops = Arrays.stream(fields).anyMatch(field -> field.role() == Role.DROPPED);
        withoutDropped = drops ? new Layout(keptFields(schema, fields), roles) : null;
    }

    /** The layout whose {@link #text()} this is. */
    public static Layout parse(String text, Roles roles) {
        return new Layout(
                new Schema.Parser(NameValidator.NO_VALIDATION)
                        .setValidateDefaults(false)
                        .parse(text),
                roles);
    }

    private static int indexOf(Field[] fields, @Nullable String name) {
        return IntStream.range(0, fields.length)
                .filter(i -> Roles.is(name, fields[i].column.names()))
                .findFirst()
                .orElse(-1);
    }

    private static int[] stretches(Field[] fields, Predicate<Field> included) {
        IntPredicate inside = i -> i >= 0 && i < fields.length && included.test(fields[i]);
        return IntStream.rangeClosed(0, fields.length)
                .filter(i -> inside.test(i) != inside.test(i - 1))
                .toArray();
    }

    private static long signature(Field[] fields, Roles roles) {
        ByteWriter described = new ByteWriter();
        Stream.concat(roles.key().stream(), Stream.ofNullable(roles.latestBy()))
                .map(ColumnNames::fold)
                .forEach(described::writeString);
        for (Field field : fields) {
            if (field.role() != Role.DROPPED) {
                described
                        .writeString(String.join(",", field.column.names()))
                        .writeString(field.role().name());
                described.writeLong(field.nullByte).writeString(field.encoding);
            }
        }
        return Hashing.xxh3_64().hashBytesToLong(described.toArray());
    }

    private static Schema keptFields(Schema schema, Field[] fields) {
        List<Schema.Field> kept = schema.getFields().stream()
                .filter(field -> fields[field.pos()].role() != Role.DROPPED)
                .map(field -> new Schema.Field(field, field.schema()))
                .toList();
        // Another name, since a field may refer to the whole record by its own.
        return Schema.createRecord("Kept", null, "dev.zipper.stored", false, kept);
    }

    /** The schema as JSON. */
    public String text() {
        return text;
    }

    /** A hash of {@link #text()}, under which stored and forwarded rows name their schema. */
    public long id() {
        return id;
    }

    /** Equal for layouts whose kept fields have the same names, roles and encodings. It seeds the fingerprint. */
    public long signature() {
        return signature;
    }

    /** The layout of its rows as they are stored. */
    public Layout stored() {
        return withoutDropped == null ? this : withoutDropped;
    }

    public List<Column> columns() {
        return Columns.of(schema, roles);
    }

    public boolean isImported() {
        return importedBeginField >= 0;
    }

    public boolean hasKey() {
        for (int field : keyFields) {
            if (field < 0) {
                return false;
            }
        }
        return true;
    }

    /** Whether it keeps a field that the fingerprint leaves out, so that one row cannot always stand for another. */
    public boolean hasUncompared() {
        return hasUncompared;
    }

    @Nullable
    ZoneId dateZone() {
        return roles.dateZone();
    }
}
