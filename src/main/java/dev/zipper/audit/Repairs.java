package dev.zipper.audit;

import com.google.common.io.BaseEncoding;
import dev.zipper.client.Operator;
import dev.zipper.column.ChainTable;
import dev.zipper.protocol.Control;
import dev.zipper.protocol.ControlJson;
import dev.zipper.row.ChainSchemas;
import dev.zipper.source.TextRecord;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Packs the keys of versions that differ into control messages, and sends a few of those at a time. */
final class Repairs {
    private static final int MESSAGES_AT_ONCE = 32;

    /** Leaves room for the JSON around the keys. */
    private static final int MAX_CHARACTERS = ControlJson.MAX_BYTES - 100;

    private static final int PUNCTUATION = 3;

    private final TextRecord encoder;
    private final Operator operator;
    private final List<Control.Repair> messages = new ArrayList<>();
    private final List<String> keys = new ArrayList<>();
    private int characters;

    Repairs(ChainTable chain, Operator operator) {
        this.encoder = new TextRecord(ChainSchemas.key(chain));
        this.operator = operator;
    }

    /** A key that the chain topic cannot have, such as NULL, is left for the next audit to find. */
    void add(List<@Nullable String> key) {
        byte[] bytes = encoder.encode(key);
        if (bytes == null || bytes.length > MAX_CHARACTERS / 2) {
            return;
        }
        String text = BaseEncoding.base64().encode(bytes);
        if (characters + text.length() + PUNCTUATION > MAX_CHARACTERS) {
            endMessage();
        }
        if (messages.size() == MESSAGES_AT_ONCE) {
            send();
        }
        keys.add(text);
        characters += text.length() + PUNCTUATION;
    }

    /** Returns once the warehouse has them all. */
    void finish() {
        if (!keys.isEmpty()) {
            endMessage();
            send();
        }
    }

    private void endMessage() {
        messages.add(new Control.Repair(List.copyOf(keys)));
        keys.clear();
        characters = 0;
    }

    private void send() {
        operator.repair(List.copyOf(messages));
        messages.clear();
    }
}
