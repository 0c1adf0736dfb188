package goldilint.sql.ddl;

import goldilint.catalog.ObjectName;
import goldilint.source.Dialect;
import goldilint.source.Words;
import goldilint.sql.Statement;
import goldilint.sql.Token;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/** Finds the names in FROM lists with no parser, for uses in which a name too many does no harm. */
public final class FromLists {
    private static final Set<String> LIST_STARTS = Words.of("FROM JOIN WITH");
    private static final Set<String> AFTER_FROM_LIST =
            Set.of("SELECT", "WHERE", "GROUP", "ORDER", "HAVING", "CONNECT", "WINDOW", "OPTION");

    private FromLists() {}

    public static List<ObjectName> namesIn(Statement statement, Dialect dialect) {
        List<ObjectName> sources = new ArrayList<>();
        BitSet inFromList = new BitSet();
        int depth = 0;
        Cursor in = new Cursor(statement, dialect);
        // Most DDL holds no query, and is long.
        while (!in.atEnd() && !in.atAny(LIST_STARTS)) {
            depth = Math.max(0, depth + in.next().bracketStep());
        }
        while (!in.atEnd()) {
            Token token = in.next();
            boolean startsList = token.is("FROM") || token.is("JOIN") || (token.is("WITH") && in.accept("TABLE"));
            if (token.is("(")) {
                inFromList.set(depth + 1, inFromList.get(depth));
                depth++;
            } else if (token.is(")")) {
                depth = Math.max(0, depth - 1);
            } else if (startsList || AFTER_FROM_LIST.contains(token.keyword())) {
                inFromList.set(depth, startsList);
            }
            boolean startsItem = startsList || token.is(",") || token.is("(");
            if (startsItem && inFromList.get(depth) && in.peek().isName() && !in.queryAt(0)) {
                sources.add(sourceName(in));
            }
        }
        return sources;
    }

    private static ObjectName sourceName(Cursor in) {
        List<String> parts = new ArrayList<>(List.of(in.name()));
        while (in.accept(".")) {
            parts.add(in.peek().isName() ? in.name() : "");
        }
        return ObjectName.of(parts);
    }
}
