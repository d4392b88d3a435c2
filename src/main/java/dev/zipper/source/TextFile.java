package dev.zipper.source;

import com.google.common.io.CountingInputStream;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/**
 * An open file, as text. Bytes that its encoding does not have become half a surrogate pair, which no valid text holds,
 * so that whoever meets one can name its line and column. A decoder that threw would be far ahead of the parser.
 */
final class TextFile implements Closeable {
    private static final String UNDECODABLE = String.valueOf(Character.MIN_LOW_SURROGATE);
    private static final int BUFFER_BYTES = 1 << 16;

    private final CountingInputStream bytes;
    private final Charset charset;
    private final Reader reader;

    /** A byte-order mark counts before the {@code encoding}, which counts before UTF-8. */
    TextFile(Path path, @Nullable Charset encoding) throws IOException {
        bytes = new CountingInputStream(Files.newInputStream(path));
        try {
            InputStream buffered = new BufferedInputStream(bytes, BUFFER_BYTES);
            BOMInputStream text = BOMInputStream.builder()
                    .setInputStream(
                            SourceFiles.extension(path).equals("gz")
                                    ? GzipCompressorInputStream.builder()
                                            .setInputStream(buffered)
                                            .setDecompressConcatenated(true)
                                            .get()
                                    : buffered)
                    .setByteOrderMarks(
                            ByteOrderMark.UTF_8,
                            ByteOrderMark.UTF_16LE,
                            ByteOrderMark.UTF_16BE,
                            ByteOrderMark.UTF_32LE,
                            ByteOrderMark.UTF_32BE)
                    .get();
            charset = text.hasBOM()
                    ? Charset.forName(text.getBOMCharsetName())
                    : Objects.requireNonNullElse(encoding, StandardCharsets.UTF_8);
            reader = new InputStreamReader(
                    text,
                    charset.newDecoder()
                            .onMalformedInput(CodingErrorAction.REPLACE)
                            .onUnmappableCharacter(CodingErrorAction.REPLACE)
                            .replaceWith(UNDECODABLE));
        } catch (IOException e) {
            bytes.close();
            throw e;
        }
    }

    static boolean isUndecodable(String text) {
        return text.contains(UNDECODABLE) && text.codePoints().anyMatch(point -> point == Character.MIN_LOW_SURROGATE);
    }

    /** What to say of text that {@link #isUndecodable}. */
    String encodingAdvice() {
        return "Expected %s text, and found bytes that are not. Set the table's 'encoding' (such as GBK, windows-1252 or UTF-16LE), or save the file as UTF-8."
                .formatted(charset);
    }

    Reader reader() {
        return reader;
    }

    /** As on disk, before any unzipping. */
    long bytesRead() {
        return bytes.getCount();
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
