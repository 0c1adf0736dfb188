package goldilint.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SQL for an edit: our own words, and stretches of the user's statement that are copied as they stand. */
public record SqlFragment(List<Part> parts) {
    public static final SqlFragment EMPTY = new SqlFragment(List.of());

    /** Either new SQL, or the span to copy. */
    public record Part(String sql, @Nullable SourceSpan copied) {}

    public static SqlFragment of(String sql) {
        return new SqlFragment(List.of(new Part(sql, null)));
    }

    public static SqlFragment copying(SourceSpan span) {
        return new SqlFragment(List.of(new Part("", span)));
    }

    /** A stretch of the statement, with other SQL in place of those spans that lie inside it. */
    public static SqlFragment copying(SourceSpan whole, SortedMap<SourceSpan, SqlFragment> replacements) {
        SqlFragment sql = EMPTY;
        int copied = whole.start();
        for (Map.Entry<SourceSpan, SqlFragment> each : replacements.entrySet()) {
            if (whole.contains(each.getKey())) {
                sql = sql.then(between(whole.file(), copied, each.getKey().start()))
                        .then(each.getValue());
                copied = each.getKey().end();
            }
        }
        return sql.then(between(whole.file(), copied, whole.end()));
    }

    private static SqlFragment between(SourceFile file, int start, int end) {
        return start == end ? EMPTY : copying(new SourceSpan(file, start, end));
    }

    public static SqlFragment join(String separator, List<SqlFragment> fragments) {
        List<Part> parts = new ArrayList<>();
        for (SqlFragment fragment : fragments) {
            parts.add(new Part(parts.isEmpty() ? "" : separator, null));
            parts.addAll(fragment.parts);
        }
        return new SqlFragment(parts);
    }

    public SqlFragment bracketed() {
        return of("(").then(this).then(")");
    }

    public SqlFragment then(String sql) {
        return then(of(sql));
    }

    public SqlFragment then(SqlFragment more) {
        return new SqlFragment(
                Stream.concat(parts.stream(), more.parts.stream()).toList());
    }
}
