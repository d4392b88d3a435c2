package dev.zipper.partition;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.google.common.io.BaseEncoding;
import dev.zipper.column.Catalog;
import dev.zipper.history.Timeline;
import dev.zipper.protocol.Command;
import dev.zipper.protocol.Report;
import dev.zipper.row.ChainKeys;
import dev.zipper.row.KeyText;
import java.util.function.BooleanSupplier;

/** Carries out {@link Command.Repair}. What it writes comes from the timelines, never from the message. */
final class Repairing implements Task {
    private final State state;
    private final Command.Repair command;
    private final Placement placement;
    private final PartitionOutput output;
    private final ChainKeys keys;
    private final ChainWriter chain;

    Repairing(State state, Command.Repair command, Placement placement, PartitionOutput output) {
        this.state = state;
        this.command = command;
        this.placement = placement;
        this.output = output;
        Catalog catalog = command.meaning().catalog();
        keys = new ChainKeys(catalog, state.table);
        chain = new ChainWriter(state, command.meaning(), command.schemaIds(), new StoredRows(state, catalog), output);
    }

    @Override
    public boolean advance(BooleanSupplier timeLeft) {
        Progress progress = state.progress;
        while (progress.cursor < command.keys().size()) {
            repair(BaseEncoding.base64().decode(command.keys().get(progress.cursor++)));
            if (!timeLeft.getAsBoolean()) {
                return false;
            }
        }
        output.report(new Report.Applied(progress.epoch, command.change(), 0, 0));
        return true;
    }

    private void repair(byte[] bytes) {
        ChainKeys.Key key = keys.read(bytes);
        if (key == null || KeyText.partition(key.text(), placement.partitions()) != placement.partition()) {
            return;
        }
        HashValue128 hash = KeyText.hash(key.text(), key.text().length);
        int slot = state.keys.index.find(hash.getMostSignificantBits(), hash.getLeastSignificantBits());
        Timeline timeline = slot < 0 ? Timeline.EMPTY : state.keys.get(slot).timeline();
        timeline.versions(state.table.rules().keepMissing()).stream()
                .filter(version -> version.begin() == key.begin())
                .findFirst()
                .ifPresentOrElse(chain::send, () -> chain.delete(bytes));
    }
}
