package dev.zipper.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.zipper.cli.RowWriter.Heading;
import dev.zipper.cli.RowWriter.Kind;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowWriterTest {
    private static final List<Heading> HEADINGS =
            List.of(new Heading("用户", Kind.TEXT), new Heading("bal", Kind.NUMBER), new Heading("ok", Kind.BOOLEAN));

    @Test
    void aTableLinesUpWideAndCombiningCharacters() {
        assertThat(write(TextTable::new, row("张三丰", "600.00", "true"), row("Zoe\u0308", "7", null)))
                .containsExactly(
                        "用户       bal  ok", "------  ------  ----", "张三丰  600.00  true", "Zoe\u0308          7  NULL");
    }

    @Test
    void aTableShowsControlCharactersAndDoesNotSendThem() {
        assertThat(write(TextTable::new, row("a\nb\u001b[2J\u202e$1", "1", "true")))
                .hasSize(3)
                .last()
                .isEqualTo("a\\nb\\u001b[2J\\u202e$1    1  true");
    }

    @Test
    void aLongTableHasOneHeaderAndEveryRow() {
        String[][] rows = IntStream.range(0, 25_000)
                .mapToObj(i -> row("k" + i, "1", "true"))
                .toArray(String[][]::new);
        List<String> lines = write(TextTable::new, rows);
        assertThat(lines).hasSize(25_002).doesNotHaveDuplicates();
        assertThat(lines.get(25_001)).startsWith("k24999");
    }

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+86 10", "-1+2", "@SUM(A1)", " =1", "\tx", "＝1", "-", "-Infinity"})
    void csvGuardsWhatASpreadsheetWouldRun(String text) {
        assertThat(write(SpreadsheetCsv::new, row(text, "1", "true"))).last().isEqualTo("'" + text + ",1,true");
    }

    @Test
    void csvKeepsNegativeNumbersAndTellsNullFromEmptyText() {
        assertThat(write(
                        SpreadsheetCsv::new,
                        row("-5", "-1.5e-07", null),
                        row("", null, "true"),
                        row("a,\"b", "1", null)))
                .containsExactly("用户,bal,ok", "-5,-1.5e-07,", "\"\",,true", "\"a,\"\"b\",1,");
    }

    @Test
    void jsonKeepsEveryDigitAndStaysValid() {
        assertThat(write(JsonArray::new, row("001\"\n", "12345678901234567890.10", "true"), row(null, "NaN", null)))
                .containsExactly(
                        "[",
                        "  {\"用户\":\"001\\\"\\n\",\"bal\":12345678901234567890.10,\"ok\":true},",
                        "  {\"用户\":null,\"bal\":\"NaN\",\"ok\":null}",
                        "]");
        assertThat(write(JsonArray::new)).containsExactly("[]");
    }

    private static String[] row(String... cells) {
        return cells;
    }

    private static List<String> write(BiFunction<PrintWriter, List<Heading>, RowWriter> format, String[]... rows) {
        StringWriter text = new StringWriter();
        RowWriter writer = format.apply(new PrintWriter(text), HEADINGS);
        for (String[] row : rows) {
            writer.row(Arrays.asList(row));
        }
        writer.finish();
        return text.toString().lines().toList();
    }
}
