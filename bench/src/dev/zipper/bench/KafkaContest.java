package dev.zipper.bench;

import static dev.zipper.bench.Contestant.CONSUMER;
import static dev.zipper.bench.Contestant.EMPTY_STREAMS;
import static dev.zipper.bench.Contestant.TEXTBOOK;
import static dev.zipper.bench.Contestant.TEXTBOOK_FIRST_LOAD;

import dev.zipper.config.Settings;
import dev.zipper.kafka.Clients;
import dev.zipper.local.LocalSettings;
import dev.zipper.local.LocalStack;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;

/** The alternatives that read a topic. They get the broker, the feed and the clock that Zipper gets. */
final class KafkaContest {
    /** These readers know the schema, and ask no registry. */
    private static final int SCHEMA_ID = 1;

    private final Plan plan;
    private final Scope scope;
    private final Path dir;
    private final Settings settings = LocalSettings.only(LocalSettings.onFreePorts(List.of()), Settings.Section.KAFKA);

    private KafkaContest(Plan plan, Scope scope) throws Exception {
        this.plan = plan;
        this.scope = scope;
        dir = scope.folder();
        scope.own(() -> LocalStack.start(dir, settings));
    }

    /** Bare consumers read only when told to, so they can follow Kafka Streams over the same day. */
    static void limits(Plan plan) throws Exception {
        try (Scope scope = new Scope()) {
            KafkaContest contest = new KafkaContest(plan, scope);
            Feed feed = contest.feed("account");
            List<Peer> peers = new ArrayList<>();
            for (Contestant who :
                    Stream.of(EMPTY_STREAMS, CONSUMER).filter(plan::has).toList()) {
                peers.add(contest.peer(who).open("account"));
            }
            for (int day = 1; day <= plan.lastDay(); day++) {
                long rows = feed.write(new Day(plan.workload(), day), SCHEMA_ID, true);
                for (Peer peer : peers) {
                    plan.settle();
                    Peer.Reading reading = peer.read(rows, peer == peers.getFirst() ? feed::release : () -> {});
                    Workload.check(peer.who(), day, rows, reading.rows());
                    plan.results().add(peer.who(), day, day > 1, reading.seconds(), "");
                }
                feed.purge();
            }
        }
    }

    static void textbook(Plan plan) throws Exception {
        try (Scope scope = new Scope()) {
            KafkaContest contest = new KafkaContest(plan, scope);
            Peer peer = contest.peer(TEXTBOOK);
            if (plan.has(TEXTBOOK_FIRST_LOAD)) {
                contest.joinDays(peer, "sample", plan.workload().sample(), 0);
            }
            contest.joinDays(peer, "account", plan.workload(), plan.has(TEXTBOOK) ? plan.lastDay() : 0);
        }
    }

    private void joinDays(Peer peer, String topic, Workload workload, int lastDay) throws Exception {
        Feed feed = feed(topic);
        create(Textbook.chain(topic));
        peer.open(topic);
        TextbookChain chain = scope.own(() -> new TextbookChain(settings, Textbook.chain(topic)));
        for (int number = 0; number <= lastDay; number++) {
            Day day = new Day(workload, number);
            int rows = feed.write(day, SCHEMA_ID, true);
            feed.writeEnds(day);
            plan.settle();
            double seconds = peer.read(rows, feed::release).seconds();
            Workload.check(TEXTBOOK, number, day.outcome(), chain.read(day.date()));
            Contestant who = number == 0 ? TEXTBOOK_FIRST_LOAD : TEXTBOOK;
            plan.results().add(who, number, workload == plan.workload() && plan.has(who) && number != 1, seconds, "");
            feed.purge();
        }
    }

    private Peer peer(Contestant who) throws Exception {
        return Peer.start(scope, who, settings.kafka().get("bootstrap.servers"), dir.resolve("state"));
    }

    private Feed feed(String topic) throws Exception {
        create(topic);
        return scope.own(() -> new Feed(settings, topic, dir));
    }

    private void create(String topic) {
        try (Admin admin = new Clients(settings).admin()) {
            Clients.await(admin.createTopics(List.of(new NewTopic(topic, Feed.PARTITIONS, (short) 1)))
                    .all());
        }
    }
}
