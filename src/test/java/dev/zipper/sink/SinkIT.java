package dev.zipper.sink;

import static dev.zipper.testing.TestChains.chain;
import static dev.zipper.testing.TestChains.key;
import static dev.zipper.testing.TestChains.sql;
import static dev.zipper.testing.TestChains.tracked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.zipper.column.Catalog;
import dev.zipper.column.ChainTable;
import dev.zipper.column.Column;
import dev.zipper.column.ColumnType;
import dev.zipper.column.ColumnType.Kind;
import dev.zipper.config.Settings;
import dev.zipper.config.SettingsFile;
import dev.zipper.config.TableSettings;
import dev.zipper.registry.WireFormat;
import dev.zipper.row.ChainSchemas;
import dev.zipper.setup.Setup;
import dev.zipper.sink.SinkStatus.State;
import dev.zipper.testing.TestChains;
import dev.zipper.testing.TestStack;
import dev.zipper.warehouse.ChainFilter;
import dev.zipper.warehouse.Warehouse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Chain records through Debezium's sink into PostgreSQL, with the JVM and so the sink's sessions west of UTC. */
class SinkIT {
    private static final Duration LIMIT = Duration.ofMinutes(2);
    private static final String BEGIN = "2016-11-01";
    private static final String OPEN = "2999-12-31";
    private static final Column ID = key("ID", ColumnType.of(Kind.TEXT));

    private final TimeZone zone = TimeZone.getDefault();
    private TableSettings table;
    private Sinks sinks;
    private Warehouse warehouse;
    private ChainWriter writer;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void everyTypeArrivesExactlyUnderNamesThatUnquotedSqlFinds(boolean asText) throws Exception {
        sql("DROP TABLE IF EXISTS Sink_历史.Order");
        start("sink_types_" + asText, "Sink_历史.Order");
        convertAsText(asText);
        List<Column> columns = new ArrayList<>(List.of(ID));
        Sample.EVERY_TYPE.forEach(sample -> columns.add(tracked(sample.name(), sample.type())));
        ChainTable chain = chain(table.table().shape(), columns);
        warehouse.prepare(chain, true);
        List<List<String>> expected = new ArrayList<>();
        for (int i = 0; i <= 4; i++) {
            List<String> texts = new ArrayList<>(List.of("k" + i));
            for (Sample sample : Sample.EVERY_TYPE) {
                texts.add(i < 4 ? sample.texts().get(i) : null);
            }
            expected.add(put(chain, texts.toArray(String[]::new)));
        }

        assertThat(loaded(chain)).isEqualTo(expected);
        assertThat(sql("SELECT ID FROM Sink_历史.Order WHERE START_DT = 0 AND 账户ID < 1 AND Имя = 0 AND Größe = 0"))
                .containsExactly("k2");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aKeyOfAnyTypeIsUpdatedAndDeleted(boolean asText) throws Exception {
        start("sink_keys_" + asText, "sink_keys_" + asText);
        convertAsText(asText);
        ChainTable chain = chain(
                table.table().shape(),
                Sample.EVERY_TYPE.stream()
                        .map(sample -> key(sample.name(), sample.type()))
                        .toList());
        warehouse.prepare(chain, true);
        List<String[]> keys = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            int index = i;
            keys.add(Sample.EVERY_TYPE.stream()
                    .map(sample -> sample.texts().get(index))
                    .toArray(String[]::new));
            put(chain, keys.get(i));
            put(chain, keys.get(i));
        }
        assertThat(loaded(chain)).hasSize(4);

        for (String[] key : keys.subList(1, 4)) {
            writer.delete(chain, row(chain, key));
        }

        assertThat(loaded(chain)).containsExactly(open(keys.getFirst()));
        assertThat(TestChains.rows(warehouse, chain, new ChainFilter(List.of(keys.getFirst()), null, false)))
                .hasSize(1);
    }

    @Test
    void columnsAreAddedAndWidenedUnderARunningSinkThatStillGetsOldRecords() throws Exception {
        sql("CREATE SCHEMA archive; CREATE TABLE archive.sink_evolve_hs (id text)");
        start("sink_evolve", "sink_evolve_hs");
        ChainTable narrow = chain(
                "sink_evolve_hs",
                ID,
                tracked("n", ColumnType.of(Kind.INT)),
                tracked("f", ColumnType.of(Kind.FLOAT)),
                tracked("later", ColumnType.of(Kind.NULL)));
        ChainTable wide = chain(
                "sink_evolve_hs",
                ID,
                tracked("n", ColumnType.decimal(12, 2)),
                tracked("f", ColumnType.of(Kind.DOUBLE)),
                tracked("later", ColumnType.of(Kind.DATE)),
                tracked("added", ColumnType.of(Kind.TEXT)));
        warehouse.prepare(narrow, true);
        // Often enough for the driver to want to keep its statement.
        for (int i = 0; i < 6; i++) {
            put(narrow, "a", "5", "0.1", null);
            assertThat(loaded(narrow)).hasSize(1);
        }
        put(narrow, "a", "5", "0.1", null);
        put(narrow, "gone", "1", "1", null);
        assertThat(loaded(narrow)).hasSize(2);

        warehouse.prepare(wide, false);
        put(narrow, "b", "6", "0.1", null);
        List<String> c = put(wide, "c", "7.25", "0.1", "2020-02-29", "x");
        writer.delete(wide, row(wide, "gone"));
        put(wide, "brief", null, null, null, null);
        writer.delete(wide, row(wide, "brief"));

        assertThat(loaded(wide))
                .containsExactly(
                        open("a", "5.00", "0.10000000149011612", null, null),
                        open("b", "6.00", "0.10000000149011612", null, null),
                        c);
    }

    @Test
    void aRowThatCannotBeWrittenIsNeverSkippedOrCountedAsLoaded() throws Exception {
        start("sink_refusal", "sink_refusal_hs");
        ChainTable chain = chain("sink_refusal_hs", ID);
        warehouse.prepare(chain, true);
        put(chain, "aborted");
        writer.abort();
        awaitLoaded();
        sql("ALTER TABLE sink_refusal_hs ADD CONSTRAINT no_b CHECK (id <> 'b')");
        put(chain, "a");
        put(chain, "b");
        writer.commit();

        assertThat(awaitState(State.FAILED).error()).contains("violates check constraint \"no_b\"");
        assertThat(sinks.hasLoaded(table, writer.ends())).isFalse();
        assertThat(sinks.status(table).lag()).isPositive();

        sql("ALTER TABLE sink_refusal_hs DROP CONSTRAINT no_b");
        sinks.restartFailed(table);
        assertThat(loaded(chain)).containsExactly(open("a"), open("b"));
        assertThat(awaitState(State.RUNNING).lag()).isZero();

        writer.send(writer.bytes(ChainSchemas.key(chain), row(chain, "c")), WireFormat.prefix(Integer.MAX_VALUE));
        writer.commit();
        assertThat(awaitState(State.FAILED).error()).contains("schema id " + Integer.MAX_VALUE);
        assertThat(sinks.hasLoaded(table, writer.ends())).isFalse();

        sinks.remove(table);
        awaitState(State.MISSING);
        writer.deleteAllRecords();
        awaitLoaded();
    }

    @AfterEach
    void stop() {
        TimeZone.setDefault(zone);
        writer.close();
        sinks.remove(table);
        sinks.close();
    }

    private void start(String name, String target) {
        TestStack stack = TestStack.shared();
        TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
        String yaml = stack.yaml() + "tables: {%s: {key: [id], target: %s, partitions: 2}}".formatted(name, target);
        table = SettingsFile.parse(yaml, Path.of(".")).table(name);
        Settings settings = stack.settings(table);
        new Setup(settings).run();
        sinks = new Sinks(settings);
        warehouse = new Warehouse(settings.warehouse());
        writer = new ChainWriter(settings);
    }

    /** Writes an open version, and gives the row that the warehouse should then have. */
    private List<String> put(ChainTable chain, String... texts) throws Exception {
        writer.put(chain, row(chain, texts));
        return open(texts);
    }

    private static Map<String, Object> row(ChainTable chain, String... texts) {
        Map<String, Object> row = new HashMap<>();
        for (int i = 0; i < texts.length; i++) {
            var column = chain.columns().get(i);
            ColumnType type = column.primaryKey() ? Catalog.inChainKey(column.type()) : column.type();
            row.put(column.name(), texts[i] == null ? null : Sample.avro(type, texts[i]));
        }
        row.put("begindt", (int) LocalDate.parse(BEGIN).toEpochDay());
        row.put("enddt", (int) LocalDate.parse(OPEN).toEpochDay());
        return row;
    }

    private static List<String> open(String... texts) {
        List<String> row = new ArrayList<>(Arrays.asList(texts));
        row.addAll(List.of(BEGIN, OPEN));
        return row;
    }

    private List<List<String>> loaded(ChainTable chain) {
        writer.commit();
        awaitLoaded();
        return TestChains.rows(warehouse, chain, ChainFilter.ALL);
    }

    private void awaitLoaded() {
        Map<Integer, Long> ends = writer.ends();
        await().atMost(LIMIT).until(() -> sinks.hasLoaded(table, ends));
    }

    private SinkStatus awaitState(State state) {
        return await().atMost(LIMIT).until(() -> sinks.status(table), status -> status.state() == state);
    }

    /** Without text, the sink gets the types that Confluent's converter would give it. */
    private void convertAsText(boolean asText) {
        ConnectClient connect =
                new ConnectClient(TestStack.shared().settings().connect().url());
        Map<String, String> settings = new HashMap<>();
        connect.settings(table.topics().connector())
                .properties()
                .forEach(setting -> settings.put(
                        setting.getKey(),
                        setting.getKey().endsWith(".as.text")
                                ? String.valueOf(asText)
                                : setting.getValue().asText()));
        connect.put(table.topics().connector(), settings);
    }
}
