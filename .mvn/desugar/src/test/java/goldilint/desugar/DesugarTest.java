package goldilint.desugar;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DesugarTest {
    @TempDir
    Path folder;

    private Path inPackage;

    @BeforeEach
    void compileAndDesugar() throws Exception {
        inPackage = Files.createDirectories(folder.resolve("goldilint/desugar"));
        compile();
        desugar();
    }

    @Test
    void rewrittenCodeGivesWhatJavaGives() throws Exception {
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
            Supplier<?> rewritten = (Supplier<?>)
                    loader.loadClass(Fixture.class.getName()).getConstructor().newInstance();

            assertThat(rewritten.get()).isEqualTo(new Fixture().get());
        }
    }

    @Test
    void noLambdaIsLeftToLink() throws IOException {
        assertThat(contents().values()).isNotEmpty().noneMatch(bytes -> bytes.contains("LambdaMetafactory"));
    }

    @Test
    void anotherBuildGivesTheSameClasses() throws Exception {
        Map<Path, String> first = contents();

        desugar();
        assertThat(contents()).isEqualTo(first);

        compile();
        desugar();
        assertThat(contents()).isEqualTo(first);
    }

    @Test
    void theLambdasOfADeletedSourceGoToo() throws IOException {
        for (Path file : filesIn(inPackage)) {
            if (!file.toString().contains("$$Lambda")) {
                Files.delete(file);
            }
        }
        assertThat(inPackage).isNotEmptyDirectory();

        desugar();

        assertThat(inPackage).isEmptyDirectory();
    }

    private void compile() throws Exception {
        Path compiled = Path.of(Fixture.class.getResource("Fixture.class").toURI());
        for (Path file : filesIn(compiled.getParent())) {
            if (file.getFileName().toString().startsWith("Fixture")) {
                Files.copy(file, inPackage.resolve(file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }

    private void desugar() throws IOException {
        Desugar.main(new String[] {folder.toString()});
    }

    private Map<Path, String> contents() throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        for (Path file : filesIn(inPackage)) {
            contents.put(file, Files.readString(file, StandardCharsets.ISO_8859_1));
        }
        return contents;
    }

    private static List<Path> filesIn(Path parent) throws IOException {
        try (Stream<Path> files = Files.list(parent)) {
            return files.toList();
        }
    }
}
