package dev.zipper;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** Each package, and the other packages of Zipper that it may know. */
    private static final Map<String, String> MAY_KNOW = Map.ofEntries(
            entry("history", ""),
            entry("bytes", ""),
            entry("problem", ""),
            entry("store", "problem"),
            entry("column", "problem"),
            entry("registry", "problem"),
            entry("web", "problem protocol client sink"),
            entry("protocol", "problem column history"),
            entry("row", "problem bytes column protocol registry"),
            entry("snapshot", "problem column history protocol store"),
            entry("partition", "problem bytes column history protocol registry row store"),
            entry("stream", "problem bytes column protocol registry row store partition snapshot"),
            entry("config", "problem column protocol row"),
            entry("kafka", "problem config protocol"),
            entry("source", "problem bytes column config protocol registry row"),
            entry("spill", "problem"),
            entry("past", "problem bytes column config protocol row source spill client"),
            entry("audit", "problem bytes column config history protocol row source spill client warehouse"),
            entry("export", "problem column config protocol row source spill client"),
            entry("warehouse", "problem column config row"),
            entry("sink", "problem column config kafka protocol warehouse"),
            entry("setup", "problem column config kafka protocol row sink warehouse"),
            entry("service", "problem column config kafka protocol registry row partition stream sink warehouse"),
            entry("client", "problem bytes column config kafka protocol registry row source setup sink warehouse"),
            entry("local", "problem config kafka protocol registry"),
            entry(
                    "cli",
                    "problem column config kafka protocol source client past audit export local service setup sink warehouse web"));

    /** The libraries that shape a design, and the only packages that may know them. */
    private static final Map<String, String> CONFINED = Map.of(
            "org.apache.kafka.streams",
            "stream service",
            "org.rocksdb",
            "stream spill",
            "org.apache.parquet",
            "source export",
            "org.apache.orc",
            "source export",
            "org.apache.hadoop",
            "source export",
            "org.apache.kafka.connect",
            "local",
            "kafka",
            "local",
            "org.apache.avro",
            "row registry config source client past audit stream service setup local",
            "java.sql",
            "warehouse source local",
            "picocli",
            "cli");

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.zipper");

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.zipper.(*)..").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void everyPackageIsInTheTable() {
        assertThat(PRODUCT.getPackage("dev.zipper").getSubpackages())
                .extracting(JavaPackage::getRelativeName)
                .containsExactlyInAnyOrderElementsOf(MAY_KNOW.keySet());
    }

    @Test
    void aPackageKnowsOnlyWhatTheTableAllows() {
        MAY_KNOW.forEach((name, known) -> noClasses()
                .that()
                .resideInAnyPackage(packages(name))
                .should()
                .dependOnClassesThat(resideInAnyPackage("dev.zipper..")
                        .and(resideInAnyPackage(packages(name + " " + known)).negate()))
                .check(PRODUCT));
    }

    @Test
    void librariesStayInTheirPackages() {
        CONFINED.forEach((library, users) -> noClasses()
                .that()
                .resideOutsideOfPackages(packages(users))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library + "..")
                .check(PRODUCT));
    }

    @Test
    void historyKnowsOnlyTheJdk() {
        classes()
                .that()
                .resideInAnyPackage(packages("history"))
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("java..", "dev.zipper.history..")
                .check(PRODUCT);
    }

    @Test
    void theCoordinatorKnowsNoKafka() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("snapshot protocol column store"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.kafka..")
                .check(PRODUCT);
    }

    private static String[] packages(String names) {
        return Splitter.on(' ')
                .omitEmptyStrings()
                .splitToStream(names)
                .map(name -> "dev.zipper." + name + "..")
                .toArray(String[]::new);
    }
}
