package dev.zipper.row;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Equality and order by meaning, for the values that {@link ValueReader} gives. */
final class Values {
    private Values() {}

    static boolean same(@Nullable Object left, @Nullable Object right) {
        if (left instanceof Number a && right instanceof Number b) {
            return compareNumbers(a, b) == 0;
        }
        if (left instanceof List<?> a && right instanceof List<?> b) {
            return a.size() == b.size() && IntStream.range(0, a.size()).allMatch(i -> same(a.get(i), b.get(i)));
        }
        if (left instanceof Struct a && right instanceof Struct b) {
            return covers(a, b) && covers(b, a);
        }
        return Objects.equals(left, right);
    }

    private static boolean covers(Struct whole, Struct part) {
        return part.members().entrySet().stream()
                .allMatch(member -> (whole.isRecord() || whole.members().containsKey(member.getKey()))
                        && same(member.getValue(), whole.members().get(member.getKey())));
    }

    /** The order of {@code latest-by}: NULL first. Values that have no order between them tie. */
    static int compare(@Nullable Object left, @Nullable Object right) {
        if (left == null || right == null) {
            return Boolean.compare(left != null, right != null);
        }
        if (left instanceof Number a && right instanceof Number b) {
            return compareNumbers(a, b);
        }
        if (left instanceof ByteBuffer a && right instanceof ByteBuffer b) {
            return Arrays.compareUnsigned(bytes(a), bytes(b));
        }
        if (left instanceof Comparable<?> && left.getClass() == right.getClass()) {
            @SuppressWarnings("unchecked") // Both are of one class of the JDK that compares with itself.
            Comparable<Object> comparable = (Comparable<Object>) left;
            return comparable.compareTo(right);
        }
        return 0;
    }

    private static int compareNumbers(Number left, Number right) {
        if (isFinite(left) && isFinite(right)) {
            return exact(left).compareTo(exact(right));
        }
        return Double.compare(isFinite(left) ? 0 : left.doubleValue(), isFinite(right) ? 0 : right.doubleValue());
    }

    private static boolean isFinite(Number number) {
        return number instanceof BigDecimal || Double.isFinite(number.doubleValue());
    }

    static byte[] bytes(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.duplicate().get(bytes);
        return bytes;
    }

    /** A finite number, without rounding. */
    static BigDecimal exact(Number number) {
        if (number instanceof BigDecimal decimal) {
            return decimal;
        }
        return number instanceof Long whole ? BigDecimal.valueOf(whole) : new BigDecimal(number.doubleValue());
    }
}
