package dev.zipper.local;

import com.google.common.collect.Maps;
import dev.zipper.problem.Problem;
import dev.zipper.registry.RegistryClient;
import dev.zipper.registry.SchemaRef;
import dev.zipper.registry.UnusableSchema;
import dev.zipper.registry.WireFormat;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.storage.Converter;
import org.jspecify.annotations.Nullable;

/**
 * Reads the chain topic for the embedded Connect worker, in place of Confluent's Avro converter, whose settings it
 * takes. With {@code as.text} it gives {@link ValueTexts}. Connect makes one for each task.
 *
 * <p>A registry outage fails the task, which then goes on from that record when it is restarted. It must not be a
 * {@code RetriableException}: a task that is stopped while it retries drops the record, and commits past it.
 */
public final class ChainConverter implements Converter {
    private final Map<SchemaRef, ConnectRows> readers = new HashMap<>();
    private @Nullable RegistryClient registry;
    private @Nullable BinaryDecoder decoder;
    private boolean asText;

    @Override
    public void configure(Map<String, ?> settings, boolean isKey) {
        registry = new RegistryClient(Maps.transformValues(settings, String::valueOf));
        asText = "true".equals(settings.get("as.text"));
    }

    @Override
    public SchemaAndValue toConnectData(String topic, byte @Nullable [] bytes) {
        if (bytes == null) {
            return SchemaAndValue.NULL;
        }
        SchemaRef ref = WireFormat.fromPrefix(bytes, 0, bytes.length);
        if (ref == null) {
            throw new DataException("A record of %s has no schema id. Only Zipper may write to it.".formatted(topic));
        }
        decoder = DecoderFactory.get()
                .binaryDecoder(bytes, WireFormat.PREFIX_BYTES, bytes.length - WireFormat.PREFIX_BYTES, decoder);
        try {
            return readers.computeIfAbsent(ref, this::reader).read(decoder);
        } catch (IOException e) {
            throw new DataException(
                    "A record of %s does not fit its %s. Only Zipper may write to it.".formatted(topic, ref));
        }
    }

    @Override
    public byte[] fromConnectData(String topic, Schema schema, Object value) {
        throw new DataException("This converter only reads chain topics.");
    }

    /** The message is what {@code status} shows, so it is left as the root cause. */
    private ConnectRows reader(SchemaRef ref) {
        try {
            return new ConnectRows(Objects.requireNonNull(registry).schema(ref), asText);
        } catch (Problem | UnusableSchema e) {
            throw new DataException("The chain's %s cannot be had: %s".formatted(ref, e.getMessage()));
        }
    }
}
