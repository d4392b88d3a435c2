package dev.zipper.config;

import dev.zipper.problem.Suggestion;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.jspecify.annotations.Nullable;

/** Reads the sections that say where the services are. One that is left out gets the address of the embedded one. */
final class ServiceSections {
    private static final String BROKERS = "bootstrap.servers";
    private static final String REGISTRY_URL = "schema.registry.url";

    private static final Form<String> HTTP_URL =
            Form.matching("a URL that starts with http:// or https://", "(?i)https?://\\S+");
    private static final Form<String> JDBC_URL = Form.matching(
            "a URL that starts with jdbc:postgresql:, jdbc:mysql:, jdbc:mariadb: or jdbc:oracle:thin:@, and has no login before its host",
            "(?s)jdbc:((postgresql|mysql|mariadb):(?![^?]*@)|oracle:thin:@).+");
    private static final Form<String> BROKER_LIST =
            Form.matching("host:port, or several of them", "[^,\\s]+:\\d{1,5}(\\s*,\\s*[^,\\s]+:\\d{1,5})*");
    private static final Form<String> URL_LIST =
            Form.matching(HTTP_URL.expected(), "(?i)https?://[^,\\s]+(\\s*,\\s*https?://[^,\\s]+)*");
    private static final Form<ConnectSettings.Sink> SINK =
            Form.either("debezium", ConnectSettings.Sink.DEBEZIUM, "confluent", ConnectSettings.Sink.CONFLUENT);

    private ServiceSections() {}

    static Map<String, String> kafka(@Nullable Entry entry) {
        Section section = open(entry, "Kafka properties");
        if (section == null) {
            return Map.of(BROKERS, "127.0.0.1:19092");
        }
        section.entries().forEach(ServiceSections::refuseMisspelt);
        return properties(section, BROKERS, BROKER_LIST, "\"broker:9092\"");
    }

    static Map<String, String> registry(@Nullable Entry entry) {
        Section section = open(entry, "Schema Registry client properties");
        return section == null
                ? Map.of(REGISTRY_URL, "http://127.0.0.1:18081")
                : properties(section, REGISTRY_URL, URL_LIST, "\"http://registry:8081\"");
    }

    static ConnectSettings connect(@Nullable Entry entry) {
        Section section = open(entry, "a section with 'url'");
        if (section == null) {
            return new ConnectSettings("http://127.0.0.1:18083", ConnectSettings.Sink.DEBEZIUM);
        }
        ConnectSettings connect = new ConnectSettings(
                url(section, HTTP_URL, "\"http://connect:8083\""),
                section.value("sink", SINK, ConnectSettings.Sink.DEBEZIUM));
        section.refuseOthers();
        return connect;
    }

    static @Nullable WarehouseSettings warehouse(@Nullable Entry entry) {
        if (entry != null && entry.isNone()) {
            return null;
        }
        Section section = open(entry, "a section with 'url', or none");
        if (section == null) {
            return new WarehouseSettings("jdbc:postgresql://127.0.0.1:15432/zipper", "zipper", "zipper");
        }
        WarehouseSettings warehouse = new WarehouseSettings(
                url(section, JDBC_URL, "\"jdbc:postgresql://db/dw\""),
                section.optional("user", Form.TEXT),
                section.optional("password", Form.TEXT));
        section.refuseOthers();
        return warehouse;
    }

    private static @Nullable Section open(@Nullable Entry entry, String expected) {
        return entry == null ? null : entry.asSecret().section(expected);
    }

    private static String url(Section section, Form<String> form, String example) {
        Entry url = section.required("url", example);
        return url == null ? "" : Objects.requireNonNullElse(url.value(form), "");
    }

    private static Map<String, String> properties(Section section, String address, Form<String> form, String example) {
        section.required(address, example);
        Map<String, String> properties = new HashMap<>();
        section.entries().forEach((name, entry) -> {
            String value = String.join(",", entry.list(name.equals(address) ? form : Form.TEXT));
            properties.put(
                    name,
                    name.endsWith("store.location") && !value.isEmpty()
                            ? entry.secrets().path(value)
                            : value);
        });
        return Map.copyOf(properties);
    }

    /** Plugins bring properties of their own, so only a near miss of one of the clients' is known to be wrong. */
    private static void refuseMisspelt(String name, Entry entry) {
        if (name.equals(BROKERS)) {
            return;
        }
        LevenshteinDistance withinTwo = new LevenshteinDistance(2);
        String dotted = name.replace('_', '.').replace('-', '.');
        List<String> near = Stream.of(
                        ProducerConfig.configNames(), ConsumerConfig.configNames(), AdminClientConfig.configNames())
                .flatMap(Set::stream)
                .filter(known -> withinTwo.apply(dotted, known) >= 0)
                .toList();
        if (!near.isEmpty() && !near.contains(name)) {
            entry.report("Kafka has no such property." + Suggestion.didYouMean(name, near));
        }
    }
}
