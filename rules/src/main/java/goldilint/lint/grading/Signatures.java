package goldilint.lint.grading;

import goldilint.finding.Finding;
import goldilint.rule.Rule;
import goldilint.source.SourceFile;
import goldilint.source.SourceSpan;
import goldilint.source.Variants;
import goldilint.sql.Script;
import goldilint.sql.Statement;
import goldilint.sql.lex.Chars;
import goldilint.stats.workload.MeasuredStatement;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes what a finding is about in terms that layout, line numbers and statistics do not change. */
public final class Signatures {
    private static final Set<String> TABLE_RULES = Stream.concat(
                    Rules.simulated().stream().filter(Rule::judgesTables).map(Rule::id),
                    Stream.of(Rules.CONFLICTING_DEFINITION))
            .collect(Collectors.toSet());

    /** Formatters add and remove these. */
    private static final Set<String> OPTIONAL_WORDS = Set.of("AS", "ASC", "INNER", "OUTER");

    private final Map<SourceFile, Script> scripts = new HashMap<>();
    private final Map<SourceFile, NavigableMap<Integer, Statement>> statementsByStart = new HashMap<>();

    private final Map<SourceSpan, MeasuredStatement> measured;

    public Signatures(List<Script> scripts, Map<SourceSpan, MeasuredStatement> measured) {
        this.measured = measured;
        scripts.forEach(script -> this.scripts.put(script.file(), script));
    }

    /** Whether the finding is about a table's design, whichever statement last set that. */
    public static boolean isAboutTable(Finding finding) {
        return TABLE_RULES.contains(finding.rule());
    }

    /** The table's name, or the statement without its comments, spacing, letter case and optional words. */
    public String of(Finding finding) {
        if (isAboutTable(finding)) {
            return squeezed(String.valueOf(finding.table()));
        }
        SourceSpan span = finding.span();
        String shape = measured.containsKey(span) ? measured.get(span).shape() : null;
        if (shape != null) {
            return squeezed(shape);
        }

        // Statistics decide which variant is the worst, so the first stands for all.
        if (Variants.around(span)
                .filter(variants -> variants.positionOf(span) > 0)
                .isPresent()) {
            return wordsOf(
                    statementsIn(span.file()).ceilingEntry(Variants.widen(span).start()));
        }
        return around(finding.span())
                .map(Signatures::wordsOf)
                .orElseGet(() -> squeezed(finding.span().text()));
    }

    /** The statement that holds a span. */
    public Optional<Statement> around(SourceSpan span) {
        return Optional.ofNullable(statementsIn(span.file()).floorEntry(span.start()))
                .map(Map.Entry::getValue)
                .filter(statement -> statement.span().contains(span));
    }

    /** The statement before the finding's, in the same terms; empty if there is none. */
    public String before(Finding finding) {
        return wordsOf(statementsIn(finding.span().file())
                .lowerEntry(Variants.widen(finding.span()).start()));
    }

    public String after(Finding finding) {
        return wordsOf(statementsIn(finding.span().file())
                .higherEntry(Variants.around(finding.span())
                        .map(variants -> variants.end() - 1)
                        .orElse(finding.span().start())));
    }

    private NavigableMap<Integer, Statement> statementsIn(SourceFile file) {
        return statementsByStart.computeIfAbsent(file, unused -> {
            NavigableMap<Integer, Statement> byStart = new TreeMap<>();
            Script script = scripts.get(file);
            if (script != null) {
                script.statements()
                        .forEach(statement -> byStart.put(statement.span().start(), statement));
            }
            return byStart;
        });
    }

    private static String wordsOf(Map.@Nullable Entry<Integer, Statement> entry) {
        return entry == null ? "" : wordsOf(entry.getValue());
    }

    public static String wordsOf(Statement statement) {
        StringBuilder words = new StringBuilder();
        statement.tokens().stream()
                .filter(token -> !OPTIONAL_WORDS.contains(token.keyword()))
                .forEach(token ->
                        words.append(token.is("!=") ? "<>" : token.text()).append('\0'));
        return squeezed(words.toString());
    }

    public static String squeezed(String text) {
        return Chars.withoutSpace(text).toUpperCase(Locale.ROOT);
    }
}
