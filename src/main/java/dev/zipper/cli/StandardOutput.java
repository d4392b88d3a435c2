package dev.zipper.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** Standard output whose failures get past a {@code PrintWriter}, so that a result that is cut short is no success. */
final class StandardOutput extends OutputStream {
    /** The output's reader has gone, or its disk is full. */
    static final class Lost extends UncheckedIOException {
        Lost(IOException cause) {
            super(cause.getMessage(), cause);
        }

        /** As when {@code head} has seen enough, which is nothing to tell of. */
        boolean readerLeft() {
            return "Broken pipe".equals(getMessage());
        }
    }

    private final OutputStream stream = new FileOutputStream(FileDescriptor.out);

    @Override
    public void write(int oneByte) {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        try {
            stream.write(bytes, offset, length);
        } catch (IOException e) {
            throw new Lost(e);
        }
    }
}
