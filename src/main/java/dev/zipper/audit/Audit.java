package dev.zipper.audit;

import dev.zipper.client.ChainColumns;
import dev.zipper.client.ChainTopic;
import dev.zipper.client.LoadProgress;
import dev.zipper.client.Operator;
import dev.zipper.client.ProgressMeter;
import dev.zipper.column.ChainTable;
import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.problem.Problem;
import dev.zipper.warehouse.Warehouse;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Verifies one table. It only reads, unless it is asked to repair. */
public record Audit(Settings settings, TableSettings table, Operator operator, Consumer<LoadProgress> progress) {
    private static final int TRIES = 3;

    /**
     * Empty if the table has no columns yet. The chain topic and the warehouse are not read at one moment, so a
     * difference counts only if no change began meanwhile.
     *
     * @param repair whether to have what differs repaired; the verdict is of the table before that
     */
    public Optional<Verdict> run(boolean repair) {
        Warehouse warehouse = ChainColumns.warehouse(settings, table);
        for (int tries = 0; tries < TRIES; tries++) {
            Operator.Settled before = operator.loaded();
            ChainTable chain =
                    ChainColumns.of(before.summary().catalog(), table).orElse(null);
            if (chain == null) {
                return Optional.empty();
            }
            try (Comparison comparison = new Comparison(chain)) {
                read(chain, warehouse, comparison);
                boolean still = operator.loaded().sameAs(before);
                Repairs repairs = new Repairs(chain, operator);
                Verdict verdict =
                        comparison.compare(table.table(), before.ledger(), repair && still ? repairs::add : key -> {});
                repairs.finish();
                if (still || verdict.sound()) {
                    return Optional.of(verdict);
                }
            }
        }
        throw Problem.failed("Table '%s' changed during each of %d audits. Verify it when no snapshot is due."
                .formatted(table.name(), TRIES));
    }

    private void read(ChainTable chain, Warehouse warehouse, Comparison comparison) {
        if (warehouse.contents(chain.shape()) == Warehouse.Contents.NO_TABLE) {
            throw Problem.failed(
                    "The warehouse has no table %s. Run 'zipper setup', which makes it and loads the whole chain into it."
                            .formatted(warehouse.tableName(chain.shape())));
        }
        ProgressMeter meter = new ProgressMeter(List.of(), progress);
        ChainTopic topic = new ChainTopic(settings, table, chain);
        topic.read((key, row) -> {
            comparison.addFromChain(key, row == null ? null : topic.row(row));
            meter.row("The chain topic");
        });
        warehouse.scan(chain, row -> {
            comparison.addFromWarehouse(row);
            meter.row("The warehouse");
        });
    }
}
