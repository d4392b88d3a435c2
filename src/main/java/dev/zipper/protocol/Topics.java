package dev.zipper.protocol;

/** The names that a table has in Kafka. */
public record Topics(String table, String snapshots) {
    /** The largest message on the topics that Zipper writes: room for the largest row, grown into JSON. */
    public static final int MAX_MESSAGE_BYTES = 16 * 1024 * 1024;

    /** The largest row, as Avro. */
    public static final int MAX_ROW_BYTES = 2 * 1024 * 1024;

    public String control() {
        return table + ".control";
    }

    public String chain() {
        return table + ".chain";
    }

    public String ledger() {
        return table + ".ledger";
    }

    public String rejects() {
        return table + ".rejects";
    }

    /** Forwarded rows and the coordinator's commands, partitioned as the snapshot topic is. */
    public String inbox() {
        return table + ".inbox";
    }

    /** What partitions and errands tell the coordinator, in one partition. */
    public String reports() {
        return table + ".reports";
    }

    /** The table's one {@link Summary}. */
    public String summary() {
        return table + ".summary";
    }

    /** The Kafka Streams application, which is also its consumer group. */
    public String application() {
        return "zipper-" + table;
    }

    /** The sink connector. */
    public String connector() {
        return "zipper-" + table + "-sink";
    }

    /** The consumer group that Connect gives the sink. */
    public String sinkGroup() {
        return "connect-" + connector();
    }
}
