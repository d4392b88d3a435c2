package dev.zipper.snapshot;

import dev.zipper.protocol.Command;
import dev.zipper.protocol.LedgerEntry;
import dev.zipper.protocol.Summary;

/** Where the coordinator's results go. They commit together with its store. */
public interface CoordinatorOutput {
    /** A command for every partition. */
    void multicast(Command command);

    /** A snapshot's entry; {@code moved} says that its state or reason is new. */
    void ledger(LedgerEntry entry, boolean moved);

    /** Takes an entry out of the ledger. */
    void erase(long id);

    void summary(Summary summary);

    /** A control message that could not be used. */
    void reject(long offset, byte[] message, String reason);
}
