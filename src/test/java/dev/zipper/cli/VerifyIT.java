package dev.zipper.cli;

import static dev.zipper.testing.TestService.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.zipper.testing.Cli;
import dev.zipper.testing.TestChains;
import dev.zipper.testing.TestService;
import dev.zipper.testing.TestStack;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerifyIT {
    private static final String ALL = "SELECT * FROM verify_damaged_hs ORDER BY id, part, begindt";

    private static TestService service;
    private static Cli cli;
    private static List<String> sound;

    @BeforeAll
    static void start(@TempDir Path dir) throws Exception {
        service = new TestService(
                dir,
                "tables: {verify_damaged: {key: [id, part], date-column: day, version-id-column: sk}, verify_empty: {key: id}}");
        cli = service.cli();
        for (String sql : List.of(
                "SELECT 'k' || n AS id, 1.5::numeric(4,2) AS part, 0.1::real AS v, DATE '2016-11-01' AS day FROM generate_series(1, 4000) n",
                "SELECT 'k' || n AS id, 1.5::numeric(4,2) AS part, CASE WHEN n < 4 THEN 2 ELSE 0.1::real END::float8 AS v, CASE WHEN n < 4 THEN 'x' END AS added, DATE '2016-11-02' AS day FROM generate_series(1, 3999) n")) {
            cli.run("load", "verify_damaged", "--from", TestStack.shared().from(), "--query", sql)
                    .exits(0);
        }
        sound = query(ALL);
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', commentCharacter = '^', quoteCharacter = '`', textBlock = """
            DELETE FROM %s WHERE id = 'k9'                                               # missing rows: 1 ('k9|1.5' from 2016-11-01)
            DELETE FROM %s WHERE id = 'k4000'                                            # 2016-11-01 shows 3,999, and its snapshot had 4,000
            INSERT INTO %s (id, part, begindt, enddt, sk) VALUES ('K1', 0, '2000-01-01', '2000-01-02', '') # extra rows: 1 ('K1|0' from 2000-01-01)
            UPDATE %s SET added = '' WHERE id = 'k9'                                     # altered rows: 1
            UPDATE %s SET v = 0.1                                                        # altered rows: 4,003
            UPDATE %s SET enddt = '2016-11-03' WHERE id = 'k1' AND begindt = '2016-11-01' # overlaps: 1 ('k1|1.5' from 2016-11-02)
            UPDATE %s SET enddt = '2999-12-31' WHERE id = 'k2'                           # keys with two open versions: 1
            UPDATE %s SET begindt = '2016-10-01' WHERE id = 'k9'                         # extra rows: 1
            """)
    void damageIsFoundAndRepairedThroughTheSink(String damage, String finding) throws Exception {
        TestChains.sql(damage.formatted("verify_damaged_hs"));

        assertThat(cli.run("verify", "verify_damaged").exits(1).out()).contains(finding);
        assertThat(cli.run("verify", "verify_damaged", "--repair").exits(0).lines())
                .endsWith(
                        "verify_damaged is sound: 4,003 versions in the warehouse, 4,003 in the chain; 2 dates checked against the ledger");
        assertThat(query(ALL)).isEqualTo(sound);
    }

    @Test
    void aRowThatNoChainCanHaveIsReportedAndLeft() throws Exception {
        TestChains.sql(
                "INSERT INTO verify_damaged_hs (id, part, begindt, enddt, sk) VALUES ('odd', 'NaN', '2000-01-01', '2000-01-02', ''), ('odd', 1, '-infinity', '2000-01-02', '')");
        try {
            Cli.Result result = cli.run("verify", "verify_damaged", "--repair").exits(1);
            assertThat(result.out()).contains("extra rows: 2");
            assertThat(result.err()).contains("zipper setup");
        } finally {
            TestChains.sql("DELETE FROM verify_damaged_hs WHERE id = 'odd'");
        }
    }

    @Test
    void aTableWithoutHistoryHasNothingWrong() {
        assertThat(cli.run("verify", "verify_empty").exits(0).out()).contains("no history yet");
    }
}
