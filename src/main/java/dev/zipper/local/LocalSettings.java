package dev.zipper.local;

import static java.util.Objects.requireNonNull;
import static org.apache.kafka.clients.CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG;

import com.google.common.net.HostAndPort;
import dev.zipper.config.ConnectSettings;
import dev.zipper.config.Settings;
import dev.zipper.config.Settings.Section;
import dev.zipper.config.TableSettings;
import dev.zipper.config.WarehouseSettings;
import dev.zipper.registry.RegistryClient;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Puts the embedded services' ports into settings, and reads them back. */
public final class LocalSettings {
    private LocalSettings() {}

    /** Settings that embed every service, on ports that are free now. */
    public static Settings onFreePorts(List<TableSettings> tables) {
        return onPorts(Loopback.freePorts(Section.values().length), tables);
    }

    /** The same addresses with only those sections embedded, to start and stop services one by one. */
    public static Settings only(Settings settings, Section... embedded) {
        return new Settings(
                settings.kafka(),
                settings.registry(),
                settings.connect(),
                settings.warehouse(),
                Set.of(embedded),
                settings.tables());
    }

    /** @param ports in the order of the sections */
    static Settings onPorts(int[] ports, List<TableSettings> tables) {
        return new Settings(
                Map.of(BOOTSTRAP_SERVERS_CONFIG, Loopback.address(ports[0])),
                Map.of(RegistryClient.URL, "http://" + Loopback.address(ports[1])),
                new ConnectSettings("http://" + Loopback.address(ports[2]), ConnectSettings.Sink.DEBEZIUM),
                new WarehouseSettings(
                        "jdbc:postgresql://" + Loopback.address(ports[3]) + "/" + PostgresFolder.NAME,
                        PostgresFolder.NAME,
                        PostgresFolder.NAME),
                Set.of(Section.values()),
                tables);
    }

    /** The port of a section that is embedded. */
    public static int port(Settings settings, Section section) {
        return switch (section) {
            case KAFKA ->
                HostAndPort.fromString(requireNonNull(settings.kafka().get(BOOTSTRAP_SERVERS_CONFIG)))
                        .getPort();
            case REGISTRY -> port(requireNonNull(settings.registry().get(RegistryClient.URL)));
            case CONNECT -> port(settings.connect().url());
            case WAREHOUSE -> port(requireNonNull(settings.warehouse()).url().substring("jdbc:".length()));
        };
    }

    private static int port(String url) {
        return URI.create(url).getPort();
    }
}
