package dev.zipper.testing;

import com.google.common.primitives.Bytes;
import java.util.Arrays;
import java.util.Random;

/** Damage to bytes, for fuzzing. */
public final class Mutations {
    /** The bytes that end and prolong varints, and the least and greatest of them. */
    private static final byte[] EDGES = {0, 1, 2, 0x7f, (byte) 0x80, (byte) 0xfe, (byte) 0xff};

    private Mutations() {}

    /** A copy with one to three faults. */
    public static byte[] of(byte[] original, Random random) {
        byte[] bytes = original;
        for (int faults = 1 + random.nextInt(3); faults > 0; faults--) {
            int from = random.nextInt(bytes.length + 1);
            int to = Math.min(bytes.length, from + random.nextInt(3));
            byte[] rest = random.nextInt(20) == 0 ? new byte[0] : Arrays.copyOfRange(bytes, to, bytes.length);
            bytes = Bytes.concat(Arrays.copyOf(bytes, from), filling(bytes, to - from, random), rest);
        }
        return bytes;
    }

    private static byte[] filling(byte[] bytes, int gap, Random random) {
        byte[] filling = new byte[random.nextInt(4) == 0 ? random.nextInt(12) : gap];
        switch (random.nextInt(3)) {
            case 0 -> random.nextBytes(filling);
            case 1 -> Arrays.fill(filling, EDGES[random.nextInt(EDGES.length)]);
            default -> {
                int from = random.nextInt(bytes.length + 1);
                System.arraycopy(bytes, from, filling, 0, Math.min(filling.length, bytes.length - from));
            }
        }
        return filling;
    }
}
