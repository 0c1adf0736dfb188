package goldilint.optimizer;

import goldilint.algebra.JoinGroup;
import goldilint.algebra.Query;
import goldilint.algebra.RowSource;
import goldilint.algebra.TableUse;
import goldilint.catalog.Index;
import goldilint.estimate.Cardinality;
import goldilint.estimate.JoinCardinality;
import goldilint.sim.join.Lookup;
import goldilint.sim.join.Operation;
import goldilint.source.MissingInput;
import goldilint.source.Origin;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One step of a physical plan.
 *
 * @param children for a join, the rows so far and then the row source that is joined to them
 * @param cost the optimizer's, over all starts and with that of its children
 * @param work what the step itself asks of the machine
 * @param guess the missing input on which that work rests
 */
public record PlanNode(
        Kind kind,
        List<PlanNode> children,
        double starts,
        Cardinality output,
        double cost,
        @Nullable Operation work,
        @Nullable MissingInput guess,
        @Nullable Detail detail) {

    public enum Kind {
        TABLE_SCAN,
        INDEX_FAST_FULL_SCAN,
        INDEX_UNIQUE_SCAN,
        INDEX_RANGE_SCAN,
        INDEX_SKIP_SCAN,
        INDEX_FULL_SCAN,
        INDEX_MIN_MAX,
        BITMAP_AND,
        BITMAP_OR,
        /** The visits to a table for the rows that its child has found, or that the statement names by ROWID. */
        ROW_FETCH,
        /** A table that the catalog lacks, a table function, or a table across a database link. */
        UNKNOWN_SOURCE,
        NO_TABLE,
        NESTED_LOOPS,
        HASH_JOIN,
        /** A join with no equality to hash on. Each side is read once. */
        MERGE_JOIN,
        /** A subquery that runs for each row of its first child. */
        REPEATED_SUBQUERY,
        /** A subquery that runs once. */
        SUBQUERY,
        VIEW,
        UNION_ALL,
        MINUS,
        INTERSECTION,
        AGGREGATE,
        GROUP,
        DISTINCT,
        WINDOW,
        SORT,
        LIMIT,
        /** Rows are stored, changed or deleted. */
        WRITE,
        /** The whole statement, which hands its rows to the client or to a cursor loop. */
        STATEMENT
    }

    public sealed interface Detail {}

    /**
     * A read of a table or of one of its indexes.
     *
     * @param partitions those that it reads; servers can divide an index scan only by these
     * @param degree the one at which it was costed
     * @param probes set where the rows so far supply its keys
     */
    public record Access(
            TableUse use, @Nullable Index index, double partitions, int degree, JoinCardinality.@Nullable Probes probes)
            implements Detail {}

    /**
     * A join, or a subquery that stays one.
     *
     * @param group that of the joined row source
     * @param source the joined row source, or the first of its group; absent for a subquery that was not merged
     * @param chosenBy what settled the method: a plan, the query's hints, or else the assumed costing
     * @param headroom how many times its cost a nested loop can grow before a hash join is cheaper
     */
    public record Join(
            RowSource.Role role,
            JoinGroup group,
            @Nullable RowSource source,
            JoinGroup.Clause clause,
            Origin chosenBy,
            double headroom)
            implements Detail {}

    /** The statement whose rows are written, where that is not the plan's own. */
    public record Writer(Query query) implements Detail {}

    /** A view or an unknown source. */
    public record Source(RowSource source) implements Detail {}

    /** A step that works on the rows of its children. */
    static PlanNode over(
            Kind kind,
            List<PlanNode> children,
            Cardinality output,
            double ownCost,
            @Nullable Operation work,
            @Nullable Detail detail) {
        double cost = ownCost;
        MissingInput guess = null;
        for (PlanNode child : children) {
            cost += child.cost;
            guess = guess == null ? child.output.guess() : guess;
        }
        return new PlanNode(
                kind,
                children,
                children.isEmpty() ? 1 : children.get(0).starts,
                output,
                cost,
                work,
                guess == null ? output.guess() : guess,
                detail);
    }

    /** A step that works on the rows of this one. */
    PlanNode then(Kind next, Cardinality rows, double ownCost, @Nullable Operation ownWork) {
        return over(next, List.of(this), rows, ownCost, ownWork, null);
    }

    PlanNode returning(Cardinality rows) {
        return new PlanNode(kind, children, starts, rows, cost, work, guess, detail);
    }

    PlanNode costing(double changed) {
        return new PlanNode(kind, children, starts, output, changed, work, guess, detail);
    }

    /** For a loop around a whole statement, how often that runs; otherwise 0. */
    public double executions() {
        return work instanceof Operation.Executions calls ? calls.count() : 0;
    }

    /** The statement whose rows a WRITE step writes, given that of the plan. */
    public Query writer(Query planned) {
        return detail instanceof Writer writer ? writer.query() : planned;
    }

    public double rows() {
        return output.rows();
    }

    public @Nullable Access access() {
        return detail instanceof Access access ? access : null;
    }

    public @Nullable Join join() {
        return detail instanceof Join join ? join : null;
    }

    public boolean isFullScan() {
        return kind == Kind.TABLE_SCAN || kind == Kind.INDEX_FAST_FULL_SCAN;
    }

    /** It looks for the children of rows that the statement deletes or re-keys. */
    public boolean checksForeignKey() {
        return detail instanceof Access access && access.use().id() <= ForeignKeyChecks.FIRST_ID;
    }

    public boolean isSetOperation() {
        return kind == Kind.UNION_ALL || kind == Kind.MINUS || kind == Kind.INTERSECTION;
    }

    /** Its second child runs for each row of its first. */
    public boolean isLoop() {
        return kind == Kind.NESTED_LOOPS || kind == Kind.REPEATED_SUBQUERY;
    }

    /** It and all the steps below it, each before its children. */
    public List<PlanNode> subtree() {
        List<PlanNode> all = new ArrayList<>();
        Deque<PlanNode> open = new ArrayDeque<>();
        open.push(this);
        while (!open.isEmpty()) {
            PlanNode next = open.pop();
            all.add(next);
            for (int at = next.children.size() - 1; at >= 0; at--) {
                open.push(next.children.get(at));
            }
        }
        return all;
    }

    /** The row source with which a join order starts. */
    public PlanNode driver() {
        PlanNode first = this;
        while (!first.children.isEmpty()
                && (first.detail == null || first.detail instanceof Join || first.detail instanceof Writer)) {
            first = first.children.get(0);
        }
        return first;
    }

    /** The table, view or unknown source that it reads. */
    public @Nullable RowSource source() {
        return detail instanceof Access access ? access.use() : detail instanceof Source named ? named.source() : null;
    }

    /** Whether parallel servers can divide it: a scan, a search of several partitions, or a range that is read ahead. */
    public boolean isDivisible() {
        return detail instanceof Access access
                && access.probes() == null
                && (isFullScan()
                        || access.partitions() > 1
                        || (work instanceof Lookup lookup && lookup.index().readsAhead() && lookup.rowsFound() > 1));
    }

    /** The tables that some steps read, each once. */
    public static List<String> tableNames(List<PlanNode> reads) {
        return reads.stream()
                .map(PlanNode::access)
                .filter(Objects::nonNull)
                .map(read -> read.use().table().name().name())
                .distinct()
                .toList();
    }
}
