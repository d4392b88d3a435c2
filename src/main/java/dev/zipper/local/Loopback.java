package dev.zipper.local;

import com.google.common.net.InetAddresses;
import dev.zipper.problem.Problem;
import java.io.IOException;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;

/** The one address that embedded services listen on, and its ports. */
final class Loopback {
    static final String HOST = "127.0.0.1";

    private Loopback() {}

    static String address(int port) {
        return HOST + ":" + port;
    }

    static boolean isFree(int port) {
        try (ServerSocket socket = bind(port)) {
            return true;
        } catch (IOException taken) {
            return false;
        }
    }

    /** Distinct ports that were free a moment ago. */
    static int[] freePorts(int count) {
        List<ServerSocket> sockets = new ArrayList<>();
        try {
            while (sockets.size() < count) {
                sockets.add(bind(0));
            }
            return sockets.stream().mapToInt(ServerSocket::getLocalPort).toArray();
        } catch (IOException e) {
            throw Problem.failed("Cannot find a free port on " + HOST + ": " + e.getMessage(), e);
        } finally {
            sockets.forEach(IOUtils::closeQuietly);
        }
    }

    private static ServerSocket bind(int port) throws IOException {
        return new ServerSocket(port, 1, InetAddresses.forString(HOST));
    }
}
