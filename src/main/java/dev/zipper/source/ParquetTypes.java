package dev.zipper.source;

import dev.zipper.bytes.ByteWriter;
import dev.zipper.column.ColumnNames;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.Type;

/**
 * Gives one column of a Parquet file its Avro type, and the way to write its values in that.
 *
 * @param unit for timestamps that declare none
 * @param julian whether the file counts early days in another calendar
 */
record ParquetTypes(String column, Times.Unit unit, boolean julian) {
    interface Value {
        /** Writes one of the values that a group has in a field. */
        void write(Group group, int field, int index, ByteWriter out);
    }

    record Part(Schema schema, Value value) {}

    Part field(Type type) {
        return field(type, ColumnNames.avro(column));
    }

    /** The path names the records within. */
    private Part field(Type type, String path) {
        Part one = value(type, path);
        if (type.isRepetition(Type.Repetition.REPEATED)) {
            return many(Schema.createArray(one.schema()), one.value());
        }
        if (type.isRepetition(Type.Repetition.REQUIRED) || one.schema().isNullable()) {
            return one;
        }
        return new Part(Types.nullable(one.schema()), (group, field, index, out) -> {
            int count = group.getFieldRepetitionCount(field);
            out.writeLong(count);
            if (count > 0) {
                one.value().write(group, field, 0, out);
            }
        });
    }

    private Part value(Type type, String path) {
        if (type.isPrimitive()) {
            return new ParquetScalars(this).of(type.asPrimitiveType());
        }
        GroupType group = type.asGroupType();
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        if (meaning instanceof ListLogicalTypeAnnotation) {
            return within(list(group, path));
        }
        if (meaning instanceof MapLogicalTypeAnnotation || meaning instanceof MapKeyValueTypeAnnotation) {
            return within(map(group.getType(0).asGroupType(), path));
        }
        List<Part> parts = IntStream.range(0, group.getFieldCount())
                .mapToObj(i -> field(group.getType(i), path + "_" + i))
                .toList();
        List<Schema.Field> fields = IntStream.range(0, parts.size())
                .mapToObj(i -> Types.field(group.getFieldName(i), parts.get(i).schema()))
                .toList();
        return new Part(Types.nested(path, fields), (parent, field, index, out) -> {
            for (int i = 0; i < parts.size(); i++) {
                parts.get(i).value().write(parent.getGroup(field, index), i, 0, out);
            }
        });
    }

    /** In older files the repeated field is the element itself, which the format's rules tell by its shape and name. */
    private Part list(GroupType list, String path) {
        Type repeated = list.getType(0);
        if (repeated.isPrimitive()
                || repeated.asGroupType().getFieldCount() > 1
                || repeated.asGroupType().getType(0).isRepetition(Type.Repetition.REPEATED)
                || Set.of("array", list.getName() + "_tuple").contains(repeated.getName())) {
            return field(repeated, path);
        }
        Part element = within(field(repeated.asGroupType().getType(0), path));
        return many(Schema.createArray(element.schema()), element.value());
    }

    private Part map(GroupType entry, String path) {
        Schema key = value(entry.getType(0), path).schema();
        if (!Types.isMapKey(key) || entry.getFieldCount() != 2) {
            throw BadCell.unsupported(column, "a map whose keys are neither text nor whole numbers");
        }
        Part value = field(entry.getType(1), path);
        return many(Schema.createMap(value.schema()), (map, field, index, out) -> {
            Group pair = map.getGroup(field, index);
            out.writeString(pair.getValueToString(0, 0));
            value.value().write(pair, 1, 0, out);
        });
    }

    /** A group that stands for its first field. */
    private static Part within(Part part) {
        return new Part(
                part.schema(),
                (group, field, index, out) -> part.value().write(group.getGroup(field, index), 0, 0, out));
    }

    private static Part many(Schema collection, Value item) {
        return new Part(collection, (group, field, index, out) -> {
            int count = group.getFieldRepetitionCount(field);
            out.writeLong(count);
            for (int i = 0; i < count; i++) {
                item.write(group, field, i, out);
            }
            if (count > 0) {
                out.writeLong(0);
            }
        });
    }
}
