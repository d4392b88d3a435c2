package dev.zipper.setup;

import dev.zipper.column.ChainShape;
import dev.zipper.config.TableSettings;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Summary;
import dev.zipper.sink.Sinks;
import dev.zipper.warehouse.Warehouse;

/** Makes a table's warehouse table and its connector. */
record SinkSetup(TableSettings table, Warehouse warehouse, Sinks sinks) {
    /** For a table that has no history yet. */
    void begin() {
        Setup.declaredChain(table)
                .ifPresentOrElse(chain -> warehouse.prepare(chain, true), () -> warehouse.reserve(shape()));
        sinks.ensure(table);
    }

    /** A warehouse table that is gone or empty is loaded again from the start of the chain. */
    void resume(Summary summary) {
        String written = sinks.target(table);
        if (written != null && !written.equals(warehouse.tableName(shape()))) {
            throw Problem.badInput(
                    "Its history is in %s, and 'target' now means %s. Restore the setting, or start over with 'zipper reset %s --yes'."
                            .formatted(written, warehouse.tableName(shape()), table.name()));
        }
        Warehouse.Contents contents = warehouse.contents(shape());
        if (contents != Warehouse.Contents.ROWS && summary.stopped() == null) {
            // The offsets go first: a sink that went on from them would fill the table with a part of the history.
            sinks.remove(table);
            warehouse.prepare(
                    summary.catalog().chain(table.table().roles(), shape()), contents == Warehouse.Contents.NO_TABLE);
        }
        sinks.ensure(table);
    }

    private ChainShape shape() {
        return table.table().shape();
    }
}
