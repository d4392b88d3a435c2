package dev.zipper.client;

import java.nio.file.Path;
import java.util.function.Consumer;

/** Adds up a load's progress, and reports it seldom enough to cost nothing. */
final class ProgressMeter {
    private static final int ROWS_A_REPORT = 1 << 14;

    private final long bytesInAll;
    private final Consumer<LoadProgress> listener;
    private long records;
    private long bytesOfEarlierFiles;

    ProgressMeter(long bytesInAll, Consumer<LoadProgress> listener) {
        this.bytesInAll = bytesInAll;
        this.listener = listener;
    }

    void rowRead(Path file, long bytesRead) {
        if (++records % ROWS_A_REPORT == 0) {
            listener.accept(new LoadProgress(file, records, bytesOfEarlierFiles + bytesRead, bytesInAll));
        }
    }

    void fileRead(Path file, long size) {
        bytesOfEarlierFiles += size;
        listener.accept(new LoadProgress(file, records, bytesOfEarlierFiles, bytesInAll));
    }
}
