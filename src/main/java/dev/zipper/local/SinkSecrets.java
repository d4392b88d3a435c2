package dev.zipper.local;

import com.google.common.collect.Maps;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.config.ConfigData;
import org.apache.kafka.common.config.provider.ConfigProvider;

/** Fills in <code>${zipper:NAME}</code> in the embedded worker's connectors, so that its topics hold no secret. */
public final class SinkSecrets implements ConfigProvider {
    private Map<String, String> secrets = Map.of();

    @Override
    public void configure(Map<String, ?> parameters) {
        secrets = Map.copyOf(Maps.transformValues(parameters, String::valueOf));
    }

    @Override
    public ConfigData get(String path) {
        return new ConfigData(secrets);
    }

    @Override
    public ConfigData get(String path, Set<String> keys) {
        return new ConfigData(Maps.filterKeys(secrets, keys::contains));
    }

    @Override
    public void close() {}
}
