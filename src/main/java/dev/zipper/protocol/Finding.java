package dev.zipper.protocol;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** How many keys or records are of some sort, with a few of them as examples. */
public record Finding(long count, List<String> samples) {
    public static final Finding NONE = new Finding(0, List.of());
    public static final int MAX_SAMPLES = 3;

    private static final int MAX_SAMPLE_LENGTH = 300;

    public Finding plus(Finding other) {
        if (other.count == 0) {
            return this;
        }
        return new Finding(
                count + other.count,
                Stream.concat(samples.stream(), other.samples.stream())
                        .distinct()
                        .limit(MAX_SAMPLES)
                        .toList());
    }

    /** One more, which is asked to describe itself only while samples are wanted. */
    public Finding plusOne(Supplier<String> sample) {
        return samples.size() == MAX_SAMPLES
                ? new Finding(count + 1, samples)
                : plus(new Finding(1, List.of(StringUtils.abbreviate(sample.get(), MAX_SAMPLE_LENGTH))));
    }
}
