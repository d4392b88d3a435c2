package dev.zipper.export;

import dev.zipper.column.ChainColumn;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The formats that a chain is exported in. */
public enum ExportFormat {
    ORC,
    PARQUET,
    CSV;

    String extension() {
        return name().toLowerCase(Locale.ROOT);
    }

    ChainFile create(Path path, List<ChainColumn> columns) throws IOException {
        return switch (this) {
            case ORC -> new OrcChain(path, columns);
            case PARQUET -> new ParquetChain(path, columns);
            case CSV -> new CsvChain(path, columns);
        };
    }
}
