package dev.zipper.local;

import com.google.common.net.InetAddresses;
import dev.zipper.problem.Problem;
import java.io.IOException;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** The one address that embedded services listen on, and its ports. */
public final class Loopback {
    static final String HOST = "127.0.0.1";

    /** Below the ports that Linux and macOS give to outgoing connections, which could take one meanwhile. */
    private static final int FIRST_PORT = 20_000;

    private static final int PORTS = 12_000;
    private static final AtomicInteger NEXT =
            new AtomicInteger(ThreadLocalRandom.current().nextInt(PORTS));

    private Loopback() {}

    public static String address(int port) {
        return HOST + ":" + port;
    }

    static boolean isFree(int port) {
        try (ServerSocket _ = new ServerSocket(port, 1, InetAddresses.forString(HOST))) {
            return true;
        } catch (IOException taken) {
            return false;
        }
    }

    /** Ports that are free now, and that no earlier call has given, since its caller may not be listening yet. */
    public static int[] freePorts(int count) {
        int[] ports = IntStream.generate(() -> FIRST_PORT + NEXT.getAndIncrement() % PORTS)
                .limit(PORTS)
                .filter(Loopback::isFree)
                .limit(count)
                .toArray();
        if (ports.length < count) {
            throw Problem.failed(
                    "Cannot find a free port on %s from %d to %d.".formatted(HOST, FIRST_PORT, FIRST_PORT + PORTS - 1));
        }
        return ports;
    }
}
