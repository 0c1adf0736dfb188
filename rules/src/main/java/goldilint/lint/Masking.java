package goldilint.lint;

import goldilint.engine.SqlText;
import goldilint.finding.Finding;
import goldilint.finding.Simulation;
import goldilint.lint.grading.Rules;
import goldilint.source.Secrets;
import goldilint.source.SourceSpan;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Masks the secrets in all that is said about one statement, before any format sees it. Lazy parts stay lazy. */
record Masking(SourceSpan statement, Map<String, String> variables) {
    private static final String NOT_RUNNABLE = "A secret is masked in this SQL, so it is not runnable as printed.";

    private static final int SHORTEST_SECRET = 4;
    private static final Map<Class<?>, RecordComponent[]> COMPONENTS = new ConcurrentHashMap<>();

    /** A string literal, or a word that a message quotes and may have cut short. */
    private static final Pattern QUOTED =
            Pattern.compile("(?<=(?:^|\\W)N?')[^'\\s].{0,500}?(?=(?:\\.\\.\\.)?'(?!\\w))");

    Simulation of(Simulation simulation) {
        return (Simulation) masked(simulation);
    }

    Finding of(Finding finding) {
        Finding masked = (Finding) masked(finding);
        return !finding.rule().equals(Rules.UNREADABLE_STATEMENT)
                ? masked
                : Finding.plain(finding.rule(), finding.severity(), finding.span(), cause(masked.message()));
    }

    /** Goes through every component of the findings' records, so that a new one cannot be forgotten. */
    private Object masked(Object value) {
        if (value instanceof String words) {
            return text(words);
        } else if (value instanceof List<?> items) {
            return items.stream().map(this::masked).toList();
        } else if (value instanceof Supplier<?> lazy) {
            return (Supplier<?>) () -> masked(lazy.get());
        } else if (value instanceof Finding.Advice advice) {
            return new Finding.Advice(
                    () -> copy(advice.evidence()), () -> copy(advice.fix()), () -> copy(advice.saving()));
        }
        return value instanceof Record record && record.getClass().getPackage().equals(Finding.class.getPackage())
                ? copy(record)
                : value;
    }

    @SuppressWarnings("unchecked") // The copy is of the original's class.
    private <R extends Record> R copy(R original) {
        RecordComponent[] components = COMPONENTS.computeIfAbsent(original.getClass(), Class::getRecordComponents);
        Class<?>[] types = new Class<?>[components.length];
        Object[] values = new Object[components.length];
        try {
            for (int at = 0; at < components.length; at++) {
                Object value = components[at].getAccessor().invoke(original);
                types[at] = components[at].getType();
                if (value != null) {
                    values[at] = value instanceof String sql
                                    && components[at].getName().equals("sql")
                            ? sql(sql)
                            : masked(value);
                }
            }
            return (R) original.getClass().getConstructor(types).newInstance(values);
        } catch (ReflectiveOperationException notPublic) {
            throw new IllegalStateException(notPublic);
        }
    }

    /** With stars for its passphrase a statement would still run, and do harm, so it becomes a comment. */
    private String sql(String sql) {
        String masked = text(sql);
        return masked.equals(sql) ? sql : SqlText.comment(NOT_RUNNABLE + "\n" + masked.stripTrailing());
    }

    private String text(String words) {
        String masked = Secrets.mask(words);
        return masked.indexOf('\'') < 0 || secretValues().findAny().isEmpty()
                ? masked
                : maskQuoted(masked, this::holdsSecretValue);
    }

    /** A literal may have been copied out of its clause, or have come from a variable. */
    private boolean holdsSecretValue(String quoted) {
        return secretValues()
                .anyMatch(secret ->
                        secret.length() >= SHORTEST_SECRET && quoted.contains(secret) && !isAlsoAName(secret));
    }

    private Stream<String> secretValues() {
        return Stream.concat(statement.file().secrets().values().stream(), valuesOfVariables(true));
    }

    /** A password that is also the name of a schema must not take that name out of a fix. */
    private boolean isAlsoAName(String secret) {
        return containsIgnoringCase(statement.file().maskedText(), secret)
                || valuesOfVariables(false).anyMatch(secret::equalsIgnoreCase);
    }

    private Stream<String> valuesOfVariables(boolean secret) {
        return variables.keySet().stream()
                .filter(name -> Secrets.isSecretVariable(name) == secret)
                .map(variables::get);
    }

    /** A reader quotes the word at which it stopped, without the words before it that show it to be a secret. */
    private String cause(String message) {
        return maskQuoted(
                message,
                quoted -> quoted.length() > 1
                        && mayHoldSecret()
                        && !containsIgnoringCase(statement.maskedText(), quoted));
    }

    /** Itself, or in a variable that any file may have defined. */
    private boolean mayHoldSecret() {
        return !statement.maskedText().equals(statement.text())
                || Arrays.stream(statement.text().split("\\W+"))
                        .anyMatch(word -> Secrets.isSecretVariable(word) || word.equalsIgnoreCase("identified"));
    }

    private static boolean containsIgnoringCase(String text, String part) {
        return Pattern.compile(part, Pattern.LITERAL | Pattern.CASE_INSENSITIVE)
                .matcher(text)
                .find();
    }

    private static String maskQuoted(String words, Predicate<String> isSecret) {
        return words.indexOf('\'') < 0
                ? words
                : QUOTED.matcher(words)
                        .replaceAll(quoted -> isSecret.test(quoted.group())
                                ? "*".repeat(quoted.group().length())
                                : "$0");
    }
}
