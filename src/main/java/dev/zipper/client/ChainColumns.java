package dev.zipper.client;

import dev.zipper.column.Catalog;
import dev.zipper.column.ChainTable;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.kafka.Cluster;
import dev.zipper.kafka.Tail;
import dev.zipper.setup.Setup;
import java.util.Optional;

/** Finds out which columns a table's chain has. */
public final class ChainColumns {
    private ChainColumns() {}

    /** Those of its history; while it has none, those of its {@code schema}; without either, nothing. */
    public static Optional<ChainTable> read(Settings settings, TableSettings table) {
        Ledger ledger = new Ledger();
        try (Cluster cluster = new Cluster(settings)) {
            Tail.caughtUp(cluster, ledger.readers(table.topics())).close();
        }
        Catalog catalog = ledger.summary().catalog();
        return catalog.columns().isEmpty()
                ? Setup.declaredChain(table)
                : Optional.of(catalog.chain(table.table().roles(), table.table().shape()));
    }
}
