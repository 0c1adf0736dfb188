package goldilint.sql.script;

import goldilint.source.Dialect;
import goldilint.source.Embedding;
import goldilint.source.Prose;
import goldilint.source.SourceMap;
import goldilint.source.SourceSpan;
import goldilint.source.Words;
import goldilint.sql.Code;
import goldilint.sql.ControlFlow;
import goldilint.sql.Session;
import goldilint.sql.Statement;
import goldilint.sql.Statement.Context;
import goldilint.sql.Token;
import goldilint.sql.Tokens;
import goldilint.sql.Verbs;
import goldilint.sql.lex.Lexer;
import goldilint.sql.lex.Lookalikes;
import goldilint.sql.lex.Marks;
import goldilint.sql.lex.Variables;
import goldilint.sql.script.TokenStream.Run;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Text that is being read, a whole file or the dynamic SQL inside one, and the way from its tokens to statements. */
final class Passage {
    /** Dynamic SQL inside dynamic SQL is followed this far. */
    private static final int DEEPEST = 4;

    private static final Set<String> SET_OPERATORS = Words.of("UNION EXCEPT INTERSECT MINUS");
    private static final Set<String> SCHEMA_ELEMENTS = Words.of("CREATE GRANT REVOKE DENY");

    private final ScriptBuilder script;
    private final Variables variables;
    private final Lexer lexer;
    private final TokenStream in;
    private final @Nullable Excerpt excerpt;
    private final Context context;
    private final boolean mayBeFragment;
    private final int depth;
    private boolean afterUnknownText;
    private boolean autocommit;

    /** The variables of the T-SQL batch or routine that is being read. */
    Declarations declared = new Declarations(Set.of());

    /** Those that sp_executesql declares for the string that it is about to run. */
    Declarations passedOn = new Declarations(Set.of());

    private Passage(
            ScriptBuilder script,
            Variables variables,
            @Nullable Excerpt excerpt,
            Context context,
            boolean mayBeFragment,
            int depth) {
        String text = excerpt == null ? script.file().text() : excerpt.text();
        this.script = script;
        this.variables = variables;
        this.lexer = new Lexer(text, script.dialect(), variables);
        lexer.onCall(this::call);
        this.in = new TokenStream(text, lexer);
        this.excerpt = excerpt;
        this.context = context;
        this.mayBeFragment = mayBeFragment;
        this.depth = depth;
    }

    static Passage ofFile(ScriptBuilder script, Variables variables) {
        Context context = Embedding.isCalled(script.file()) ? Context.TOP_LEVEL.inRoutine(-1, true) : Context.TOP_LEVEL;
        return new Passage(script, variables, null, context, false, 0);
    }

    /**
     * Reads a passage inside this one, unless that is too deep to follow.
     *
     * @param mayBeFragment its text may be completed at run time, so what cannot be read is only counted
     */
    void readInner(Excerpt text, Context innerContext, boolean mayBeFragment) {
        if (depth == DEEPEST) {
            skipUnknownCode();
        } else {
            Passage inner =
                    new Passage(script, variables, text, innerContext, mayBeFragment || this.mayBeFragment, depth + 1);
            inner.declared = new Declarations(passedOn);
            inner.read();
        }
    }

    void read() {
        Runnable reader = dialect().isTsql() ? new TsqlReader(this) : new OracleReader(this);
        int around = code().builder.depth();
        while (!Marks.isEndOfText(in.peek())) {
            int start = in.peek().start();
            boolean separator = in.peek().is(";") || Marks.endsBatch(in.peek());
            reader.run();
            if (excerpt == null && !separator && in.lastEnd() > start) {
                script.outline(start, in.lastEnd());
            }
        }
        closeCodeTo(around);
        lexer.directives().forEach((start, end) -> script.directive(span(start, end)));
    }

    TokenStream in() {
        return in;
    }

    ControlFlow flow() {
        return script.flow();
    }

    CodeReader code() {
        return script.code();
    }

    /** Ends the constructs that were opened since the code had that depth, after the latest token. */
    void closeCodeTo(int codeDepth) {
        if (code().builder.depth() > codeDepth) {
            code().builder.closeTo(codeDepth, fileEnd(in.lastEnd()));
        }
    }

    Dialect dialect() {
        return script.dialect();
    }

    Variables variables() {
        return variables;
    }

    /** What surrounds the passage as a whole. */
    Context context() {
        return context;
    }

    SourceMap sourceMap() {
        return excerpt == null ? SourceMap.PLAIN : excerpt.sourceMap();
    }

    int fileStart(int offset) {
        return excerpt == null ? offset : excerpt.fileStart(offset);
    }

    int fileEnd(int offset) {
        return excerpt == null ? offset : excerpt.fileEnd(offset);
    }

    /** Takes a REMARK command, whose text starts at the second offset. */
    void remark(int start, int content, int end) {
        lexer.noteDirectives(start, content, end, end);
    }

    void call(String path, int offset) {
        script.call(fileStart(offset), path, variables);
    }

    /** A new connection starts with the default settings, in its user's schema if that is known. */
    void connect(@Nullable String user) {
        flow().endTransaction();
        script.useSession(AlterSession.withSchema(Session.DEFAULT, user));
    }

    void setAutocommit(boolean on) {
        autocommit = on;
    }

    /** With AUTOCOMMIT, SQL*Plus commits after each DML statement and block. */
    void autocommit() {
        if (autocommit) {
            flow().endTransaction();
        }
    }

    Run takeStatement() {
        return in.take(new StatementEnd(in, dialect(), false));
    }

    /** Hands a statement over, counts it or reports it, as its kind demands. */
    void statement(Run run, Context around, Set<String> names) {
        List<Token> tokens = run.tokens();
        StatementKinds.Relevance relevance =
                tokens.isEmpty() ? StatementKinds.Relevance.NONE : StatementKinds.of(tokens, dialect());
        if (StatementKinds.isLobIndex(tokens)) {
            skip();
        } else if (relevance == StatementKinds.Relevance.UNKNOWN) {
            unknownText(run);
        } else if (isSound(run) && !tokens.isEmpty()) {
            switch (relevance) {
                case QUERY -> query(tokens, around, names);
                case DDL -> add(Statement.Kind.DDL, tokens, around, names);
                default -> irrelevant(tokens, around, names);
            }
            Transactions.followSql(tokens, flow());
        }
    }

    private void query(List<Token> tokens, Context around, Set<String> names) {
        int repeatedBefore = script.repeated();
        add(Statement.Kind.QUERY, tokens, around, names);
        if (script.repeated() > repeatedBefore && in.peek().is(";")) {
            stepOverLookalikes(tokens, Tokens.find(tokens, 0, "VALUES"));
        }
    }

    private void stepOverLookalikes(List<Token> insert, int values) {
        if (values == insert.size() || !insert.get(0).is("INSERT")) {
            return;
        }
        Lookalikes lookalikes = new Lookalikes(
                in.text(),
                insert.get(0).start(),
                insert.get(values).start(),
                in.peek().start());
        for (int end = lookalikes.terminatorOfNext(in.peek().end());
                end >= 0;
                end = lookalikes.terminatorOfNext(end + 1)) {
            script.countRepeated();
            in.seek(end);
        }
    }

    private void irrelevant(List<Token> tokens, Context around, Set<String> names) {
        int explained = tokens.get(0).is("EXPLAIN") ? Tokens.find(tokens, 0, "FOR") + 1 : tokens.size();
        if (Tokens.startsQuery(tokens, explained)) {
            add(Statement.Kind.QUERY, Tokens.from(tokens, explained), around, names);
            return;
        }
        if (AlterSession.matches(tokens)) {
            script.useSession(AlterSession.apply(tokens, script.session()));
        }
        skip();
    }

    /** Reports a run's fault if it has one. */
    boolean isSound(Run run) {
        afterUnknownText = false;
        if (run.fault() != null) {
            unreadable(run.start(), run.end(), run.fault());
        }
        return run.fault() == null;
    }

    void add(Statement.Kind kind, List<Token> tokens, Context around, Set<String> names) {
        if (mayBeFragment && StatementKinds.isFragment(tokens, dialect())) {
            skipUnknownCode();
        } else {
            script.add(
                    kind,
                    excerpt == null ? tokens : tokens.stream().map(this::inFile).toList(),
                    around,
                    dialect().isTsql() ? declared : names,
                    sourceMap());
        }
    }

    /** Hands over the outermost queries that stand in brackets in an expression. */
    void subqueries(List<Token> tokens, Context around, Set<String> names) {
        for (int i = 0; i < tokens.size(); i++) {
            if (tokens.get(i).is("(") && Tokens.startsQuery(tokens, i) && isWholeQuery(tokens, i + 1)) {
                int close = Tokens.closing(tokens, i);
                add(Statement.Kind.QUERY, tokens.subList(i + 1, close), around, names);
                i = close;
            }
        }
    }

    private static boolean isWholeQuery(List<Token> tokens, int first) {
        if (tokens.get(first).is("(")) {
            return SET_OPERATORS.contains(Tokens.keyword(tokens, Tokens.closing(tokens, first) + 1));
        }
        return tokens.get(first).is("SELECT") || tokens.get(first).is("WITH");
    }

    /** Reads a CREATE SCHEMA, whose tables and views belong to that schema. */
    void schema(Context around) {
        Token name = in.peek(in.peek(2).is("AUTHORIZATION") ? 3 : 2);
        Session before = script.session();
        script.useSession(AlterSession.withSchema(before, name.name(dialect())));
        do {
            statement(in.take(new StatementEnd(in, dialect(), true)), around, Set.of());
        } while (isSchemaElementNext());
        script.useSession(before);
    }

    private boolean isSchemaElementNext() {
        return SCHEMA_ELEMENTS.contains(in.peek().keyword())
                && (!in.peek().is("CREATE")
                        || in.peek(1).is("TABLE")
                        || in.peek(1).is("VIEW"));
    }

    /** Reads a variable that stands for whole statements, or for nothing. */
    void placeholderStatement() {
        if (Verbs.isVerb(in.peek(1).keyword(), dialect()) || in.startsLine(in.peek(1))) {
            in.next();
        } else {
            isSound(takeStatement());
        }
        skipUnknownCode();
    }

    void skipUnknownCode() {
        code().builder.add(Code.Control.OTHER);
        flow().unknownCode();
        skip();
    }

    void skip() {
        script.skip();
    }

    void unknownText(Run run) {
        if (afterUnknownText && !mayBeFragment) {
            script.extendUnreadable(fileEnd(run.end()));
            return;
        }
        List<Token> tokens = run.tokens();
        int words = Verbs.isDefinitionVerb(tokens.get(0).keyword()) ? StatementKinds.objectIndex(tokens) + 1 : 1;
        String start = tokens.stream().limit(words).map(Token::text).collect(Collectors.joining(" "));

        unreadable(run.start(), run.end(), "no " + dialect().title() + " statement starts with " + Prose.quoted(start));
        afterUnknownText = run.fault() != null || !in.peek().is(";");
    }

    void unreadable(int start, int end, String cause) {
        if (mayBeFragment) {
            skipUnknownCode();
        } else {
            script.unreadable(span(start, end), cause);
        }
    }

    SourceSpan span(int start, int end) {
        return new SourceSpan(script.file(), fileStart(start), Math.max(fileStart(start), fileEnd(end)));
    }

    private Token inFile(Token token) {
        SourceSpan span = span(token.start(), token.end());
        return new Token(token.kind(), token.text(), token.keyword(), span.start(), span.end());
    }
}
