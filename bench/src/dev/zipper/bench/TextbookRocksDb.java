package dev.zipper.bench;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.Map;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.Cache;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;

/**
 * A block cache of a quarter of the machine's memory, and larger write buffers. Kafka Streams already sets a Bloom
 * filter, universal compaction, no compression and no write-ahead log.
 */
public final class TextbookRocksDb implements RocksDBConfigSetter {
    /** Loaded with the first store, by when RocksDB's native library is. */
    private static final class Shared {
        static final Cache CACHE = new LRUCache(
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize() / 4);

        private Shared() {}
    }

    @Override
    public void setConfig(String storeName, Options options, Map<String, Object> configs) {
        BlockBasedTableConfig tables = (BlockBasedTableConfig) options.tableFormatConfig();
        options.setTableFormatConfig(tables.setBlockCache(Shared.CACHE));
        // The marks keep the default: their entries are tiny, and a long skip list is slow to insert into.
        if (storeName.equals(TextbookJoin.OPEN)) {
            options.setWriteBufferSize(64L << 20);
            options.setMemtablePrefixBloomSizeRatio(0.02);
            options.setMemtableWholeKeyFiltering(true);
        }
    }

    @Override
    public void close(String storeName, Options options) {
        // The cache outlives every store.
    }
}
