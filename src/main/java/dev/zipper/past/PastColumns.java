package dev.zipper.past;

import dev.zipper.column.ChainShape;
import dev.zipper.column.Roles;
import dev.zipper.config.FieldNames;
import dev.zipper.config.TableSettings;
import dev.zipper.protocol.Table;
import dev.zipper.source.Types;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/** The columns of a history table: the table's own, which are kept, and those that only describe its versions. */
final class PastColumns {
    private static final Schema NULL = Schema.create(Schema.Type.NULL);

    private final TableSettings table;

    private final FieldNames names;
    private final List<String> describing;

    PastColumns(TableSettings table, PastOptions options) {
        this.table = table;

        names = new FieldNames(table.schema());
        ChainShape shape = table.table().shape();
        describing = Stream.of(
                        options.beginColumn(), options.endColumn(), shape.currentColumn(), shape.versionIdColumn())
                .filter(Objects::nonNull)
                .map(names::identity)
                .distinct()
                .filter(name -> table.schema() == null || names.position(table.schema(), name) < 0)
                .toList();
    }

    /** The table as a history is read for it. That need not have the columns that only a snapshot has a use for. */
    TableSettings forReading() {
        Roles roles = table.table().roles();
        Schema declared = table.schema();
        Schema schema = null;
        if (declared != null) {
            List<String> optional = ofSnapshots().map(names::identity).toList();
            schema = record(Stream.concat(
                    declared.getFields().stream()
                            .map(field -> optional.contains(names.identity(field.name()))
                                    ? Types.renamed(field, field.name(), Types.nullable(field.schema()))
                                    : new Schema.Field(field, field.schema())),
                    describing.stream().map(name -> Types.field(name, Types.nullable(Types.TEXT)))));
        }
        return new TableSettings(
                new Table(
                        table.name(),
                        Roles.keyedBy(roles.key()),
                        table.table().shape(),
                        table.table().rules()),
                table.topics(),
                table.partitions(),
                schema,
                table.habits());
    }

    int position(Schema read, String column) {
        return names.position(read, column);
    }

    /** The positions of the fields that are kept. */
    int[] kept(Schema read) {
        return read.getFields().stream()
                .filter(field -> !describing.contains(names.identity(field.name())))
                .mapToInt(Schema.Field::pos)
                .toArray();
    }

    /** The kept fields, and then as NULL, which takes no bytes, those that the service wants to exist. */
    Schema row(Schema read) {
        Schema kept = record(Arrays.stream(kept(read))
                .mapToObj(read.getFields()::get)
                .map(field -> new Schema.Field(field, field.schema())));
        return plus(
                kept,
                ofSnapshots()
                        .map(names::identity)
                        .distinct()
                        .filter(name -> names.position(kept, name) < 0)
                        .map(name -> Types.field(name, NULL)));
    }

    /** A row, and then its days. */
    static Schema published(Schema row) {
        return plus(
                row,
                Stream.of(Roles.IMPORTED_BEGIN, Roles.IMPORTED_UNTIL)
                        .map(name -> Types.field(name, Schema.create(Schema.Type.LONG))));
    }

    private Stream<String> ofSnapshots() {
        Roles roles = table.table().roles();
        return Stream.of(roles.dateColumn(), roles.deletedColumn(), roles.latestBy())
                .filter(Objects::nonNull);
    }

    private static Schema plus(Schema schema, Stream<Schema.Field> more) {
        return record(Stream.concat(
                schema.getFields().stream().map(field -> new Schema.Field(field, field.schema())), more));
    }

    private static Schema record(Stream<Schema.Field> fields) {
        return Types.record("Past", fields.toList());
    }
}
