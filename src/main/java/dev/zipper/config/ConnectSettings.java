package dev.zipper.config;

/** The Kafka Connect worker, and the JDBC sink that it runs. */
public record ConnectSettings(String url, Sink sink) {
    /** Whose JDBC sink connector. */
    public enum Sink {
        DEBEZIUM,
        CONFLUENT
    }

    /** Leaves out the URL, which may hold a password. */
    @Override
    public String toString() {
        return "ConnectSettings[" + sink + "]";
    }
}
