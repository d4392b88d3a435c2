package dev.zipper.setup;

import static dev.zipper.testing.TestChains.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.zipper.column.Catalog;
import dev.zipper.config.Settings;
import dev.zipper.config.SettingsFile;
import dev.zipper.config.TableSettings;
import dev.zipper.kafka.Clients;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Json;
import dev.zipper.protocol.Summary;
import dev.zipper.row.Columns;
import dev.zipper.sink.Sinks;
import dev.zipper.testing.TestStack;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SetupIT {
    private final TestStack stack = TestStack.shared();
    private final Clients clients = new Clients(stack.settings());
    private final Admin admin = clients.admin();
    private final Sinks sinks = new Sinks(stack.settings());

    @AfterEach
    void close() {
        admin.close();
        sinks.close();
    }

    @Test
    void brokenTablesAreReportedTogetherAndTheOthersAreSetUp() throws Exception {
        create(new NewTopic("setup_split.control", 2, (short) 1));
        create(new NewTopic("setup_good.snapshots", 3, (short) 1));
        create(new NewTopic("setup_good.control", 1, (short) 1).configs(Map.of("max.message.bytes", "5000")));
        sql("CREATE TABLE setup_taken_hs AS SELECT 1");
        Settings settings = settings("""
                setup_split: {key: [id], partitions: 1}
                setup_name: {key: [acid], begin-column: xmin, schema: account.avsc, partitions: 1}
                setup_taken: {key: [id], partitions: 1}
                setup_good: {key: [acid], schema: account.avsc}""");

        Map<String, Problem> problems = new Setup(settings).runEach();

        assertThat(problems).containsOnlyKeys("setup_split", "setup_name", "setup_taken");
        assertThat(problems.values()).allMatch(problem -> problem.exit() == Problem.Exit.BAD_INPUT);
        assertThatThrownBy(new Setup(settings)::run)
                .hasMessageContainingAll(
                        "setup_split.control must have one partition", "system column", "setup_taken_hs must be empty")
                .hasMessageNotContaining("setup_good");
        assertThat(sinks.target(settings.table("setup_taken"))).isNull();
        assertThat(sinks.target(settings.table("setup_good"))).isEqualTo("public.setup_good_hs");
        assertThat(sql("SELECT count(balance) FROM setup_good_hs")).containsExactly("0");
        assertThat(Clients.await(admin.describeTopics(List.of("setup_good.inbox", "setup_good.chain"))
                        .allTopicNames()))
                .allSatisfy((name, topic) -> assertThat(topic.partitions()).hasSize(3));
        await().until(() -> setting("setup_good.control", "retention.ms").equals("-1"));
        assertThat(setting("setup_good.control", "max.message.bytes")).isEqualTo("5000");
        sinks.remove(settings.table("setup_good"));
    }

    @Test
    void aTableWithHistoryKeepsItsRowsAndItsTarget() throws Exception {
        Settings settings = settings("setup_old: {key: [acid], schema: account.avsc, partitions: 1}");
        TableSettings table = settings.table("setup_old");
        new Setup(settings).run();
        sql("INSERT INTO setup_old_hs (acid, begindt, enddt) VALUES ('A', '2016-11-01', '2999-12-31')");
        Catalog catalog = new Catalog(Columns.of(table.schema(), table.table().roles()));
        try (Producer<byte[], byte[]> producer = clients.producer(Map.of())) {
            byte[] summary = Json.write(new Summary(1, 1, 1, 1, null, null, List.of(), catalog));
            producer.send(new ProducerRecord<>(table.topics().summary(), new byte[1], summary))
                    .get();
        }

        new Setup(settings).run();

        assertThatThrownBy(new Setup(settings("setup_old: {key: [acid], target: elsewhere}"))::run)
                .hasMessageContainingAll("public.setup_old_hs", "'target'", "zipper reset setup_old");
        assertThat(sql("SELECT acid FROM setup_old_hs")).containsExactly("A");
        sinks.remove(table);
    }

    @Test
    void aServiceThatIsDownIsNamedAndIsNoTablesProblem() throws IOException {
        try (Socket refusing = new Socket()) {
            refusing.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String address = "127.0.0.1:" + refusing.getLocalPort();
            Map.of("kafka", "Kafka", "connect", "Kafka Connect", "warehouse", "The warehouse")
                    .forEach((section, name) -> {
                        String yaml =
                                stack.yaml().replaceFirst("(?m)^(" + section + ":.*?)127.0.0.1:\\d+", "$1" + address);
                        Setup setup =
                                new Setup(SettingsFile.parse(yaml + "tables: {setup_down: {key: [id]}}", Path.of(".")));

                        assertThatThrownBy(setup::runEach).hasMessageContainingAll(name + " does not answer", address);
                    });
        }
    }

    private Settings settings(String tables) {
        Settings parsed = SettingsFile.parse(stack.yaml() + "tables:\n" + tables.indent(2), Path.of("schemas"));
        return stack.settings(parsed.tables().toArray(TableSettings[]::new));
    }

    private void create(NewTopic topic) {
        Clients.await(admin.createTopics(List.of(topic)).all());
        await().until(() -> Clients.await(admin.listTopics().names()).contains(topic.name()));
    }

    private String setting(String topic, String name) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        return Clients.await(admin.describeConfigs(List.of(resource)).all())
                .get(resource)
                .get(name)
                .value();
    }
}
