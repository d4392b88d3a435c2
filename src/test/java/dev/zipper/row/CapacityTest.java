package dev.zipper.row;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zipper.bytes.ByteWriter;
import dev.zipper.column.Database;
import dev.zipper.column.Roles;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CapacityTest {
    @ParameterizedTest
    @CsvSource({
        "ORACLE, 0, 1, NULL key",
        "ORACLE, 1, 4001, '4001 bytes, and Oracle stores 4000'",
        "MYSQL, 751, 1, '751 bytes, and MySQL stores 750'"
    })
    void aValuePastTheWarehousesLimitIsRefused(Database database, int key, int text, String message) {
        assertThatThrownBy(() -> RowCheck.check(row(key, text), database)).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({"ORACLE, 2000, 4000", "ORACLE, 1, 0", "MYSQL, 0, 5000", "MYSQL, 750, 1", "POSTGRESQL, 2000, 5000"})
    void oneWithinItIsNot(Database database, int key, int text) {
        assertThatCode(() -> RowCheck.check(row(key, text), database)).doesNotThrowAnyException();
    }

    private static Row row(int key, int text) {
        Schema schema = SchemaBuilder.record("R")
                .fields()
                .requiredString("id")
                .requiredString("v")
                .endRecord();
        byte[] bytes = new ByteWriter()
                .writeString("k".repeat(key))
                .writeString("v".repeat(text))
                .toArray();
        return new Row(new Layout(schema, Roles.keyedBy(List.of("id"))), bytes, 0, bytes.length);
    }
}
