package goldilint.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import goldilint.source.SourceFile;
import goldilint.source.SourceSpan;
import goldilint.sql.Statement;
import goldilint.sql.Token;
import goldilint.sql.TokenCursor;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayersTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/test/"))
            .importPackages("goldilint");

    @ParameterizedTest(name = "{0} uses only: {1}")
    @CsvSource({
        "source, ''",
        "sim, ''",
        "yaml, source",
        "sql, source catalog algebra",
        "catalog, source sql",
        "algebra, source sql catalog",
        "input, source yaml",
        "stats, source yaml input sql catalog algebra",
        "finding, source catalog",
        "estimate, source sql catalog algebra sim",
        "optimizer, source sql catalog algebra stats sim finding estimate",
        "engine, source sql catalog algebra stats sim finding estimate optimizer",
        "advice, source catalog algebra stats sim finding optimizer engine",
        "rule, source sql catalog algebra stats sim finding estimate optimizer engine advice",
        "lint, source input sql catalog algebra stats finding estimate optimizer engine advice rule",
        "cli, source yaml input sql catalog stats finding engine rule lint"
    })
    void dataFlowsOneWay(String layer, String allowed) {
        String[] usable = Stream.of((layer + " " + allowed).split(" "))
                .map(name -> "goldilint." + name + "..")
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage("goldilint." + layer + "..")
                .should()
                .dependOnClassesThat(JavaClass.Predicates.resideInAPackage("goldilint..")
                        .and(JavaClass.Predicates.resideOutsideOfPackages(usable)))
                .check(CLASSES);
    }

    @Test
    void nothingAfterTheParserReadsTokensOrText() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "goldilint.algebra..",
                        "goldilint.estimate..",
                        "goldilint.optimizer..",
                        "goldilint.engine..",
                        "goldilint.advice..",
                        "goldilint.rule..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Token.class, TokenCursor.class)
                .orShould()
                .callMethod(Statement.class, "tokens")
                .orShould()
                .callMethod(SourceSpan.class, "text")
                .orShould()
                .callMethod(SourceFile.class, "text")
                .check(CLASSES);
    }

    @Test
    void eachClassNameIsUsedOnce() {
        assertThat(CLASSES.stream()
                        .filter(type -> !type.getName().contains("$"))
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("goldilint.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @ParameterizedTest
    @CsvSource({"net.sf.jsqlparser.., goldilint.sql.parse", "picocli.., goldilint.cli"})
    void aLibraryHasOneImporter(String library, String importer) {
        noClasses()
                .that()
                .resideOutsideOfPackage(importer)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(CLASSES);
    }

    @Test
    void theLibraryNeitherPrintsNorExits() {
        noClasses()
                .that()
                .resideOutsideOfPackage("goldilint.cli..")
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .check(CLASSES);
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(CLASSES.stream().map(JavaClass::getPackage).distinct())
                .allMatch(each -> each.isAnnotatedWith(NullMarked.class));
    }
}
