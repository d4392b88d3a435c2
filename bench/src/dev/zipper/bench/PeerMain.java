package dev.zipper.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;

/**
 * Runs one {@link Reader}. A line of input is {@code open TOPIC} or the number of rows in the next day, and gets a line
 * in answer when that is done. It ends with its input.
 */
public final class PeerMain {
    static final String OPEN = "open ";

    private PeerMain() {}

    /** The arguments are the contestant, the brokers and a folder for state. */
    public static void main(String[] args) throws Exception {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> fail(failure));
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        Reader reader = null;
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            if (line.startsWith(OPEN)) {
                if (reader != null) {
                    reader.close();
                }
                reader = open(
                        Contestant.valueOf(args[0]),
                        new Tuning(args[1], Path.of(args[2])),
                        line.substring(OPEN.length()));
                System.out.println("open");
            } else {
                System.out.println(reader.read(Long.parseLong(line)));
            }
        }
        System.exit(0);
    }

    @SuppressWarnings("SystemExitOutsideMain")
    static void fail(Throwable failure) {
        failure.printStackTrace();
        Runtime.getRuntime().halt(1);
    }

    private static Reader open(Contestant who, Tuning tuning, String topic) throws InterruptedException {
        return switch (who) {
            case CONSUMER -> new BareConsumers(tuning, topic);
            case EMPTY_STREAMS -> new EmptyStreams(tuning, topic);
            default -> new Textbook(tuning, topic);
        };
    }
}
