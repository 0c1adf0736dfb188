package goldilint.algebra;

import goldilint.algebra.Expr.ColumnRef;
import goldilint.catalog.Value;
import goldilint.source.SourceSpan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A predicate, with NOT moved into its operators. */
public sealed interface Filter {
    /** The column that fetches a row by its address, as WHERE CURRENT OF does too. */
    String ROWID = "ROWID";

    /** The condition as written, which may lie in a view's definition. */
    SourceSpan span();

    /** What it evaluates. */
    List<Expr> expressions();

    /** The columns that it reads, those of outer query blocks included. */
    default List<ColumnRef> columns() {
        List<ColumnRef> columns = new ArrayList<>();
        for (Expr expression : expressions()) {
            columns.addAll(expression.columns());
        }
        return columns;
    }

    /**
     * An expression of its block's columns, compared with values that are known before a row is read. BETWEEN is two
     * comparisons with one span.
     *
     * @param operands one, or several for IN and NOT IN, or none for the NULL tests
     * @param term absent for a bare column, and where the text at its span says more, so that no edit may replace it
     */
    record Comparison(
            Expr subject,
            Operator operator,
            List<Operand> operands,
            SourceSpan span,
            @Nullable Term term) implements Filter {
        public Comparison(Expr subject, Operator operator, List<Operand> operands, SourceSpan span) {
            this(subject, operator, operands, span, null);
        }

        /** No function or arithmetic stands around the column. */
        public boolean isBare() {
            return subject instanceof ColumnRef;
        }

        /** The one column that its subject reads; empty if that reads several. */
        public String column() {
            if (subject instanceof ColumnRef column) {
                return column.name();
            }
            List<ColumnRef> columns = subject.columns();
            return columns.stream().allMatch(columns.get(0)::sameAs)
                    ? columns.get(0).name()
                    : "";
        }

        public boolean sameAs(Comparison other) {
            return operator == other.operator
                    && subject.sameAs(other.subject)
                    && operands.size() == other.operands.size()
                    && IntStream.range(0, operands.size())
                            .allMatch(at -> operands.get(at).sameAs(other.operands.get(at)));
        }

        @Override
        public List<Expr> expressions() {
            List<Expr> all = new ArrayList<>(operands.size() + 1);
            all.add(subject);
            for (Operand operand : operands) {
                all.add(operand.expr());
            }
            return all;
        }
    }

    /**
     * One of the conditions that a WHERE or ON clause joins with AND, as it is written.
     *
     * @param comparisons how many it stands for
     */
    record Term(SourceSpan clause, int comparisons) {}

    /** A comparison with columns of its block on both sides: a join, or two columns of one table. */
    record ColumnComparison(
            Expr left,
            Operator operator,
            Expr right,
            SourceSpan span,
            @Nullable Term term) implements Filter {
        public ColumnComparison(Expr left, Operator operator, Expr right, SourceSpan span) {
            this(left, operator, right, span, null);
        }

        public ColumnComparison mirrored() {
            return new ColumnComparison(/* left= */ right, operator.mirrored(), /* right= */ left, span, term);
        }

        @Override
        public List<Expr> expressions() {
            return List.of(left, right);
        }
    }

    /** An OR: one of the alternatives holds, and each is a list of predicates that all hold. */
    record AnyOf(List<List<Filter>> alternatives, SourceSpan span) implements Filter {

        /** What it asks of one row source whichever alternative holds. */
        public Optional<Filter> impliedFor(int source) {
            return implied(each ->
                    each instanceof Comparison && each.columns().stream().allMatch(column -> column.source() == source)
                            ? Optional.of(each)
                            : Optional.empty());
        }

        /** The OR of what a function keeps of its predicates; absent if it keeps nothing of some alternative. */
        public Optional<Filter> implied(Function<Filter, Optional<Filter>> keep) {
            List<List<Filter>> kept = alternatives.stream()
                    .map(all -> all.stream().map(keep).flatMap(Optional::stream).toList())
                    .toList();
            return kept.stream().anyMatch(List::isEmpty) ? Optional.empty() : Optional.of(new AnyOf(kept, span));
        }

        @Override
        public List<Expr> expressions() {
            return alternatives.stream()
                    .flatMap(List::stream)
                    .flatMap(each -> each.expressions().stream())
                    .toList();
        }
    }

    /**
     * A SAMPLE or TABLESAMPLE clause.
     *
     * @param share absent where it is no constant percentage
     * @param byBlocks only the sampled blocks are read; otherwise all are read and rows are dropped
     */
    record Sample(@Nullable Double share, boolean byBlocks, SourceSpan span) implements Filter {
        @Override
        public List<Expr> expressions() {
            return List.of();
        }
    }

    /** Any other condition, or one that an undefined variable stands for. */
    record Opaque(Expr condition) implements Filter {
        @Override
        public SourceSpan span() {
            return condition.span();
        }

        @Override
        public List<Expr> expressions() {
            return List.of(condition);
        }
    }

    enum Operator {
        EQUAL("="),
        NOT_EQUAL("<>"),
        LESS("<"),
        LESS_OR_EQUAL("<="),
        GREATER(">"),
        GREATER_OR_EQUAL(">="),
        IN("IN"),
        NOT_IN("NOT IN"),
        LIKE("LIKE"),
        NOT_LIKE("NOT LIKE"),
        IS_NULL("IS NULL"),
        IS_NOT_NULL("IS NOT NULL");

        private static final Map<String, Operator> BY_SQL =
                Stream.of(values()).collect(Collectors.toMap(Operator::sql, operator -> operator));

        private final String sql;

        Operator(String sql) {
            this.sql = sql;
        }

        public static @Nullable Operator named(String sql) {
            return BY_SQL.get(sql);
        }

        public String sql() {
            return sql;
        }

        public boolean isEquality() {
            return this == EQUAL || this == IN;
        }

        public boolean isLowerBound() {
            return this == GREATER || this == GREATER_OR_EQUAL;
        }

        public boolean isUpperBound() {
            return this == LESS || this == LESS_OR_EQUAL;
        }

        public boolean isBound() {
            return isLowerBound() || isUpperBound();
        }

        /** Whether its sides can be swapped. */
        public boolean mirrors() {
            return this == EQUAL || this == NOT_EQUAL || isBound();
        }

        /** The operator that says the same with its sides swapped. */
        public Operator mirrored() {
            return switch (this) {
                case LESS -> GREATER;
                case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
                case GREATER -> LESS;
                case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
                default -> this;
            };
        }
    }

    /**
     * What a subject is compared with.
     *
     * @param value a constant, read as the column's type if the subject is bare; absent if known only at run time
     * @param daysFromNow set for an operand such as {@code SYSDATE - 7}
     */
    record Operand(
            Expr expr, @Nullable Value value, @Nullable Double daysFromNow) {
        /** Where a constant number or date lies. */
        public @Nullable Double position() {
            return value == null || !value.hasPosition() ? null : value.position();
        }

        public boolean sameAs(Operand other) {
            return value != null ? value.equals(other.value) : expr.sameAs(other.expr);
        }
    }
}
