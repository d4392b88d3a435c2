package dev.zipper.spill;

import dev.zipper.problem.Problem;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.CompactionStyle;
import org.rocksdb.CompressionType;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.WriteOptions;

/**
 * Values by group and place, on disk, to be read back group by group. Memory holds a few write buffers and one group.
 * The folder is removed on closing, and also after Ctrl-C.
 */
public final class Spill implements AutoCloseable {
    private static final long BUFFER_BYTES = 64L << 20;
    private static final long BLOCK_BYTES = 256L << 10;

    /** A value of a group. Places are not negative. */
    public record Placed(long place, byte[] value) {}

    private final Path dir;
    private final Thread hook;
    private final Options options;
    private final WriteOptions unlogged;
    private final RocksDB store;

    public Spill() {
        RocksDB.loadLibrary();
        options = new Options()
                .setCreateIfMissing(true)
                .setWriteBufferSize(BUFFER_BYTES)
                .setMaxWriteBufferNumber(3)
                .setCompressionType(CompressionType.LZ4_COMPRESSION)
                .setCompactionStyle(CompactionStyle.UNIVERSAL)
                // It is read once or twice, so sorted runs are merged only when there are very many.
                .setLevel0FileNumCompactionTrigger(200)
                .setLevel0SlowdownWritesTrigger(400)
                .setLevel0StopWritesTrigger(500)
                .setAvoidFlushDuringShutdown(true)
                .setTableFormatConfig(
                        new BlockBasedTableConfig().setBlockSize(BLOCK_BYTES).setNoBlockCache(true));
        unlogged = new WriteOptions().setDisableWAL(true);
        try {
            dir = Files.createTempDirectory("zipper-sort-");
            store = RocksDB.open(options, dir.toString());
        } catch (IOException | RocksDBException e) {
            throw failure(e);
        }
        hook = new Thread(() -> FileUtils.deleteQuietly(dir.toFile()));
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** Replaces what the place had; null leaves it empty. */
    public void put(byte[] group, long place, byte @Nullable [] value) {
        byte[] key = ByteBuffer.allocate(Integer.BYTES + group.length + Long.BYTES)
                .putInt(group.length)
                .put(group)
                .putLong(place)
                .array();
        try {
            if (value == null) {
                store.delete(unlogged, key);
            } else {
                store.put(unlogged, key, value);
            }
        } catch (RocksDBException e) {
            throw failure(e);
        }
    }

    /** Visits each group with its values, lowest place first. */
    public void forEach(BiConsumer<byte[], List<Placed>> visitor) {
        try (RocksIterator all = store.newIterator()) {
            byte[] group = {};
            List<Placed> values = new ArrayList<>();
            for (all.seekToFirst(); all.isValid(); all.next()) {
                byte[] key = all.key();
                int end = key.length - Long.BYTES;
                if (!values.isEmpty() && !Arrays.equals(key, Integer.BYTES, end, group, 0, group.length)) {
                    visitor.accept(group, values);
                    values = new ArrayList<>();
                }
                group = Arrays.copyOfRange(key, Integer.BYTES, end);
                values.add(new Placed(ByteBuffer.wrap(key).getLong(end), all.value()));
            }
            all.status();
            if (!values.isEmpty()) {
                visitor.accept(group, values);
            }
        } catch (RocksDBException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try (options;
                unlogged) {
            store.close();
        }
        FileUtils.deleteQuietly(dir.toFile());
        Runtime.getRuntime().removeShutdownHook(hook);
    }

    private static Problem failure(Exception cause) {
        return Problem.failed(
                "Sorting in %s failed (%s). Make room there, or name another folder with ZIPPER_OPTS=-Djava.io.tmpdir=DIR."
                        .formatted(FileUtils.getTempDirectoryPath(), cause.getMessage()),
                cause);
    }
}
