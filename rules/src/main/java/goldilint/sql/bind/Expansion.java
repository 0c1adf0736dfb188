package goldilint.sql.bind;

import goldilint.catalog.View;
import goldilint.source.Limits;
import goldilint.source.ParseException;
import goldilint.source.Prose;
import goldilint.source.SourceSpan;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts the table references of one statement as its views and CTEs are expanded, and stops it at a limit. */
final class Expansion {

    /** What the statements of one project share. */
    record Project(AtomicInteger allowance, Set<SourceSpan> viewsPastLimit) {
        Project(int allowance) {
            this(new AtomicInteger(allowance), ConcurrentHashMap.newKeySet());
        }
    }

    private record OpenView(SourceSpan query, int referencesBefore) {}

    private final Project project;
    private final boolean mayBeLarge;
    private final Deque<OpenView> open = new ArrayDeque<>();
    private int references;

    Expansion(Project project, boolean mayBeLarge) {
        this.project = project;
        this.mayBeLarge = mayBeLarge;
    }

    void enter(View view) {
        if (project.viewsPastLimit().contains(view.query().span())) {
            references += Limits.EXPANDED_TABLES;
            checkLimit();
        }
        open.push(new OpenView(view.query().span(), references));
    }

    void leaveView() {
        open.pop();
    }

    void addReference() {
        references++;
        if (isLarge() && (!mayBeLarge || project.allowance().decrementAndGet() < 0)) {
            throw new ParseException(
                    "with the large statements before it, the project " + past(Limits.LARGE_STATEMENTS_TABLES));
        }
        // Going a little further shows which views pass the limit alone, so that their other users are refused at once.
        if (references > Limits.EXPANDED_TABLES + Limits.SMALL_STATEMENT_TABLES) {
            for (OpenView view : open) {
                if (references - view.referencesBefore() > Limits.EXPANDED_TABLES) {
                    project.viewsPastLimit().add(view.query());
                }
            }
            checkLimit();
        }
    }

    void checkLimit() {
        if (references > Limits.EXPANDED_TABLES) {
            throw new ParseException("with its views and CTEs it " + past(Limits.EXPANDED_TABLES));
        }
    }

    boolean isLarge() {
        return references > Limits.SMALL_STATEMENT_TABLES;
    }

    static String past(int limit) {
        return "expands past " + Prose.limit(limit, "table references");
    }
}
