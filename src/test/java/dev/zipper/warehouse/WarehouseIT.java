package dev.zipper.warehouse;

import static dev.zipper.testing.TestChains.chain;
import static dev.zipper.testing.TestChains.key;
import static dev.zipper.testing.TestChains.rows;
import static dev.zipper.testing.TestChains.shape;
import static dev.zipper.testing.TestChains.sql;
import static dev.zipper.testing.TestChains.tracked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.zipper.column.ChainShape;
import dev.zipper.column.ChainTable;
import dev.zipper.column.Column;
import dev.zipper.column.ColumnType;
import dev.zipper.column.ColumnType.Kind;
import dev.zipper.column.Database;
import dev.zipper.problem.Problem;
import dev.zipper.problem.Problem.Exit;
import dev.zipper.testing.TestStack;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class WarehouseIT {
    private static final ColumnType TEXT = ColumnType.of(Kind.TEXT);
    private static final Column ID = key("id", ColumnType.of(Kind.INT));
    private static final Column NOTE = tracked("note", TEXT);

    private final Warehouse warehouse =
            new Warehouse(TestStack.shared().settings().warehouse());

    @Test
    void preparingAgainChangesNothingAndWaitsForNoWriter() throws SQLException {
        List<Column> columns = new ArrayList<>(List.of(ID, tracked("amount", ColumnType.decimal(20, 2))));
        for (Kind kind : Kind.values()) {
            if (kind != Kind.DECIMAL) {
                columns.add(
                        tracked("a_" + kind, new ColumnType(kind, kind.name().matches("(LOCAL_)?TIME.*") ? 3 : 0, 0)));
            }
        }
        ChainTable chain = chain(shape("again_hs"), columns);
        warehouse.prepare(chain, true);

        try (Connection writer = TestStack.shared().connect();
                Statement statement = writer.createStatement()) {
            writer.setAutoCommit(false);
            statement.execute("LOCK TABLE again_hs IN ROW EXCLUSIVE MODE");
            warehouse.prepare(chain, true);
            warehouse.prepare(chain, false);

            assertProblem(Exit.FAILED, "lock timeout", () -> warehouse.prepare(chain("again_hs", ID, NOTE), false));
        }
        assertThat(
                        sql(
                                "SELECT regexp_replace(indexdef, ' \\w+ ON .* btree', '') FROM pg_indexes WHERE tablename = 'again_hs'"))
                .containsExactlyInAnyOrder("CREATE UNIQUE INDEX (id, begindt)", "CREATE INDEX (enddt, begindt)");
    }

    @Test
    void aColumnWithValuesIsWidenedAndNeverNarrowedOrRetyped() throws SQLException {
        ChainTable narrow = chain("widen_hs", ID, NOTE);
        warehouse.prepare(narrow, true);
        sql("INSERT INTO widen_hs VALUES (1, '007', '2020-01-01', '2999-12-31')");

        warehouse.prepare(chain("widen_hs", key("id", ColumnType.of(Kind.LONG)), NOTE), false);
        warehouse.prepare(narrow, false);

        assertProblem(
                Exit.BAD_INPUT,
                "'note' must be integer, and is text",
                () -> warehouse.prepare(chain("widen_hs", ID, tracked("note", ColumnType.of(Kind.INT))), false));
        assertThat(sql("SELECT pg_typeof(id) || note FROM widen_hs")).containsExactly("bigint007");
    }

    @Test
    void zippersOwnTableIsEmptiedAndThenTakesAnotherShape() throws SQLException {
        ChainTable chain = chain("anew_hs", ID, NOTE);
        assertThat(warehouse.empty(chain.shape())).isTrue();
        warehouse.prepare(chain, true);
        sql("INSERT INTO anew_hs VALUES (1, 'x', '2020-01-01', '2999-12-31')");

        assertThat(warehouse.empty(chain.shape())).isTrue();
        warehouse.prepare(chain("anew_hs", key("code", TEXT)), true);

        assertThat(columns("anew_hs")).containsExactly("code text", "begindt date", "enddt date");
    }

    @Test
    void someoneElsesRowsAreRefusedAndNeverDeleted() throws SQLException {
        sql("CREATE TABLE theirs_hs (id int); INSERT INTO theirs_hs VALUES (1)");
        ChainTable chain = chain("theirs_hs", ID);

        assertProblem(Exit.BAD_INPUT, "public.theirs_hs must be empty", () -> warehouse.prepare(chain, true));
        assertThat(warehouse.empty(chain.shape())).isFalse();
        assertThat(sql("SELECT id FROM theirs_hs")).containsExactly("1");
    }

    @Test
    void someoneElsesEmptyTableIsExtended() throws SQLException {
        sql(
                "CREATE TABLE given_hs (id smallint, note varchar(3) NOT NULL, extra serial); COMMENT ON TABLE given_hs IS 'Bob''s.'");

        warehouse.prepare(chain("given_hs", ID, NOTE), true);

        assertThat(columns("given_hs"))
                .containsExactly("id integer", "note text", "extra integer", "begindt date", "enddt date");
        sql(
                "INSERT INTO given_hs (id, begindt, enddt) VALUES (1, '2020-01-01', '2999-12-31') ON CONFLICT (id, begindt) DO NOTHING");
        assertThat(sql("SELECT obj_description('given_hs'::regclass)")).containsExactly("Bob's. " + Ddl.WRITTEN);
    }

    @Test
    void someoneElsesEmptyTableThatCannotFitIsRefusedAndLeftAsItIs() throws SQLException {
        assertMisfit("(id int PRIMARY KEY)", "primary key must be (id, begindt), and is (id)");
        assertMisfit("(id uuid)", "'id' must be integer, and is uuid");
        assertMisfit("(id int, owner text NOT NULL)", "'owner' needs a value");
        assertMisfit("(id int, enddt date, CONSTRAINT one_open UNIQUE (id, enddt))", "unique index 'one_open'");
    }

    @Test
    void namesThatPostgresCannotHaveAreRefused() {
        assertProblem(
                Exit.BAD_INPUT,
                "66 bytes",
                () -> warehouse.prepare(chain("n_hs", ID, tracked("名".repeat(22), TEXT)), true));
        assertProblem(
                Exit.BAD_INPUT,
                "system column",
                () -> warehouse.prepare(chain("n_hs", ID, tracked("XMIN", TEXT)), true));
        assertProblem(
                Exit.BAD_INPUT, "one name", () -> warehouse.prepare(chain("n_hs", ID, tracked("EndDt", TEXT)), true));
        assertProblem(Exit.BAD_INPUT, "SCHEMA.TABLE", () -> warehouse.prepare(chain("n'; --", ID), true));
    }

    @Test
    void readsByKeyAndDateInBothKindsOfInterval() throws SQLException {
        ChainShape halfOpen = shape("reads_hs");
        ChainTable chain = chain(halfOpen, List.of(NOTE, ID));
        ChainTable closed = chain(
                new ChainShape(
                        "reads_hs", "begindt", "enddt", halfOpen.openEnd(), true, null, null, Database.POSTGRESQL),
                List.of(NOTE, ID));
        warehouse.prepare(chain, true);
        sql("""
                INSERT INTO reads_hs VALUES ('c', 10, '2020-01-01', '2020-01-03'),
                  ('b', 9, '2020-01-05', '2999-12-31'), ('a', 9, '2020-01-01', '2020-01-04')""");
        ChainFilter third = ChainFilter.on(LocalDate.parse("2020-01-03"));

        assertThat(notes(chain, ChainFilter.ALL)).containsExactly("a", "b", "c");
        assertThat(notes(chain, ChainFilter.CURRENT)).containsExactly("b");
        assertThat(notes(chain, third)).containsExactly("a");
        assertThat(notes(closed, third)).containsExactly("a", "c");
        assertThat(notes(chain, new ChainFilter(List.of("10"), null, false))).containsExactly("c");
        assertThat(sql(warehouse.query(closed, third))).containsExactlyInAnyOrder("a", "c");
        assertProblem(
                Exit.BAD_INPUT, "[1 OR 1=1]", () -> notes(chain, new ChainFilter(List.of("1 OR 1=1"), null, false)));
        assertProblem(Exit.BAD_INPUT, "2 values", () -> notes(chain, new ChainFilter(List.of("9", "10"), null, false)));
    }

    private void assertMisfit(String definition, String message) throws SQLException {
        sql("DROP TABLE IF EXISTS misfit_hs; CREATE TABLE misfit_hs " + definition);
        List<String> before = columns("misfit_hs");

        assertProblem(Exit.BAD_INPUT, message, () -> warehouse.prepare(chain("misfit_hs", ID), true));
        assertThat(columns("misfit_hs")).isEqualTo(before);
    }

    private List<String> notes(ChainTable chain, ChainFilter filter) {
        return rows(warehouse, chain, filter).stream()
                .map(row -> row.getFirst())
                .toList();
    }

    private static List<String> columns(String table) throws SQLException {
        return sql(
                "SELECT column_name || ' ' || data_type FROM information_schema.columns WHERE table_name = '%s' ORDER BY ordinal_position"
                        .formatted(table));
    }

    private static void assertProblem(Exit exit, String message, Runnable call) {
        Problem problem = catchThrowableOfType(Problem.class, call::run);
        assertThat(problem).hasMessageContaining(message);
        assertThat(problem.exit()).isEqualTo(exit);
    }
}
