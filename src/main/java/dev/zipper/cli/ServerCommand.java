package dev.zipper.cli;

import com.google.common.base.Suppliers;
import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.zipper.client.Statuses;
import dev.zipper.config.Settings;
import dev.zipper.service.Service;
import dev.zipper.web.Metrics;
import dev.zipper.web.Site;
import dev.zipper.web.WebServer;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneId;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that runs the processor until a signal stops it, and answers over HTTP from its first moment. */
abstract class ServerCommand extends Subcommand {
    /**
     * A processor that has been started.
     *
     * @param restIsReady whether what else the command has started is ready
     */
    record Running(Service service, BooleanSupplier restIsReady) {
        boolean ready() {
            return service.ready() && restIsReady.getAsBoolean();
        }
    }

    @Option(
            names = "--http",
            paramLabel = "HOST:PORT",
            order = 90,
            description = "Where the status page, metrics and probes are (default: ${DEFAULT-VALUE}).")
    private HostAndPort http = HostAndPort.fromParts("127.0.0.1", 18080);

    private volatile @Nullable Running running;

    abstract void chooseLogs();

    abstract Running start(Lifetime lifetime, Settings settings, MeterRegistry meters);

    /** Says so, once the command is ready for the first time. */
    abstract void announce(Settings settings, HostAndPort http);

    @Override
    final int run() {
        chooseLogs();
        Settings settings = readSettings();
        try (Lifetime lifetime = new Lifetime(this::progress)) {
            Statuses statuses = lifetime.start(() -> new Statuses(settings, settings.tables()), Statuses::close);
            Metrics metrics = new Metrics(Clock.systemUTC());
            // Many viewers and scrapers share one look.
            Site site = new Site(
                    this::healthy,
                    this::ready,
                    Suppliers.memoizeWithExpiration(statuses::read, Duration.ofMillis(200)),
                    metrics,
                    Clock.system(ZoneId.systemDefault()));
            WebServer web = lifetime.start(() -> WebServer.start(http, site), WebServer::close);
            running = start(lifetime, settings, metrics.registry());
            while (!ready()) {
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(200));
            }
            announce(settings, HostAndPort.fromParts(http.getHost(), web.port()));
            throw lifetime.awaitExit();
        }
    }

    private boolean healthy() {
        Running now = running;
        return now == null || now.service().healthy();
    }

    private boolean ready() {
        Running now = running;
        return now != null && now.ready();
    }
}
