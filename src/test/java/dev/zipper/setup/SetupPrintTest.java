package dev.zipper.setup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.zipper.config.SettingsFile;
import dev.zipper.problem.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SetupPrintTest {
    private static final Path EXAMPLES = Path.of("connect");

    @ParameterizedTest
    @ValueSource(strings = {"debezium", "confluent"})
    void theExamplesConnectorsAreWhatSetupPrints(String sink) throws IOException {
        String printed = print(examples().replace("sink: debezium", "sink: " + sink));

        for (String table : List.of("account", "balance", "status")) {
            String json = Files.readString(EXAMPLES.resolve(sink).resolve(table + ".json"));
            assertThat(printed).contains("# " + table + ": sink connector\n" + json);
        }
    }

    @Test
    void theDdlHasAKeyAndAnIndexAndNamesThatNeedNoQuotes() throws IOException {
        assertThat(print(examples())).contains("""
                CREATE TABLE "public"."balance_hs" (
                  "id" text NOT NULL,
                  "name" text,
                  "bal" numeric(20,2),
                  "start_dt" date NOT NULL,
                  "end_dt" date NOT NULL,
                  PRIMARY KEY ("id", "start_dt")
                );
                CREATE INDEX ON "public"."balance_hs" ("end_dt", "start_dt");
                """);
    }

    @Test
    void noSecretIsShown() {
        String printed = print("""
                connect: {url: "http://connect:8083"}
                registry: {schema.registry.url: "https://me:hush1@registry", basic.auth.user.info: "me:hush2", bearer.auth.token: hush3}
                warehouse: {url: "jdbc:postgresql://db/dw?password=hush4&currentSchema=DW&sslpassword=hush5", user: etl, password: hush6}
                tables: {t: {key: [id]}}
                """);

        assertThat(printed).doesNotContain("hush").contains("@registry", "currentSchema=DW", "\"dw.t_hs\"");
    }

    @Test
    void aUrlThatIsNotPostgresIsRefusedWithoutBeingShown() {
        for (String url : List.of("jdbc:postgresql://etl:hush@db:5432/dw", "jdbc:other://db/dw?password=hush")) {
            Problem problem = catchThrowableOfType(Problem.class, () -> print("warehouse: {url: '" + url + "'}"));

            assertThat(problem).hasMessageContaining("url").hasMessageNotContaining("hush");
            assertThat(problem.exit()).isEqualTo(Problem.Exit.BAD_INPUT);
        }
    }

    @Test
    void withoutAWarehouseThereAreOnlyTopics() {
        assertThat(print("warehouse: none\ntables: {t: {key: [id], partitions: 3}}"))
                .contains("--topic t.chain --partitions 3 --config cleanup.policy=compact,delete")
                .doesNotContain("connector", "warehouse");
    }

    private static String examples() throws IOException {
        return Files.readString(EXAMPLES.resolve("zipper.yaml")).replace("${env:DW_PASSWORD}", "hush");
    }

    private static String print(String yaml) {
        return new Setup(SettingsFile.parse(yaml, EXAMPLES)).print();
    }
}
