package goldilint.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import goldilint.source.Dialect;
import goldilint.source.SourceFile;
import goldilint.source.SourceSpan;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogTest {
    private static final SourceSpan PLACE = new SourceSpan(new SourceFile("ddl.sql", ""), 0, 0);

    private static ObjectName name(String dotted) {
        int dot = dotted.indexOf('.');
        return new ObjectName(dot < 0 ? null : dotted.substring(0, dot), dotted.substring(dot + 1));
    }

    private static Table table(Dialect dialect, String name, Set<Table.Trait> traits) {
        return Table.bare(
                name(name), PLACE, new Columns(dialect, List.of(), true), Storage.HEAP, traits, null, List.of());
    }

    private static String found(Catalog catalog, String name, String currentSchema) {
        return catalog.find(name(name), currentSchema)
                .map(each -> each.name().toString())
                .orElse("nothing");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ORACLE | A.T B.T | B.T | | B.T
            ORACLE | A.T B.T | T | B | B.T
            ORACLE | A.T B.T | T | | nothing
            ORACLE | A.T | T | | A.T
            ORACLE | A.T | B.T | | nothing
            ORACLE | T | B.T | | T
            ORACLE | T A.T | T | | T
            ORACLE | T | t | | nothing
            ORACLE | &OWNER.T | B.T | | &OWNER.T
            ORACLE | &ONE.T &TWO.T | B.T | | nothing
            ORACLE | A.T | &OWNER.T | | A.T
            SYNAPSE | dbo.t stage.t | T | | dbo.t
            SYNAPSE | t | DBO.T | | t
            SYNAPSE | t | stage.t | | nothing
            SYNAPSE | stage.t | t | | stage.t
            SYNAPSE | $(s).t | stage.t | | $(s).t
            """)
    void matchesNames(Dialect dialect, String declared, String wanted, String currentSchema, String expected) {
        List<Table> tables = Stream.of(declared.split(" "))
                .map(each -> table(dialect, each, Set.of()))
                .toList();
        assertThat(found(
                        new Catalog(dialect, tables, List.of(), Map.of(), Map.of(), new NameHistory(Dialect.ORACLE)),
                        wanted,
                        currentSchema))
                .isEqualTo(expected);
    }

    @Test
    void followsSynonymsAndSurvivesALoop() {
        Catalog catalog = new Catalog(
                Dialect.ORACLE,
                List.of(table(Dialect.ORACLE, "A.T", Set.of()), table(Dialect.ORACLE, "B.T", Set.of())),
                List.of(),
                Map.of(name("S"), name("T"), name("T"), name("B.T"), name("X"), name("Y"), name("Y"), name("X")),
                Map.of(),
                new NameHistory(Dialect.ORACLE));
        assertThat(found(catalog, "S", null)).isEqualTo("B.T");
        assertThat(found(catalog, "T", "A")).isEqualTo("A.T");
        assertThat(found(catalog, "X", null)).isEqualTo("nothing");
    }

    @Test
    void aDroppedTableIsFoundButNotListed() {
        Catalog catalog = new Catalog(
                        Dialect.ORACLE,
                        List.of(table(Dialect.ORACLE, "T", Set.of(Table.Trait.DROPPED))),
                        List.of(),
                        Map.of(),
                        Map.of(),
                        new NameHistory(Dialect.ORACLE))
                .withTables(List.of());
        assertThat(catalog.tables()).isEmpty();
        assertThat(found(catalog, "T", null)).isEqualTo("T");
    }
}
