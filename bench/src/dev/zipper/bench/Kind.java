package dev.zipper.bench;

import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** What a column holds, and its type in Avro and in SQL. {@link Row} makes the values. */
enum Kind {
    /** One of 16 short codes. */
    CODE(Schema.create(Schema.Type.STRING), "text"),
    /** Two of 4,096 words. */
    NAME(Schema.create(Schema.Type.STRING), "text"),
    /** 12 random hexadecimal digits. */
    TOKEN(Schema.create(Schema.Type.STRING), "text"),
    /** 100 to 300 Chinese characters. */
    CHINESE(Schema.create(Schema.Type.STRING), "text"),
    COUNT(Schema.create(Schema.Type.INT), "integer"),
    SERIAL(Schema.create(Schema.Type.LONG), "bigint"),
    REAL(Schema.create(Schema.Type.DOUBLE), "double precision"),
    FLAG(Schema.create(Schema.Type.BOOLEAN), "boolean"),
    DATE(LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT)), "date"),
    DECIMAL(LogicalTypes.decimal(15, 2).addToSchema(Schema.create(Schema.Type.BYTES)), "decimal(15,2)"),
    TIMESTAMP(LogicalTypes.timestampMillis().addToSchema(Schema.create(Schema.Type.LONG)), "timestamp");

    static final long DAY_MILLIS = 86_400_000;

    @SuppressWarnings("ImmutableEnumChecker") // Nothing adds a property to it.
    final Schema avro;

    final String sql;

    Kind(Schema avro, String sql) {
        this.avro = avro;
        this.sql = sql;
    }
}
