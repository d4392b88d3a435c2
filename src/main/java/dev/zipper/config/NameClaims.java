package dev.zipper.config;

import dev.zipper.protocol.Topics;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Sees that each table's names are ones that Kafka takes, and that no topic or warehouse table is used twice. */
final class NameClaims {
    /** Leaves room, within Kafka's 249 characters, for what Kafka Streams puts around it in a changelog's name. */
    private static final Pattern TABLE_NAME = Pattern.compile("\\w[\\w.-]{0,149}");

    private final Map<String, String> topics = new HashMap<>();
    private final Map<String, String> targets = new HashMap<>();

    void claim(TableSettings table, Section section) {
        if (!TABLE_NAME.matcher(table.name()).matches()) {
            section.report(
                    "A table's name becomes part of its topics' names, so it may have up to 150 ASCII letters, digits, '.', '_' and '-', and starts with neither '.' nor '-'. Rename it; 'target' can keep this name in the warehouse.");
        }
        String target = table.table().shape().target();
        String rival = targets.putIfAbsent(target.toLowerCase(Locale.ROOT), table.name());
        if (rival != null) {
            section.report(
                    "target",
                    "Table '%s' also writes to '%s'. Give each table its own 'target'.".formatted(rival, target));
        }
        claimTopics(table.topics(), section);
    }

    private void claimTopics(Topics names, Section section) {
        for (String topic : List.of(
                names.control(),
                names.chain(),
                names.ledger(),
                names.rejects(),
                names.inbox(),
                names.reports(),
                names.summary(),
                names.snapshots())) {
            // A broker refuses a topic that differs from another only in '.' and '_'.
            String rival =
                    topics.putIfAbsent(topic.replace('.', '_'), "'%s' of table '%s'".formatted(topic, names.table()));
            if (rival != null) {
                section.report(
                        "topic",
                        "To Kafka, the topic '%s' is the same as %s. Choose another 'topic' or table name."
                                .formatted(topic, rival));
                return;
            }
        }
    }
}
