package dev.zipper.local;

/** One embedded service, running. */
public interface Part extends AutoCloseable {
    /** Returns once the service has stopped and its port is free. */
    @Override
    void close();
}
