package dev.zipper.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ObjectArrays;
import dev.zipper.testing.Cli;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** CI runs this after {@code mvn verify}: {@code .ci/with-mariadb mvn test -Dtest=BenchCheck}. */
class BenchCheck {
    private static final int ROWS = 4_000;

    @Test
    void everyContestantIsRightAndAWrongHistoryFailsTheRun(@TempDir Path dir) throws IOException {
        JsonNode json = new ObjectMapper()
                .readTree(bench(dir, "--json", "--all").exits(0).out());

        assertThat(json.get("rows").asInt()).isEqualTo(ROWS);
        assertThat(json.get("rows_per_second").fieldNames())
                .toIterable()
                .containsExactlyElementsOf(Arrays.stream(Contestant.values())
                        .map(Contestant::toString)
                        .toList());
        assertThat(json.get("ratios").fieldNames())
                .toIterable()
                .hasSize(15)
                .contains("steady/textbook", "load-csv/postgres");

        // The truth now has a day that Zipper never got.
        KeptTable.read(dir, new Workload(Shape.DEFAULT, ROWS, 1))
                .begin(dir, 1, false)
                .finish(dir);
        Cli.Result wrong = bench(dir, "--only=steady").exits(1);

        assertThat(wrong.err()).contains("Zipper is wrong on 2020-01-13", "opened=10,", "opened=20,");
        assertThat(wrong.out()).isEmpty();
    }

    private static Cli.Result bench(Path dir, String... options) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Bench.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(ObjectArrays.concat(
                        new String[] {"--rows=" + ROWS, "--days=1", "--seed=1", "--keep=" + dir},
                        options,
                        String.class));
        return new Cli.Result(status, out.toString(), err.toString());
    }
}
