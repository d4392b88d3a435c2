package dev.zipper.warehouse;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.zipper.problem.Problem;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A warehouse table's name as the database stores it. It always has a schema: given none, the sink would write to the
 * first table of that name that it finds in any schema.
 */
record Target(String schema, String name, String sql) {
    private static final Pattern FORM = Pattern.compile("[\\p{L}_][\\p{L}\\p{Nd}_$#-]*\\.[\\p{L}_][\\p{L}\\p{Nd}_]*");

    static Target of(String setting, Dialect dialect) {
        String whole = setting.contains(".") ? setting : dialect.defaultSchema() + "." + setting;
        if (!FORM.matcher(whole).matches()) {
            throw Problem.badInput(
                    "'target' must be TABLE or SCHEMA.TABLE, each of letters, digits and '_' and with no digit first, and is '%s'. Choose another."
                            .formatted(whole));
        }
        List<String> parts =
                Splitter.on('.').splitToStream(whole).map(dialect::tableName).toList();
        for (String part : parts) {
            String refusal = dialect.refusal(part);
            if (refusal != null) {
                throw Problem.badInput("The name '%s' %s. Choose another 'target'.".formatted(part, refusal));
            }
        }
        return new Target(
                parts.getFirst(),
                parts.getLast(),
                parts.stream().map(dialect::quoted).collect(joining(".")));
    }

    @Override
    public String toString() {
        return schema + "." + name;
    }
}
