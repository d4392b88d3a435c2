package dev.zipper.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.zipper.column.ChainColumn;
import dev.zipper.row.Fields;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** UTF-8 with a header. NULL is an empty field, and empty text a quoted one. */
final class CsvChain implements ChainFile {
    private final CsvWriter csv;

    CsvChain(Path path, List<ChainColumn> columns) throws IOException {
        csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(QuoteStrategies.EMPTY)
                .build(path, UTF_8);
        csv.writeRecord(columns.stream().map(ChainColumn::name).toList());
    }

    @Override
    public void write(List<@Nullable Object> row) {
        csv.writeRecord(row.stream().map(Fields::text).toList());
    }

    @Override
    public void close() throws IOException {
        csv.close();
    }
}
