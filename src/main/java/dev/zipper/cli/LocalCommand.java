package dev.zipper.cli;

import com.google.common.net.HostAndPort;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.local.LocalStack;
import dev.zipper.problem.Problem;
import dev.zipper.service.Service;
import dev.zipper.setup.Setup;
import dev.zipper.sink.SinkStatus;
import dev.zipper.sink.Sinks;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "local",
        header = "Runs setup and serve with embedded services, until Ctrl-C or SIGTERM.",
        description = "Embeds each service whose section the configuration leaves out, on 127.0.0.1: Kafka (port"
                + " 19092), a schema registry (18081), Kafka Connect (18083) and PostgreSQL (15432; database, user and"
                + " password 'zipper').",
        footer = {"  echo 'tables: {account: {key: [acid]}}' > zipper.yaml", "  zipper local"})
final class LocalCommand extends ServerCommand {
    @Option(
            names = "--dir",
            paramLabel = "DIR",
            description = "Keeps all data, and the log (default: ${DEFAULT-VALUE}).")
    private Path dir = Path.of(".zipper");

    @Override
    void chooseLogs() {
        Logs.forLocal(log());
    }

    @Override
    Running start(Lifetime lifetime, Settings settings, MeterRegistry meters) {
        progress("Starting, with the data in " + dir.toAbsolutePath().normalize());
        lifetime.start(() -> LocalStack.start(dir, settings), LocalStack::close);
        Map<String, Problem> failed = lifetime.start(() -> new Setup(settings).runEach(), nothing -> {});
        failed.values().forEach(problem -> Failures.tell(err(), problem.getMessage()));
        // The processor gets those tables too, so that 'reset' can be a way out for them.
        Service service = lifetime.start(() -> Service.start(settings, dir.resolve("state"), meters), Service::close);
        if (settings.warehouse() == null) {
            return new Running(service, () -> true);
        }
        Sinks sinks = lifetime.start(() -> new Sinks(settings), Sinks::close);
        List<TableSettings> setUp = settings.tables().stream()
                .filter(table -> !failed.containsKey(table.name()))
                .toList();
        return new Running(service, () -> setUp.stream().allMatch(table -> runs(sinks, table)));
    }

    private static boolean runs(Sinks sinks, TableSettings table) {
        try {
            return sinks.status(table).state() == SinkStatus.State.RUNNING;
        } catch (Problem unanswered) {
            return false;
        }
    }

    @Override
    void announce(Settings settings, HostAndPort http) {
        progress("Ready: %s. The status page is at http://%s/ and the log in %s."
                .formatted(Outcomes.count(settings.tables().size(), "table"), http, log()));
        progress("Run 'zipper load' in another terminal; Ctrl-C stops this one.");
    }

    private Path log() {
        return dir.resolve("zipper.log");
    }
}
