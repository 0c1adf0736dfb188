package goldilint.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class LineReaderTest {
    @Test
    void theLinesAreThoseOfTheWholeText() {
        Random random = new Random(1);
        List<String> pieces = List.of("\n", "\r", "\r\n", "a", "\u00e9", "b".repeat(8_190));
        for (int round = 0; round < 200; round++) {
            String text = random.ints(random.nextInt(12), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            SourceFile whole = new SourceFile("a.csv", text);
            int last = whole.lineOf(text.length());
            try (LineReader lines = StreamedFile.of("a.csv", "\uFEFF" + text).lines()) {
                for (int line = 1; line <= last; line++) {
                    assertThat(lines.next()).isTrue();
                    assertThat(lines.span().text()).isEqualTo(whole.line(line).text());
                    assertThat(lines.span()).hasToString("a.csv:" + line);
                    assertThat(lines.isLast()).isEqualTo(line == last);
                }
                assertThat(lines.next()).isFalse();
            }
        }
    }

    @Test
    void linesThatAreKeptHaveTheirNumbersAndOrder() {
        SourceFile kept = new CompressedLines("a.csv", 7, "one\ntw\u00f6\nthree").get();
        SourceSpan second = kept.line(8);
        assertThat(second.text()).isEqualTo("tw\u00f6");
        assertThat(List.of(second.line(), second.column(), second.endColumn())).containsExactly(8, 1, 4);
        assertThat(second).isLessThan(SourceFile.excerpt("a.csv", 10, "four").line(10));
    }
}
