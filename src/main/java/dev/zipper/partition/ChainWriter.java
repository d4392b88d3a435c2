package dev.zipper.partition;

import dev.zipper.history.Version;
import dev.zipper.protocol.Meaning;
import dev.zipper.protocol.SchemaIds;
import dev.zipper.row.ChainEncoder;
import dev.zipper.row.Row;

/** Turns differences between versions into chain records, and keeps the census in step with them. */
final class ChainWriter extends Effect {
    private final Census census;
    private final StoredRows rows;
    private final ChainEncoder encoder;
    private final PartitionOutput output;

    ChainWriter(State state, Meaning meaning, SchemaIds schemaIds, StoredRows rows, PartitionOutput output) {
        this.census = state.census;
        this.rows = rows;
        this.output = output;
        encoder = new ChainEncoder(meaning.catalog(), state.table, schemaIds.key(), schemaIds.value());
        opened = state.progress.opened;
        closed = state.progress.closed;
    }

    @Override
    public void removed(Version version) {
        super.removed(version);
        census.count(version, -1);
        output.chain(encoder.key(rows.read(version.firstRow()), version.begin()), null);
    }

    @Override
    public void altered(Version before, Version after) {
        super.altered(before, after);
        if (!rows.showSame(before, after)) {
            census.count(before, -1);
            write(after);
        }
    }

    @Override
    public void added(Version version) {
        super.added(version);
        write(version);
    }

    void delete(byte[] bareKey) {
        output.chain(encoder.key(bareKey), null);
    }

    private void write(Version version) {
        census.count(version, 1);
        send(version);
    }

    /** Writes a version that the census has already. */
    void send(Version version) {
        Row first = rows.read(version.firstRow());
        Long until = version.until() == Version.OPEN ? null : version.until();
        output.chain(
                encoder.key(first, version.begin()),
                encoder.value(first, rows.read(version.lastRow()), version.begin(), until));
    }
}
