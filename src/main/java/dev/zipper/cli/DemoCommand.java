package dev.zipper.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.zipper.client.ChainColumns;
import dev.zipper.client.Loader;
import dev.zipper.client.Operator;
import dev.zipper.client.Patience;
import dev.zipper.client.Published;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.local.LocalSettings;
import dev.zipper.local.LocalStack;
import dev.zipper.problem.Problem;
import dev.zipper.service.Service;
import dev.zipper.setup.Setup;
import dev.zipper.source.Source;
import dev.zipper.warehouse.Warehouse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        header = "Runs an example, or your own files, through a throw-away stack.",
        description =
                "Starts Kafka, a schema registry, Kafka Connect and PostgreSQL on free ports, loads the snapshots,"
                        + " prints the chain from PostgreSQL, and removes it all. It reads no configuration.",
        footer = {"  zipper demo", "  zipper demo exports/*.csv --key id --format csv > history.csv"})
final class DemoCommand extends Subcommand {
    @Mixin
    private DemoInput input;

    @Option(
            names = "--format",
            paramLabel = "F",
            description = "Prints the whole chain, and nothing else, as table, csv or json.")
    private @Nullable ChainFormat format;

    @Override
    int run() {
        try (Lifetime lifetime = new Lifetime(this::progress)) {
            Path dir = lifetime.start(DemoFolder::create, DemoFolder::remove);
            TableSettings table = input.table(dir);
            Settings settings = LocalSettings.onFreePorts(List.of(table));
            List<Source> sources = Source.files(input.paths(dir), table, input.date());

            progress("Starting Kafka, a schema registry, Kafka Connect and PostgreSQL");
            lifetime.start(() -> LocalStack.start(dir, settings), LocalStack::close);
            lifetime.step(new Setup(settings)::run);
            Service service = lifetime.start(() -> Service.start(settings, dir.resolve("state")), Service::close);
            List<Published> snapshots;
            try (ProgressDisplay display = new ProgressDisplay(err())) {
                snapshots = new Loader(settings, table).load(sources, false, display);
            }
            progress("Published %s; waiting for the warehouse".formatted(Outcomes.count(snapshots.size(), "snapshot")));
            awaitReady(service);

            int status;
            try (Operator operator = new Operator(settings, table, new Patience(true, null, awaited -> {}))) {
                status = Outcomes.reportEach(format == null ? out() : err(), err(), operator, table, snapshots);
            }
            if (status == Problem.Exit.HELD.status()) {
                progress(
                        "A demo keeps nothing. To approve or discard what is held, use 'zipper local' and 'zipper load'.");
            }
            ChainColumns.read(settings, table)
                    .map(chain -> new DemoReport(out(), new Warehouse(requireNonNull(settings.warehouse())), chain))
                    .ifPresentOrElse(this::print, () -> ChainCommand.noHistory(out(), err(), table, format));
            out().flush();
            return status;
        }
    }

    private void print(DemoReport report) {
        if (format != null) {
            report.whole(format);
            progress(report.counts());
        } else if (input.isExample()) {
            report.example();
        } else {
            report.beginning();
        }
    }

    private static void awaitReady(Service service) {
        while (!service.ready()) {
            if (!service.healthy()) {
                throw Problem.failed(
                        "The processor has failed. To see why, run the demo with ZIPPER_OPTS=-Dzipper.log=WARN.");
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
        }
    }
}
