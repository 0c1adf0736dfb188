package goldilint.catalog;

import goldilint.source.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A name that is given as text, in a snapshot or to {@code sp_rename}. What it stands for depends on the dialect. */
public record TypedName(List<Part> parts) {
    private static final Pattern ORACLE_PLAIN = Pattern.compile("[\\p{Lu}\\p{Lo}][\\p{Lu}\\p{Lo}\\d_$#]*");

    public record Part(String text, boolean quoted) {
        public String stored(Dialect dialect) {
            return dialect.stored(text, quoted);
        }

        public String key(Dialect dialect) {
            return dialect.key(stored(dialect));
        }

        /** As {@link #key}, but YAML takes the quotes off {@code "Orders"}, so a name that exists as written will do. */
        public String keyAmong(Predicate<String> exists, Dialect dialect) {
            String key = key(dialect);
            return exists.test(key) || !exists.test(text) ? key : text;
        }

        /** A name from a dictionary, with quotes only if it would otherwise be read as another. */
        public static Part ofStored(String text, Dialect dialect) {
            boolean plain = dialect.isTsql()
                    ? text.chars().noneMatch(c -> c == '.' || c == '"' || c == '[')
                    : ORACLE_PLAIN.matcher(text).matches();
            return new Part(text, !plain);
        }

        @Override
        public String toString() {
            return quoted ? Dialect.ORACLE.quoted(text) : text;
        }
    }

    /** Empty if the text cannot be {@link #split}, or a part is left out. */
    public static Optional<TypedName> parse(String written) {
        return split(written)
                .filter(parts -> !parts.contains(new Part("", false)))
                .map(TypedName::new);
    }

    /** Splits at the dots that stand outside quotes and brackets. Empty if one of those is never closed. */
    public static Optional<List<Part>> split(String written) {
        List<Part> parts = new ArrayList<>();
        for (String rest = written.strip(); ; ) {
            int end = rest.startsWith("\"") || rest.startsWith("[") ? endOfQuotes(rest) : 0;
            if (end < 0) {
                return Optional.empty();
            }
            int dot = rest.indexOf('.', end);
            String piece = (dot < 0 ? rest : rest.substring(0, dot)).strip();
            if (end > 0 && piece.length() != end) {
                return Optional.empty();
            }
            parts.add(end == 0 ? new Part(piece, false) : unquoted(piece));
            if (dot < 0) {
                return Optional.of(List.copyOf(parts));
            }
            rest = rest.substring(dot + 1).strip();
        }
    }

    public static TypedName of(ObjectName stored) {
        return new TypedName(Stream.of(stored.schema(), stored.name())
                .filter(Objects::nonNull)
                .map(text -> new Part(text, true))
                .toList());
    }

    public Part last() {
        return parts.get(parts.size() - 1);
    }

    /** The part before the last; a database name before that is ignored. */
    public @Nullable Part schema() {
        return parts.size() < 2 ? null : parts.get(parts.size() - 2);
    }

    public ObjectName stored(Dialect dialect) {
        Part schema = schema();
        return new ObjectName(schema == null ? null : schema.stored(dialect), last().stored(dialect));
    }

    @Override
    public String toString() {
        return parts.stream().map(Part::toString).collect(Collectors.joining("."));
    }

    private static int endOfQuotes(String text) {
        char close = text.charAt(0) == '[' ? ']' : '"';
        int at = text.indexOf(close, 1);
        while (at >= 0 && at + 1 < text.length() && text.charAt(at + 1) == close) {
            at = text.indexOf(close, at + 2);
        }
        return at < 0 ? -1 : at + 1;
    }

    private static Part unquoted(String piece) {
        String close = piece.substring(piece.length() - 1);
        return new Part(piece.substring(1, piece.length() - 1).replace(close + close, close), true);
    }
}
