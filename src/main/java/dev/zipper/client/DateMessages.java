package dev.zipper.client;

import dev.zipper.kafka.Tail;
import dev.zipper.problem.Problem;
import dev.zipper.protocol.Control;
import dev.zipper.protocol.ControlJson;
import java.time.LocalDate;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Where the control topic last spoke of one date, and of one run if one is named. An offset of -1 means nowhere. */
final class DateMessages implements Tail.Reader {
    private final LocalDate date;
    private final @Nullable String run;
    private long manifest = -1;
    private long last = -1;

    DateMessages(LocalDate date, @Nullable String run) {
        this.date = date;
        this.run = run;
    }

    /** The offset of the latest manifest since the last reset. */
    long manifest() {
        return manifest;
    }

    /** The offset of the latest message that can change what the ledger says of the date. */
    long last() {
        return last;
    }

    @Override
    public void read(List<ConsumerRecord<byte[], byte[]>> records) {
        for (ConsumerRecord<byte[], byte[]> record : records) {
            Control control = parse(record.value());
            if (control instanceof Control.Reset) {
                manifest = -1;
                last = record.offset();
            } else if (control != null && date.equals(dateOf(control))) {
                last = record.offset();
                if (control instanceof Control.Manifest sent
                        && (run == null || run.equals(sent.run().name()))) {
                    manifest = record.offset();
                }
            }
        }
    }

    /** Null for a message that the processor sets aside, and that so speaks of no date. */
    private static @Nullable Control parse(byte @Nullable [] value) {
        try {
            return value == null ? null : ControlJson.read(value);
        } catch (Problem malformed) {
            return null;
        }
    }

    private static @Nullable LocalDate dateOf(Control control) {
        return switch (control) {
            case Control.Manifest manifest -> manifest.run().date();
            case Control.Approve approve -> approve.date();
            case Control.Discard discard -> discard.date();
            case Control.Retract retract -> retract.date();
            case Control.Repair _, Control.Reset _ -> null;
        };
    }
}
