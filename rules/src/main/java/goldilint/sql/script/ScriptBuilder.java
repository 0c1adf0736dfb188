package goldilint.sql.script;

import goldilint.source.Dialect;
import goldilint.source.Limits;
import goldilint.source.Prose;
import goldilint.source.SourceFile;
import goldilint.source.SourceMap;
import goldilint.source.SourceSpan;
import goldilint.source.Unreadable;
import goldilint.sql.Code;
import goldilint.sql.ControlFlow;
import goldilint.sql.Script;
import goldilint.sql.Session;
import goldilint.sql.Statement;
import goldilint.sql.Token;
import goldilint.sql.lex.Variables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers what the readers find in one file. */
final class ScriptBuilder {
    private final SourceFile file;
    private final Dialect dialect;
    private final List<Statement> statements = new ArrayList<>();
    private final List<Unreadable> unreadable = new ArrayList<>();
    private final List<SourceSpan> directives = new ArrayList<>();
    private final SeedRows seedRows;
    private final QueryBudget budget;
    private final IntStream.Builder outlineBounds = IntStream.builder();
    private final Runner runner;
    private final List<Script.Call> calls = new ArrayList<>();
    private final ControlFlow flow = new ControlFlow();
    private final Set<String> refusals = new HashSet<>();
    private final Map<String, Token> vocabulary = new HashMap<>();
    private final CodeReader code;
    private Session session;
    private int repeated;

    private int skipped;

    private boolean listsNoMore;

    /** Runs the script that another one calls, and returns its file if that is in the project. */
    interface Runner {
        @Nullable
        SourceFile run(ScriptBuilder caller, String path, Variables variables);
    }

    ScriptBuilder(SourceFile file, Dialect dialect, Session session, QueryBudget budget, Runner runner) {
        this.budget = budget;
        this.session = session;
        this.runner = runner;
        this.file = file;
        this.dialect = dialect;
        this.code = new CodeReader(file);
        this.seedRows = new SeedRows(dialect);
    }

    SourceFile file() {
        return file;
    }

    Dialect dialect() {
        return dialect;
    }

    ControlFlow flow() {
        return flow;
    }

    CodeReader code() {
        return code;
    }

    Session session() {
        return session;
    }

    void useSession(Session changed) {
        session = changed;
    }

    void call(int offset, String path, Variables variables) {
        flow.unknownCode();
        SourceFile called = runner.run(this, path, variables);
        if (called != null) {
            calls.add(new Script.Call(offset, called));
        }
    }

    void add(
            Statement.Kind kind,
            List<Token> tokens,
            Statement.Context context,
            Set<String> variables,
            SourceMap sourceMap) {
        List<Token> kept = seedRows.withoutKnownRows(tokens, session, context, variables);
        if (kept.isEmpty()) {
            countRepeated();
            return;
        }
        int start = tokens.get(0).start();
        SourceSpan span = new SourceSpan(
                file,
                start,
                Math.max(tokens.get(0).end(), tokens.get(tokens.size() - 1).end()));
        boolean packs = kind == Statement.Kind.DDL && file.isLarge();
        Statement statement = new Statement(
                kind,
                packs ? new PackedTokens(kept, vocabulary) : List.copyOf(kept),
                span,
                session,
                context,
                variables,
                sourceMap);
        if (kind == Statement.Kind.DDL) {
            budget.forgetShapes();
        }
        switch (kind == Statement.Kind.QUERY ? budget.on(statement) : QueryBudget.Verdict.KEEP) {
            case KEEP -> keep(statement);
            case REPEATED -> countRepeated();
            case PAST_THE_LIMIT ->
                refuseQueries(
                        span,
                        "the file's queries exceed " + Prose.limit(Limits.FILE_QUERY_TOKENS, "tokens in one file"));
            case PAST_THE_PROJECTS_LIMIT ->
                refuseQueries(
                        span,
                        "the file's queries that differ only in their values exceed its share of "
                                + Prose.limit(Limits.LOOKALIKE_PROJECT_TOKENS, "tokens in one project"));
        }
    }

    private void keep(Statement statement) {
        if (deepestCase(statement.tokens()) > Limits.NESTING) {
            unreadable(statement.span(), "its CASE expressions exceed the nesting limit of " + Limits.NESTING);
            return;
        }
        statements.add(statement);
        if (statement.kind() == Statement.Kind.QUERY) {
            code.sql(statement);
        } else {
            code.builder.add(Code.Control.OTHER);
        }
        if (statement.kind() == Statement.Kind.QUERY && !dialect.isTsql()) {
            if (statement.isBuiltAtRunTime()) {
                flow.unknownCode();
            }
            flow.statement(statement.span());
        }
    }

    private void refuseQueries(SourceSpan span, String cause) {
        code.builder.add(Code.Control.OTHER);
        flow.unknownCode();
        if (refusals.add(cause)) {
            unreadable.add(new Unreadable(span, "from here on, " + cause));
        }
    }

    private static int deepestCase(List<Token> tokens) {
        int depth = 0;
        int deepest = 0;
        for (Token token : tokens) {
            depth = Math.max(0, depth + (token.is("CASE") ? 1 : token.is("END") ? -1 : 0));
            deepest = Math.max(deepest, depth);
        }
        return deepest;
    }

    void countRepeated() {
        code.builder.add(Code.Control.OTHER);
        flow.unknownCode();
        repeated++;
    }

    int repeated() {
        return repeated;
    }

    void skip() {
        skipped++;
    }

    void unreadable(SourceSpan span, String cause) {
        code.builder.add(Code.Control.OTHER);
        flow.unknownCode();
        if (unreadable.size() < Limits.UNREADABLE_PER_FILE) {
            unreadable.add(new Unreadable(span, cause));
        } else if (!listsNoMore) {
            listsNoMore = true;
            unreadable.add(new Unreadable(
                    span,
                    cause + "; the file exceeds " + Prose.limit(Limits.UNREADABLE_PER_FILE, "unreadable statements")
                            + ", so no more are listed"));
        }
    }

    /** Stretches the latest unreadable place, so that pages of text that is not SQL are one entry. */
    void extendUnreadable(int end) {
        Unreadable last = unreadable.remove(unreadable.size() - 1);
        SourceSpan longer = new SourceSpan(
                file, last.span().start(), Math.max(end, last.span().end()));
        unreadable.add(new Unreadable(longer, last.cause()));
    }

    void directive(SourceSpan comment) {
        directives.add(comment);
    }

    void outline(int start, int end) {
        outlineBounds.add(start).add(end);
    }

    Script build() {
        Collections.sort(directives);
        List<SourceSpan> outline = new ArrayList<>();
        int[] bounds = directives.isEmpty() ? new int[0] : outlineBounds.build().toArray();
        for (int i = 0; i < bounds.length; i += 2) {
            outline.add(new SourceSpan(file, bounds[i], bounds[i + 1]));
        }
        return new Script(
                file,
                List.copyOf(statements),
                List.copyOf(unreadable),
                List.copyOf(calls),
                List.copyOf(directives),
                outline,
                repeated,
                budget.thinned(),
                skipped,
                flow,
                code.builder.build());
    }
}
