package dev.zipper.config;

import dev.zipper.column.ChainShape;
import dev.zipper.column.ColumnNames;
import dev.zipper.column.Roles;
import dev.zipper.protocol.Rules;
import dev.zipper.protocol.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds settings of one table that cannot all hold. */
final class Contradictions {
    /** The settings that may name one column. {@link Roles#of} says what each pair means. */
    private static final Set<Set<String>> COMPATIBLE = Set.of(
            Set.of("latest-by", "ignore"),
            Set.of("latest-by", "overwrite"),
            Set.of("latest-by", "drop"),
            Set.of("latest-by", "date-column"),
            Set.of("date-column", "ignore"),
            Set.of("date-column", "drop"),
            Set.of("deleted-column", "ignore"),
            Set.of("deleted-column", "drop"));

    private record Mention(String setting, String name) {}

    private Contradictions() {}

    /** Two names mean one column when {@code identity} gives the same for both. */
    static void check(Table table, Section section, UnaryOperator<String> identity) {
        checkRoles(table.roles(), section, identity);
        checkAddedColumns(table, section);
        if (table.roles().dateZone() != null && table.roles().dateColumn() == null) {
            section.report("date-zone", "This applies to a 'date-column', and there is none. Add one, or remove this.");
        }
        Rules rules = table.rules();
        if (rules.sealAfter() != null && rules.sealAfter().compareTo(rules.abandonAfter()) >= 0) {
            section.report(
                    "seal-after",
                    "A snapshot would be discarded before it is sealed. Make this shorter than 'abandon-after'.");
        }
    }

    private static void checkRoles(Roles roles, Section section, UnaryOperator<String> identity) {
        List<Mention> earlier = new ArrayList<>();
        for (Mention mention : mentions(roles)) {
            earlier.stream()
                    .filter(other -> identity.apply(other.name()).equals(identity.apply(mention.name())))
                    .filter(other -> !compatible(other.setting(), mention.setting()))
                    .findFirst()
                    .ifPresent(other -> section.report(
                            mention.setting(),
                            other.setting().equals(mention.setting())
                                    ? "Column '%s' is named twice. Keep one.".formatted(mention.name())
                                    : "Column '%s' is also named by '%s', and cannot have both roles. Take it out of one."
                                            .formatted(mention.name(), other.setting())));
            earlier.add(mention);
        }
    }

    private static boolean compatible(String first, String second) {
        return first.equals(second) ? !first.equals("key") : COMPATIBLE.contains(Set.of(first, second));
    }

    private static void checkAddedColumns(Table table, Section section) {
        ChainShape shape = table.shape();
        List<Mention> taken = new ArrayList<>(mentions(table.roles()));
        taken.removeIf(mention ->
                !table.roles().of(List.of(ColumnNames.fold(mention.name()))).shown());
        claim("begin-column", shape.beginColumn(), taken, section);
        claim("end-column", shape.endColumn(), taken, section);
        claim("current-column", shape.currentColumn(), taken, section);
        claim("version-id-column", shape.versionIdColumn(), taken, section);
    }

    private static void claim(String setting, @Nullable String name, List<Mention> taken, Section section) {
        if (name == null) {
            return;
        }
        taken.stream()
                .filter(other -> ColumnNames.fold(other.name()).equals(ColumnNames.fold(name)))
                .findFirst()
                .ifPresent(other -> section.report(
                        setting,
                        "The chain would have two columns called '%s', from '%s' and from '%s'. Give '%s' another name."
                                .formatted(name, other.setting(), setting, setting)));
        taken.add(new Mention(setting, name));
    }

    private static List<Mention> mentions(Roles roles) {
        return roles.bySetting().entrySet().stream()
                .flatMap(setting -> setting.getValue().stream().map(name -> new Mention(setting.getKey(), name)))
                .toList();
    }
}
