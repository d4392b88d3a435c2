package dev.zipper.source;

import dev.zipper.config.TableSettings;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A CSV or TSV file whose header has been found. It holds no file open. */
record CsvContent(Path path, Header header, @Nullable Charset encoding) implements Content {
    static CsvContent of(Path path, TableSettings table) throws IOException {
        return new CsvContent(
                path, HeaderSearch.find(path, table), table.habits().encoding());
    }

    @Override
    public SourceColumns columns() {
        return header.columns(path);
    }

    @Override
    public boolean hasRows() {
        return header.hasRows();
    }

    @Override
    public boolean pointMayGroup() {
        return header.separator().sign() == ';';
    }

    @Override
    public Cursor open() throws IOException {
        return new CsvCursor(path, header, new TextFile(path, encoding));
    }
}
