package dev.zipper.bench;

/** An alternative to Zipper that reads a topic. */
sealed interface Reader extends AutoCloseable permits BareConsumers, EmptyStreams, Textbook {
    /** Waits until it is done with a day of so many rows, and gives the number that it has seen. */
    long read(long rows) throws InterruptedException;

    @Override
    void close();
}
