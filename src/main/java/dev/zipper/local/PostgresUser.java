package dev.zipper.local;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Who runs PostgreSQL's programs. They refuse to run as root, so root runs them as {@code nobody}, keeping the one
 * capability that reaches a folder below a private one such as {@code /root}. Anybody else runs them as themselves.
 */
final class PostgresUser {
    private static final boolean ROOT = "root".equals(System.getProperty("user.name"));
    private static final int NOBODY = 65534;
    private static final List<String> AS_NOBODY = List.of(
            "setpriv",
            "--reuid=" + NOBODY,
            "--regid=" + NOBODY,
            "--clear-groups",
            "--inh-caps=+dac_override",
            "--ambient-caps=+dac_override",
            "--securebits=+no_setuid_fixup"); // or access(2) would ignore the capability

    private PostgresUser() {}

    /** A command that none of the caller's {@code PG} variables, locale or time zone reach. */
    static ProcessBuilder command(Path workingDir, String... words) {
        List<String> command = new ArrayList<>(ROOT ? AS_NOBODY : List.of());
        command.addAll(List.of(words));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(workingDir.toFile()).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
        builder.environment().put("LC_ALL", "C");
        builder.environment().put("TZ", "UTC");
        return builder;
    }

    /** PostgreSQL must own its data, which it no longer does in a copy that root has made. */
    static void own(Path data) throws IOException {
        if (ROOT && !Files.getAttribute(data, "unix:uid").equals(NOBODY)) {
            try (Stream<Path> files = Files.walk(data)) {
                for (Path file : files.toList()) {
                    Files.setAttribute(file, "unix:uid", NOBODY, LinkOption.NOFOLLOW_LINKS);
                }
            }
        }
    }
}
