package dev.zipper.registry;

import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.commons.lang3.StringUtils;

/** Reads the text of a schema that a producer has written with. */
public final class SchemaText {
    /** The parser's reason may quote the whole schema. */
    private static final int MAX_REASON = 300;

    private SchemaText() {}

    /**
     * Checks neither names nor defaults. Other languages' libraries allow what Java's refuses, such as the combining
     * marks of Devanagari and Thai, and neither matters for decoding.
     *
     * @param what names the schema in the error
     * @throws UnusableSchema if the text is no Avro schema
     */
    public static Schema parse(String text, String what) {
        try {
            return new Schema.Parser(NameValidator.NO_VALIDATION)
                    .setValidateDefaults(false)
                    .parse(text);
        } catch (RuntimeException e) {
            throw new UnusableSchema(
                    what + " is not valid Avro: " + StringUtils.abbreviate(e.getMessage(), MAX_REASON));
        }
    }
}
