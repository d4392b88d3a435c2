package dev.zipper.client;

import dev.zipper.source.Source;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Adds up the progress through some sources, and reports it seldom enough to cost nothing. */
public final class ProgressMeter {
    private static final int ROWS_A_REPORT = 1 << 13;

    private final long bytesInAll;
    private final Consumer<LoadProgress> listener;
    private @Nullable Source current;
    private long records;
    private long bytesOfEarlierFiles;

    public ProgressMeter(List<Source> sources, Consumer<LoadProgress> listener) {
        this.bytesInAll = sources.stream().mapToLong(Source::size).sum();
        this.listener = listener;
    }

    public void rowRead(Source source, long bytesRead) {
        if (source != current) {
            bytesOfEarlierFiles += current == null ? 0 : current.size();
            current = source;
        }
        count(source.name(), bytesOfEarlierFiles + bytesRead);
    }

    /** For rows that come from no source. */
    public void row(String doing) {
        count(doing, 0);
    }

    public long rows() {
        return records;
    }

    private void count(String name, long bytesRead) {
        if (++records % ROWS_A_REPORT == 0) {
            listener.accept(new LoadProgress(name, records, bytesRead, bytesInAll));
        }
    }
}
