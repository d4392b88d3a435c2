package dev.zipper.testing;

import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.config.WarehouseSettings;
import dev.zipper.local.LocalSettings;
import dev.zipper.local.LocalStack;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import org.apache.commons.io.FileUtils;

/**
 * A real broker, registry, Connect worker and PostgreSQL on free ports, started once for all the tests of a JVM and
 * removed when it ends. Tests keep apart by giving their tables names of their own.
 */
public final class TestStack {
    private static TestStack shared;

    private final Settings addresses = addresses();

    private TestStack() throws IOException {
        Path dir = Files.createTempDirectory("zipper-test-");
        LocalStack stack = LocalStack.start(dir, addresses);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            stack.close();
            FileUtils.deleteQuietly(dir.toFile());
        }));
    }

    /** {@code WAREHOUSE_URL}, {@code WAREHOUSE_USER} and {@code WAREHOUSE_PASSWORD} name another warehouse. */
    private static Settings addresses() {
        Settings embedded = LocalSettings.onFreePorts(List.of());
        String url = System.getenv("WAREHOUSE_URL");
        return url == null
                ? embedded
                : new Settings(
                        embedded.kafka(),
                        embedded.registry(),
                        embedded.connect(),
                        new WarehouseSettings(
                                url, System.getenv("WAREHOUSE_USER"), System.getenv("WAREHOUSE_PASSWORD")),
                        EnumSet.complementOf(EnumSet.of(Settings.Section.WAREHOUSE)),
                        List.of());
    }

    public static synchronized TestStack shared() {
        if (shared == null) {
            try {
                shared = new TestStack();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return shared;
    }

    /** A configuration of those tables on this stack. */
    public Settings settings(TableSettings... tables) {
        return new Settings(
                addresses.kafka(),
                addresses.registry(),
                addresses.connect(),
                addresses.warehouse(),
                addresses.omitted(),
                List.of(tables));
    }

    /** The service sections of a {@code zipper.yaml} for this stack, to which a test adds {@code tables:}. */
    public String yaml() {
        return yaml(addresses);
    }

    /** The service sections of a {@code zipper.yaml} for any embedded stack. */
    public static String yaml(Settings addresses) {
        WarehouseSettings warehouse = addresses.warehouse();
        return """
                kafka: {bootstrap.servers: "%s"}
                registry: {schema.registry.url: "%s"}
                connect: {url: "%s"}
                warehouse: {url: "%s", user: "%s", password: "%s"}
                """.formatted(
                        addresses.kafka().get("bootstrap.servers"),
                        addresses.registry().get("schema.registry.url"),
                        addresses.connect().url(),
                        warehouse.url(),
                        warehouse.user(),
                        warehouse.password());
    }

    /** The warehouse as a source for {@code --from}. */
    public String from() {
        WarehouseSettings warehouse = addresses.warehouse();
        return WarehouseSettings.withOptions(
                warehouse.url(), "user=%s&password=%s".formatted(warehouse.user(), warehouse.password()));
    }

    /** A new connection to the warehouse, as its owner, who is no superuser. */
    public Connection connect() throws SQLException {
        WarehouseSettings warehouse = addresses.warehouse();
        return DriverManager.getConnection(warehouse.url(), warehouse.user(), warehouse.password());
    }
}
