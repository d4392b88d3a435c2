package dev.zipper.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceFilesTest {
    @TempDir
    Path dir;

    @Test
    void aFolderGivesEachDataFileOnceAndNoMarkers() {
        List.of("b.csv", "dt=1/000000_0", "a.tsv.gz", "_SUCCESS", ".a.crc", "_temporary/c.csv", "README.md")
                .forEach(this::create);

        assertThat(SourceFiles.find(List.of(dir, dir.resolve("./b.csv"))))
                .extracting(SourceFile::path)
                .containsExactly(dir.resolve("a.tsv.gz"), dir.resolve("b.csv"), dir.resolve("dt=1/000000_0"));
    }

    @ParameterizedTest
    @CsvSource({"absent.csv, no file or folder", "empty, no data file", "mixed, book.xlsx is none of CSV"})
    void refusesAPathThatWouldLeaveRowsOut(String path, String cause) {
        List.of("empty/_SUCCESS", "mixed/part.csv", "mixed/book.xlsx").forEach(this::create);

        assertThatThrownBy(() -> Source.files(List.of(dir.resolve(path)), Sample.table(dir, "key: id"), null))
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "regions-2025-01-30.csv, 2025-01-30",
        "account_20161102, 2016-11-02",
        "account_20161102093000.csv, 2016-11-02",
        "account_2016_11_2.csv.gz, 2016-11-02",
        "dt=2016-11-02/20161103_010203_00001, 2016-11-02",
        "loaded=20161105/dt=20161102/part, 2016-11-02",
        "year=2016/month=11/day=2/part-20161103, 2016-11-02",
        "2016/11/02/part.csv, 2016-11-02",
        "backup-2020-01-01/account-2016-11-02.csv, 2016-11-02",
        "backup-2020-01-01/20161102/part.csv, 2016-11-02",
        "account-120161102.csv,",
        "account-03-04-2020.csv,"
    })
    void findsTheDateInAPath(String path, LocalDate date) {
        assertThat(PathDate.of(Path.of(path), "dt")).isEqualTo(date);
    }

    @ParameterizedTest
    @CsvSource({"a-20161102-20161103.csv, names both", "20161201/a-2016-11-31.csv, no day in the calendar"})
    void doesNotGuessADate(String path, String cause) {
        assertThatThrownBy(() -> PathDate.of(Path.of(path), null)).hasMessageContainingAll(cause, "--date");
    }

    private void create(String name) {
        Sample.write(dir.resolve(name), new byte[0]);
    }
}
