package dev.zipper.config;

import dev.zipper.column.Database;
import dev.zipper.problem.Problem;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.Node;

/** Reads {@code zipper.yaml}. Every method throws one {@link Problem} that lists all that is wrong with it. */
public final class SettingsFile {
    private SettingsFile() {}

    public static Settings read(Path file) {
        Path folder = Objects.requireNonNullElse(file.toAbsolutePath().getParent(), file);
        try {
            return parse(text(file), file.toString(), folder, System.getenv());
        } catch (NoSuchFileException e) {
            throw Problem.badInput(
                    "There is no configuration at %s. Write one, such as \"tables: {account: {key: [id]}}\", make one with 'zipper init', or name another with -c."
                            .formatted(file.toAbsolutePath()));
        } catch (CharacterCodingException e) {
            throw Problem.badInput("%s holds bytes that are not UTF-8. Save it as UTF-8.".formatted(file));
        } catch (IOException e) {
            throw Problem.badInput("%s cannot be read. Check that it is a file, and its permissions.".formatted(file));
        }
    }

    /** Paths in the text are relative to {@code baseDir}. Empty text gives the local addresses and no table. */
    public static Settings parse(String yaml, Path baseDir) {
        return parse(yaml, "The configuration", baseDir, System.getenv());
    }

    static Settings parse(String yaml, String file, Path baseDir, Map<String, String> environment) {
        Findings findings = new Findings(file);
        Node root = YamlText.parse(yaml, file);
        Section top = root == null
                ? null
                : new Entry("", root, root, false, new Secrets(environment, baseDir), findings)
                        .section("sections such as 'tables:'");
        Set<Settings.Section> omitted = EnumSet.allOf(Settings.Section.class);
        omitted.removeIf(service -> entry(top, service) != null);
        Map<String, String> kafka = ServiceSections.kafka(entry(top, Settings.Section.KAFKA));
        Map<String, String> registry = ServiceSections.registry(entry(top, Settings.Section.REGISTRY));
        ConnectSettings connect = ServiceSections.connect(entry(top, Settings.Section.CONNECT));
        WarehouseSettings warehouse = ServiceSections.warehouse(entry(top, Settings.Section.WAREHOUSE));
        Database database = warehouse == null ? Database.POSTGRESQL : warehouse.database();
        Settings settings = new Settings(
                kafka,
                registry,
                connect,
                warehouse,
                Set.copyOf(omitted),
                tables(top == null ? null : top.entry("tables"), baseDir, database));
        if (top != null) {
            top.refuseOthers();
        }
        findings.throwIfAny();
        return settings;
    }

    /** A UTF-8 file's text, without the byte-order mark that some editors write. */
    static String text(Path file) throws IOException {
        return Strings.CS.removeStart(Files.readString(file), "\uFEFF");
    }

    private static @Nullable Entry entry(@Nullable Section top, Settings.Section service) {
        return top == null ? null : top.entry(service.name().toLowerCase(Locale.ROOT));
    }

    private static List<TableSettings> tables(@Nullable Entry entry, Path baseDir, Database database) {
        Section all = entry == null ? null : entry.section("each table's name, with its settings below it");
        if (all == null) {
            return List.of();
        }
        List<TableSettings> tables = new ArrayList<>();
        NameClaims claims = new NameClaims();
        all.entries().forEach((name, value) -> {
            Section section = value.section("the table's settings, such as 'key: [id]'");
            if (section != null) {
                TableSettings table = TableSection.read(name, section, baseDir, database);
                Contradictions.check(table.table(), section, new FieldNames(table.schema())::identity);
                if (table.schema() != null) {
                    SchemaChecks.check(table.table(), table.schema(), section);
                }
                claims.claim(table, section);
                tables.add(table);
            }
        });
        return List.copyOf(tables);
    }
}
