package dev.zipper.simulation;

import dev.zipper.protocol.Control;
import dev.zipper.protocol.LedgerEntry;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.avro.Schema;

/** One table's topics, processor, sink and warehouse, whether simulated or real. */
public interface Rig {
    int partitions();

    int register(Schema schema);

    /** Puts a record on the snapshot topic. */
    void send(int partition, Message message);

    /** The end of each partition of the snapshot topic. */
    List<Long> snapshotEnds();

    /** Writes a control message, after every record so far. */
    void control(Control control);

    /** Starts the service, if it is not running, and waits until nothing is left to do. */
    void settle();

    /** Every entry that the ledger topic has had since the last reset, in order. */
    List<LedgerEntry> ledgerLog();

    /** The rows of the warehouse table as text, without their NULLs. */
    List<Map<String, String>> warehouse();

    /** How many records the chain topic has had. */
    long chainRecords();

    /** The latest entry of each snapshot, oldest first. */
    default List<LedgerEntry> ledger() {
        Map<Long, LedgerEntry> latest = new TreeMap<>();
        ledgerLog().forEach(entry -> latest.put(entry.id(), entry));
        return List.copyOf(latest.values());
    }
}
