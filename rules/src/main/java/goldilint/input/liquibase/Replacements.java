package goldilint.input.liquibase;

import goldilint.source.Embedding;
import goldilint.source.Embedding.Escape;
import goldilint.source.Limits;
import goldilint.source.ParseException;
import goldilint.source.Prose;
import goldilint.source.SourceFile;
import goldilint.source.SourceSpan;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Changes to SQL that keep its source map. What a project's changelogs may add in this way is limited. */
final class Replacements {
    private long charactersLeft = Limits.CHANGELOG_ADDED_CHARACTERS;

    /** A copy of a file with spaces in place of some stretches, which are in order. All else keeps its offset. */
    static SourceFile blanked(SourceFile file, List<SourceSpan> unwanted) {
        Embedding.Builder copy = new Embedding.Builder(file);
        int done = 0;
        for (SourceSpan span : unwanted) {
            copy.copy(done, span.start(), Escape.NONE)
                    .generated(" ".repeat(span.end() - span.start()), span.start(), span.end());
            done = span.end();
        }
        return copy.copy(done, file.length(), Escape.NONE).build();
    }

    static SourceFile hostOf(SourceFile sql) {
        return Objects.requireNonNull(sql.embedding()).host();
    }

    static SourceSpan whole(SourceFile sql) {
        return new SourceSpan(sql, 0, sql.length());
    }

    static SourceFile part(SourceFile sql, int start, int end) {
        return new Embedding.Builder(hostOf(sql))
                .include(new SourceSpan(sql, start, end), true)
                .build();
    }

    /** Replaces each match for which there is a replacement. */
    SourceFile replace(SourceFile sql, Matcher matches, Function<Matcher, @Nullable String> replacement) {
        Embedding.Builder result = new Embedding.Builder(hostOf(sql));
        int done = 0;
        while (matches.find()) {
            String text = replacement.apply(matches);
            if (text != null) {
                spend(text.length());
                // What is put at the end follows the last character, wherever that came from.
                boolean follows = matches.start() == sql.length() && sql.length() > 0;
                SourceSpan place = new SourceSpan(sql, matches.start() - (follows ? 1 : 0), matches.end()).inHost();
                result.include(new SourceSpan(sql, done, matches.start()), true)
                        .generated(text, follows ? place.end() : place.start(), place.end());
                done = matches.end();
            }
        }
        return result.include(new SourceSpan(sql, done, sql.length()), true).build();
    }

    /** Text for a user's regular expression, which may take for ever: each look at a character counts as one added. */
    CharSequence metered(String text) {
        return new CharSequence() {
            @Override
            public char charAt(int index) {
                spend(1);
                return text.charAt(index);
            }

            @Override
            public int length() {
                return text.length();
            }

            @Override
            public CharSequence subSequence(int start, int end) {
                return text.subSequence(start, end);
            }

            @Override
            public String toString() {
                return text;
            }
        };
    }

    void spend(int characters) {
        charactersLeft -= characters;
        if (charactersLeft < 0) {
            throw new ParseException("properties, modifySql and repeated includes exceed "
                    + Prose.limit(Limits.CHANGELOG_ADDED_CHARACTERS, "characters"));
        }
    }
}
