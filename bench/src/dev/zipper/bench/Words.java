package dev.zipper.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zipper.bytes.ByteWriter;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** A fixed list of distinct, made-up words. */
final class Words {
    static final Words CODES = new Words(16, 'A', 26, 2, 5);
    static final Words NAMES = new Words(4096, 'a', 26, 3, 9);
    static final Words CHINESE = new Words(4096, '一', 3000, 2, 2);

    private final byte[][] words;

    /** @param count a power of two */
    private Words(int count, char firstLetter, int letters, int shortest, int longest) {
        SplittableRandom random = new SplittableRandom(firstLetter);
        words = Stream.generate(
                        () -> random.ints(random.nextInt(shortest, longest + 1), firstLetter, firstLetter + letters)
                                .toArray())
                .map(points -> new String(points, 0, points.length))
                .distinct()
                .limit(count)
                .map(word -> word.getBytes(UTF_8))
                .toArray(byte[][]::new);
    }

    /** Neighbouring choices give different words. */
    void append(ByteWriter text, long choice) {
        byte[] word = words[(int) choice & (words.length - 1)];
        text.append(word, 0, word.length);
    }
}
