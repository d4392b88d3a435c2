package dev.zipper.setup;

import static java.util.stream.Collectors.joining;

import dev.zipper.column.Catalog;
import dev.zipper.column.ChainShape;
import dev.zipper.column.ChainTable;
import dev.zipper.column.Roles;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.kafka.Clients;
import dev.zipper.kafka.Replication;
import dev.zipper.problem.Problem;
import dev.zipper.row.Columns;
import dev.zipper.sink.Sinks;
import dev.zipper.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.jspecify.annotations.Nullable;

/** Creates what is missing of the topics, warehouse tables and connectors. It can be run again at any time. */
public final class Setup {
    private final Settings settings;
    private final Clients clients;
    private final @Nullable Warehouse warehouse;

    public Setup(Settings settings) {
        this.settings = settings;
        this.clients = new Clients(settings);
        this.warehouse = settings.warehouse() == null ? null : new Warehouse(settings.warehouse());
    }

    /** Sets up every table that can be, and then throws one problem that names all the others. */
    public void run() {
        throwAny(runEach());
    }

    /**
     * Sets up every table that can be.
     *
     * @return by name, why each of the others was not; the message names the table
     * @throws Problem if a service is down
     */
    public Map<String, Problem> runEach() {
        try (Sinks sinks = new Sinks(settings)) {
            checkServices(sinks);
            try (Admin admin = clients.admin()) {
                TopicSetup topics = new TopicSetup(admin, Replication.of(admin, settings.kafka()));
                return forEachTable(
                        table -> {
                            topics.run(table);
                            setUpSink(table, sinks);
                        },
                        () -> checkServices(sinks));
            }
        }
    }

    /** The topics, DDL and connectors of all tables, with secrets masked. It touches no service. */
    public String print() {
        List<String> sections = new ArrayList<>();
        try (Sinks sinks = new Sinks(settings)) {
            throwAny(forEachTable(table -> sections.addAll(sections(table, sinks)), () -> {}));
        }
        return sections.stream().map(section -> section + "\n").collect(joining("\n"));
    }

    private void checkServices(Sinks sinks) {
        clients.check();
        if (warehouse != null) {
            warehouse.check();
            sinks.check();
        }
    }

    private void setUpSink(TableSettings table, Sinks sinks) {
        if (warehouse != null) {
            SinkSetup sink = new SinkSetup(table, warehouse, sinks);
            new Histories(settings).find(table.topics()).ifPresentOrElse(sink::resume, sink::begin);
        }
    }

    private List<String> sections(TableSettings table, Sinks sinks) {
        Optional<ChainTable> chain = declaredChain(table);
        String topics = TopicPlan.of(table.topics(), table.partitions()).stream()
                .map(Setup::describe)
                .collect(joining("\n"));
        List<String> sections = new ArrayList<>(List.of("# " + table.name() + ": topics\n" + topics));
        if (warehouse != null) {
            String ddl = chain.map(known -> String.join(";\n", warehouse.ddl(known)) + ";")
                    .orElse("-- The table has no 'schema', so this is made with its first snapshot.");
            sections.add("# " + table.name() + ": warehouse table\n" + ddl);
            sections.add("# " + table.name() + ": sink connector\n" + sinks.print(table));
        }
        return sections;
    }

    /** The topic in the options of kafka-topics.sh. */
    private static String describe(NewTopic topic) {
        return "--topic %s --partitions %d".formatted(topic.name(), topic.numPartitions())
                + topic.configs().entrySet().stream()
                        .map(setting -> " --config " + setting.getKey() + "=" + setting.getValue())
                        .collect(joining());
    }

    /** The chain that the table's {@code schema} setting gives, if it has one. */
    public static Optional<ChainTable> declaredChain(TableSettings table) {
        Roles roles = table.table().roles();
        ChainShape shape = table.table().shape();
        return Optional.ofNullable(table.schema())
                .map(schema -> Catalog.EMPTY
                        .with(List.of(Columns.of(schema, roles)), roles, shape)
                        .chain(roles, shape));
    }

    /** @param afterFailure throws if the failure is not the table's own */
    private Map<String, Problem> forEachTable(Consumer<TableSettings> work, Runnable afterFailure) {
        Map<String, Problem> problems = new LinkedHashMap<>();
        for (TableSettings table : settings.tables()) {
            try {
                work.accept(table);
            } catch (Problem e) {
                if (e.exit() != Problem.Exit.BAD_INPUT) {
                    afterFailure.run();
                }
                problems.put(table.name(), new Problem(e.exit(), "Table " + table.name() + ": " + e.getMessage(), e));
            }
        }
        return problems;
    }

    private static void throwAny(Map<String, Problem> problems) {
        if (!problems.isEmpty()) {
            String all = problems.values().stream().map(Problem::getMessage).collect(joining("\n"));
            boolean badInput = problems.values().stream().allMatch(e -> e.exit() == Problem.Exit.BAD_INPUT);
            throw badInput ? Problem.badInput(all) : Problem.failed(all);
        }
    }
}
