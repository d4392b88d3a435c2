package dev.zipper.service;

import dev.zipper.column.ChainTable;
import dev.zipper.config.TableSettings;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Errand;
import dev.zipper.protocol.Report;
import dev.zipper.protocol.SchemaIds;
import dev.zipper.row.ChainSchemas;
import org.apache.avro.Schema;

/** The errands that change a table's chain topic, schemas and warehouse table. */
record Destination(TableSettings settings, Shared shared, Offsets offsets) {
    Report prepare(Errand.Prepare errand) {
        ChainTable chain = errand.catalog()
                .chain(settings.table().roles(), settings.table().shape());
        if (shared.warehouse != null) {
            try {
                shared.warehouse.prepare(chain, errand.first());
            } catch (Problem e) {
                if (e.exit() != Problem.Exit.BAD_INPUT) {
                    throw e;
                }
                return new Report.Prepared(errand, SchemaIds.NONE, e.getMessage());
            }
        }
        return new Report.Prepared(
                errand,
                new SchemaIds(register("-key", ChainSchemas.key(chain)), register("-value", ChainSchemas.value(chain))),
                null);
    }

    /** Zipper alone writes these subjects, and widens types in ways that Avro's own rules do not know. */
    private int register(String suffix, Schema schema) {
        String subject = settings.topics().chain() + suffix;
        shared.registry.allowAnyEvolution(subject);
        return shared.registry.register(subject, schema);
    }

    /** The sink is away meanwhile, or it could write rows that it had already fetched into the emptied table. */
    Report clear(Errand.Clear errand) {
        if (shared.warehouse != null) {
            shared.sinks.remove(settings);
        }
        String chain = settings.topics().chain();
        offsets.deleteBefore(chain, offsets.ends(chain));
        if (shared.warehouse != null) {
            if (errand.emptyTarget()) {
                shared.warehouse.empty(settings.table().shape());
            }
            shared.sinks.ensure(settings);
        }
        return new Report.Cleared(errand.epoch());
    }
}
