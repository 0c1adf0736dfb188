package goldilint.stats;

import goldilint.catalog.Catalog;
import goldilint.catalog.Table;
import goldilint.source.Dialect;
import goldilint.source.StreamedFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;

/** Exports written for the tests in the form that the scripts print. No server produced them. */
public final class Fixtures {
    private Fixtures() {}

    public static String export(Dialect dialect) {
        return resource(dialect.id() + "-export.csv");
    }

    static String resource(String name) {
        try (InputStream stream = Fixtures.class.getResourceAsStream(name)) {
            return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException missing) {
            throw new UncheckedIOException(missing);
        }
    }

    /** Each text is a file, named by its number and its kind. */
    static List<StreamedFile> files(String... texts) {
        return IntStream.range(0, texts.length)
                .mapToObj(i -> StreamedFile.of((i + 1) + (texts[i].contains("version:") ? ".yaml" : ".csv"), texts[i]))
                .toList();
    }

    static Snapshot.Attached withoutDdl(Dialect dialect, String... texts) {
        return Snapshot.read(files(texts), List.of()).attachTo(Catalog.empty(dialect));
    }

    static Table table(Catalog catalog, String name) {
        return catalog.tables().stream()
                .filter(table -> table.toString().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
