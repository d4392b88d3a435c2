package dev.zipper.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zipper.cli.Zipper;
import dev.zipper.config.Settings;
import dev.zipper.config.Settings.Section;
import dev.zipper.config.SettingsFile;
import dev.zipper.local.Broker;
import dev.zipper.local.ConnectWorker;
import dev.zipper.local.LocalSettings;
import dev.zipper.local.LocalStack;
import dev.zipper.local.Registry;
import dev.zipper.service.Service;
import dev.zipper.setup.Setup;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.Arrays;

/** What a {@link Child} runs. Its input carries orders for a {@link Lookout}, and it ends when that input does. */
public final class ChildMain {
    static final String READY = "ready";

    private ChildMain() {}

    /** Takes {@code zipper} and a command line, or a role, a configuration and a data folder. */
    public static void main(String[] args) throws Exception {
        new Thread(ChildMain::followOrders, "orders").start();
        if (args[0].equals("zipper")) {
            Zipper.main(Arrays.copyOfRange(args, 1, args.length));
            return;
        }
        try {
            start(args[0], SettingsFile.read(Path.of(args[1])), Path.of(args[2]));
        } catch (Exception e) {
            e.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
        System.out.println(READY);
    }

    private static void start(String role, Settings settings, Path dir) throws Exception {
        switch (role) {
            case "KAFKA" -> Broker.start(dir.resolve("kafka"), LocalSettings.port(settings, Section.KAFKA));
            case "REGISTRY" -> Registry.start(dir.resolve("registry"), LocalSettings.port(settings, Section.REGISTRY));
            case "CONNECT" -> ConnectWorker.start(settings);
            case "local" -> local(LocalSettings.only(settings, Section.values()), dir);
            default -> throw new IllegalArgumentException(role);
        }
    }

    /** The steps of {@code zipper local}, which itself knows only the fixed ports. */
    private static void local(Settings settings, Path dir) {
        LocalStack.start(dir, settings);
        new Setup(settings).run();
        Service.start(settings, dir.resolve("state"));
    }

    private static void followOrders() {
        try {
            new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(new Lookout()::follow);
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }
}
