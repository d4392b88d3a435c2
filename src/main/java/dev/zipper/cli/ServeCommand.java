package dev.zipper.cli;

import com.google.common.net.HostAndPort;
import dev.zipper.config.Settings;
import dev.zipper.service.Service;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        header = "Runs the processor, until Ctrl-C or SIGTERM.",
        description = "Run 'zipper setup' first. To scale out, start more of them, each with its own folder and port.",
        footer = "  zipper serve --state-dir /var/lib/zipper --http 0.0.0.0:18080")
final class ServeCommand extends ServerCommand {
    @Option(
            names = "--state-dir",
            paramLabel = "DIR",
            description = "Keeps a local copy of the state, which Kafka can restore (default: ${DEFAULT-VALUE}).")
    private Path stateDir = Path.of(".zipper", "serve");

    @Override
    void chooseLogs() {
        Logs.forServe();
    }

    @Override
    Running start(Lifetime lifetime, Settings settings, MeterRegistry meters) {
        return new Running(lifetime.start(() -> Service.start(settings, stateDir, meters), Service::close), () -> true);
    }

    @Override
    void announce(Settings settings, HostAndPort http) {
        progress("Ready: %s. The status page is at http://%s/"
                .formatted(Outcomes.count(settings.tables().size(), "table"), http));
    }
}
