package dev.zipper.stream;

import java.util.Map;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.Cache;
import org.rocksdb.CompactionStyle;
import org.rocksdb.CompressionType;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.WriteBufferManager;

/** Gives all the stores of a process one budget of memory, however many tables it serves, and compresses them. */
public final class SharedRocksDb implements RocksDBConfigSetter {
    private static final long TOTAL_BYTES = 384L << 20;
    private static final long WRITE_BUFFER_BYTES = 256L << 20;
    private static final long ARENA_BLOCK_BYTES = 64L << 10;

    /** Loaded with the first store, by when RocksDB's native library is. */
    private static final class Budget {
        static final Cache CACHE = new LRUCache(TOTAL_BYTES);
        static final WriteBufferManager WRITE_BUFFERS = new WriteBufferManager(WRITE_BUFFER_BYTES, CACHE);

        private Budget() {}
    }

    @Override
    public void setConfig(String storeName, Options options, Map<String, Object> configs) {
        BlockBasedTableConfig tables = (BlockBasedTableConfig) options.tableFormatConfig();
        options.setTableFormatConfig(tables.setBlockCache(Budget.CACHE));
        options.setWriteBufferManager(Budget.WRITE_BUFFERS);
        options.setArenaBlockSize(ARENA_BLOCK_BYTES);
        // Rows are written in the order of their keys, and levels then move files instead of writing them again.
        options.setCompactionStyle(CompactionStyle.LEVEL);
        options.setCompressionType(CompressionType.LZ4_COMPRESSION);
    }

    @Override
    public void close(String storeName, Options options) {
        // The budget outlives every store.
    }
}
