package dev.zipper.client;

import dev.zipper.config.Settings;
import dev.zipper.config.TableSettings;
import dev.zipper.kafka.Clients;
import dev.zipper.protocol.Control;
import java.util.List;

/** Writes one manifest or decision to a table's control topic. */
public final class ControlWriter {
    private final Settings settings;
    private final TableSettings table;

    public ControlWriter(Settings settings, TableSettings table) {
        this.settings = settings;
        this.table = table;
    }

    /** Returns the message's offset once it is acknowledged. */
    public long write(Control control) {
        try (Publisher publisher = Publisher.open(new Clients(settings), table.topics())) {
            return publisher.write(List.of(control)).getFirst();
        }
    }
}
