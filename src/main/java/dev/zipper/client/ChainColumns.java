package dev.zipper.client;

import dev.zipper.column.Catalog;
import dev.zipper.column.ChainTable;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.kafka.Cluster;
import dev.zipper.kafka.Tail;
import dev.zipper.problem.Problem;
import dev.zipper.setup.Setup;
import dev.zipper.warehouse.Warehouse;
import java.util.Optional;

/** Finds out which columns a table's chain has. */
public final class ChainColumns {
    private ChainColumns() {}

    /** The warehouse, or a problem if there is none. */
    public static Warehouse warehouse(Settings settings, TableSettings table) {
        if (settings.warehouse() == null) {
            throw Problem.badInput(
                    "There is no warehouse table to read, since the configuration says 'warehouse: none'. The chain is in the topic %s."
                            .formatted(table.topics().chain()));
        }
        return new Warehouse(settings.warehouse());
    }

    /** Those of its history; while it has none, those of its {@code schema}; without either, nothing. */
    public static Optional<ChainTable> read(Settings settings, TableSettings table) {
        Ledger ledger = new Ledger();
        try (Cluster cluster = new Cluster(settings)) {
            Tail.caughtUp(cluster, ledger.readers(table.topics())).close();
        }
        return of(ledger.summary().catalog(), table);
    }

    public static Optional<ChainTable> of(Catalog catalog, TableSettings table) {
        return catalog.columns().isEmpty()
                ? Setup.declaredChain(table)
                : Optional.of(catalog.chain(table.table().roles(), table.table().shape()));
    }
}
