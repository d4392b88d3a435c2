package dev.zipper.cli;

import java.nio.file.Path;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;

/**
 * Chooses among the logging settings in the resources. Logback reads them when the first logger is made, so a command
 * chooses before it does anything else. A user's own {@code logback.configurationFile} is left in force.
 */
final class Logs {
    private Logs() {}

    static void install() {
        SLF4JBridgeHandler.removeHandlersForRootLogger();
        SLF4JBridgeHandler.install();
    }

    static void forServe() {
        choose("logback-serve.xml");
    }

    static void forLocal(Path file) {
        System.setProperty("zipper.log.file", file.toString());
        choose("logback-local.xml");
    }

    /** Logs what lies behind a message, for a user who has asked for a log. */
    static void explain(Exception failure) {
        if (System.getProperty("zipper.log") != null) {
            LoggerFactory.getLogger(Zipper.class).warn("The command failed", failure);
        }
    }

    private static void choose(String resource) {
        System.getProperties().putIfAbsent("logback.configurationFile", resource);
    }
}
