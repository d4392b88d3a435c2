package dev.zipper.cli;

import com.google.common.io.Resources;
import dev.zipper.problem.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;

/** The temporary folder of a demo, which starts out with the example's files. */
final class DemoFolder {
    static final String CONFIGURATION = "zipper.yaml";
    static final String ROWS = "accounts.csv";

    private DemoFolder() {}

    static Path create() {
        try {
            Path dir = Files.createTempDirectory("zipper-demo-");
            for (String resource : List.of("demo/" + CONFIGURATION, "demo/" + ROWS, "schemas/account.avsc")) {
                Files.write(
                        dir.resolve(FilenameUtils.getName(resource)),
                        Resources.toByteArray(Resources.getResource(resource)));
            }
            return dir;
        } catch (IOException e) {
            throw Problem.failed(
                    "Cannot make a temporary folder in %s. Name another with ZIPPER_OPTS=-Djava.io.tmpdir=DIR."
                            .formatted(FileUtils.getTempDirectoryPath()),
                    e);
        }
    }

    static void remove(Path dir) {
        FileUtils.deleteQuietly(dir.toFile());
    }
}
