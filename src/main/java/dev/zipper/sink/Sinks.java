package dev.zipper.sink;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.kafka.Clients;
import dev.zipper.problem.Problem;
import dev.zipper.sink.SinkStatus.State;
import dev.zipper.warehouse.Warehouse;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The tables' sink connectors, for a configuration that has a warehouse. Any thread may call; making one touches no
 * service.
 */
public final class Sinks implements AutoCloseable {
    private final Settings settings;
    private final ConnectClient connect;
    private final Progress progress;

    public Sinks(Settings settings) {
        this.settings = settings;
        this.connect = new ConnectClient(settings.connect().url());
        this.progress = new Progress(new Clients(settings));
    }

    /** Throws a problem unless Kafka Connect answers. */
    public void check() {
        connect.check();
    }

    /** Creates the connector or brings it up to date, without waiting for it to run. Its table need not exist yet. */
    public void ensure(TableSettings table) {
        Map<String, String> wanted = connectorSettings(table, connect.hasPlugin(ConnectorSettings.OWN_CONVERTER));
        if (!ConnectClient.JSON
                .valueToTree(wanted)
                .equals(connect.settings(table.topics().connector()))) {
            connect.put(table.topics().connector(), wanted);
        }
    }

    /** Deletes the connector and its offsets, and returns once its task has stopped. */
    public void remove(TableSettings table) {
        connect.delete(table.topics().connector());
        progress.forget(table.topics());
    }

    public SinkStatus status(TableSettings table) {
        String connector = table.topics().connector();
        JsonNode report = connect.status(connector);
        long lag = progress.lag(table.topics());
        if (report == null) {
            return new SinkStatus(connect.settings(connector) == null ? State.MISSING : State.STARTING, null, lag);
        }
        return ConnectorState.read(report, lag);
    }

    /**
     * Whether the warehouse has every committed chain record before these offsets.
     *
     * @param chainEnds for each partition of the chain topic, the first offset that is not asked about
     */
    public boolean hasLoaded(TableSettings table, Map<Integer, Long> chainEnds) {
        return progress.hasLoaded(table.topics(), chainEnds);
    }

    /**
     * Restarts the connector and its task if they have failed, and else does nothing. Any outage of the warehouse or
     * the registry fails the task; it then goes on from the first row that it has not written.
     */
    public void restartFailed(TableSettings table) {
        connect.restartFailed(table.topics().connector());
    }

    /** The table that the existing connector writes to, as {@link Warehouse#tableName} spells it; else null. */
    public @Nullable String target(TableSettings table) {
        JsonNode found = connect.settings(table.topics().connector());
        return found == null
                ? null
                : found.path(ConnectorSettings.DEBEZIUM_TABLE)
                        .asText(found.path(ConnectorSettings.CONFLUENT_TABLE).textValue());
    }

    /** The connector as JSON for Connect's {@code POST /connectors}, with its secrets masked. No worker is asked. */
    public String print(TableSettings table) {
        ObjectNode json =
                ConnectClient.JSON.createObjectNode().put("name", table.topics().connector());
        ObjectNode config = json.putObject("config");
        connectorSettings(table, settings.omitted().contains(Settings.Section.CONNECT))
                .forEach((name, value) -> config.put(name, Secrets.maskSetting(name, value)));
        return json.toPrettyString();
    }

    private Map<String, String> connectorSettings(TableSettings table, boolean ownConverter) {
        if (settings.warehouse() == null) {
            throw Problem.badInput(
                    "Table %s has no sink, since the configuration says 'warehouse: none'.".formatted(table.name()));
        }
        return ConnectorSettings.of(settings, new Warehouse(settings.warehouse()), table, ownConverter);
    }

    @Override
    public void close() {
        progress.close();
    }
}
