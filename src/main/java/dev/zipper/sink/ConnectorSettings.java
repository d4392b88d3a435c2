package dev.zipper.sink;

import static java.util.Objects.requireNonNull;

import dev.zipper.column.Database;
import dev.zipper.config.ConnectSettings;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.warehouse.SinkAccess;
import dev.zipper.warehouse.Warehouse;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The settings of a table's connector. They name no column, so they never change as the table's schema evolves. */
final class ConnectorSettings {
    static final String DEBEZIUM_TABLE = "collection.name.format";
    static final String CONFLUENT_TABLE = "table.name.format";

    static final String OWN_CONVERTER = "dev.zipper.local.ChainConverter";

    private static final String CONFLUENT_CONVERTER = "io.confluent.connect.avro.AvroConverter";
    /** Debezium's sink holds some 20 KB for each row of 50 columns, so large batches outgrow the processor's cache. */
    private static final String BATCH_ROWS = "512";

    /** It reads the table's columns anew for each poll. */
    private static final String POLL_ROWS = "4096";

    private final Map<String, String> values = new LinkedHashMap<>();

    private ConnectorSettings() {}

    /** @param ownConverter whether the worker has Zipper's converter, as an embedded one does */
    static Map<String, String> of(Settings settings, Warehouse warehouse, TableSettings table, boolean ownConverter) {
        ConnectorSettings connector = new ConnectorSettings();
        connector.values.put("name", table.topics().connector());
        String target = warehouse.tableName(table.table().shape());
        SinkAccess access = warehouse.sinkAccess(table.table().shape());
        Database database = table.table().shape().database();
        switch (settings.connect().sink()) {
            case DEBEZIUM -> connector.debezium(access, target);
            case CONFLUENT -> connector.confluent(access, target, database);
        }
        connector.consumer(table);
        connector.converters(settings, ownConverter, database);

        if (settings.omitted().contains(Settings.Section.CONNECT)) {
            connector.referToSecrets(settings.sinkSecrets());
        }
        return connector.values;
    }

    /** The embedded worker has the configuration, and fills them in. */
    private void referToSecrets(Map<String, String> secrets) {
        values.replaceAll((name, value) -> {
            if (Secrets.maskSetting(name, value).equals(value)) {
                return value;
            }
            String place = name.replace("connection.", "warehouse.").replaceFirst("^\\w+\\.converter", "registry");
            return "${zipper:" + place + "}"
                    + value.substring(requireNonNull(secrets.get(place)).length());
        });
    }

    private void debezium(SinkAccess access, String target) {
        values.put("connector.class", "io.debezium.connector.jdbc.JdbcSinkConnector");
        values.put("connection.url", access.url() + access.multiRowSuffix());
        values.put("connection.username", access.user());
        password(access);
        // The rows are right only if the pool runs this SQL, so a sink without this pool must fail.
        values.put("connection.provider", "org.hibernate.agroal.internal.AgroalConnectionProvider");
        if (access.sessionSql() != null) {
            values.put("hibernate.agroal.initialSQL", access.sessionSql());
        }
        values.put("connection.pool.min_size", "1");
        values.put("connection.pool.max_size", "4");
        values.put(DEBEZIUM_TABLE, target);
        values.put("quote.identifiers", "true");
        values.put("schema.evolution", "none");
        values.put("primary.key.mode", "record_key");
        values.put("use.time.zone", "UTC");
        values.put("use.reduction.buffer", "true");
    }

    private void confluent(SinkAccess access, String target, Database database) {
        values.put("connector.class", "io.confluent.connect.jdbc.JdbcSinkConnector");
        values.put("connection.url", access.url());
        values.put("connection.user", access.user());
        password(access);
        values.put(CONFLUENT_TABLE, target);
        // Quotes would make the case of a name count, except in MySQL.
        values.put("quote.sql.identifiers", database == Database.MYSQL ? "always" : "never");
        values.put("auto.create", "false");
        values.put("auto.evolve", "false");
        values.put("pk.mode", "record_key");
        values.put("replace.null.with.default", "false");
        values.put("db.timezone", "UTC");
        values.put("date.calendar.system", "PROLEPTIC_GREGORIAN");
        values.put("trim.sensitive.log", "true");
    }

    private void password(SinkAccess access) {
        if (access.password() != null) {
            values.put("connection.password", access.password());
        }
    }

    private void consumer(TableSettings table) {
        values.put("insert.mode", "upsert");
        values.put("delete.enabled", "true");
        values.put("batch.size", BATCH_ROWS);
        values.put("topics", table.topics().chain());
        // A task that stalls and loses its partitions could write old rows over those of the task that took them.
        values.put("tasks.max", "1");
        values.put("consumer.override.isolation.level", "read_committed");
        values.put("consumer.override.auto.offset.reset", "earliest");
        values.put("consumer.override.allow.auto.create.topics", "false");
        values.put("consumer.override.max.poll.records", POLL_ROWS);
        values.put("errors.tolerance", "none");
        // Connect drops a record whose conversion it is retrying when the task stops, and commits past it.
        values.put("errors.retry.timeout", "0");
    }

    private void converters(Settings settings, boolean own, Database database) {
        for (String side : List.of("key.converter", "value.converter")) {
            values.put(side, own ? OWN_CONVERTER : CONFLUENT_CONVERTER);
            if (own && database == Database.POSTGRESQL && settings.connect().sink() == ConnectSettings.Sink.DEBEZIUM) {
                values.put(side + ".as.text", "true");
            }
            new TreeMap<>(settings.registry()).forEach((name, value) -> values.put(side + "." + name, value));
        }
    }
}
