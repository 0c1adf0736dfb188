package goldilint.algebra;

import goldilint.catalog.ColumnType;
import goldilint.catalog.Value;
import goldilint.source.SourceSpan;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An expression. A bound one is made of the kinds declared here; names, stars and subqueries are the parser's own kinds,
 * which the binder replaces.
 */
public interface Expr {
    SourceSpan span();

    /** A column of the row source with that id. The name is empty where only the source is known. */
    record ColumnRef(int source, String name, ColumnType type, SourceSpan span) implements Expr {}

    /** A constant, or NULL if the value is absent. */
    record Literal(@Nullable Value value, SourceSpan span) implements Expr {}

    /**
     * A value known only at run time.
     *
     * @param name in upper case; absent where no other reference can mean the same value, as with {@code ?}
     * @param undefined it may stand for anything, a column or a clause included
     * @param type as it is declared
     */
    record Variable(@Nullable String name, boolean undefined, ColumnType type, SourceSpan span) implements Expr {
        public Variable(@Nullable String name, boolean undefined, SourceSpan span) {
            this(name, undefined, ColumnType.UNKNOWN, span);
        }

        public Variable(boolean undefined, SourceSpan span) {
            this(null, undefined, span);
        }
    }

    /** A data type or date part, in upper case: {@code VARCHAR(10)}, {@code YEAR}. */
    record Keyword(String text, SourceSpan span) implements Expr {}

    /** A function or operator, named in upper case. A negated predicate is NOT around the plain one. */
    record Call(String name, List<Expr> arguments, SourceSpan span) implements Expr {
        /** Several values in brackets. */
        public static final String LIST = "(,)";

        /** Something whose meaning is not followed; its arguments are what it reads. */
        public static final String OTHER = "(other)";

        /** An aggregate that is known by its WITHIN GROUP or KEEP clause. */
        public static final String AGGREGATE = "(aggregate)";

        /** Around the argument of T-SQL's COUNT(DISTINCT x). */
        public static final String DISTINCT = "DISTINCT";

        /** A window function: the call, a list of its PARTITION BY keys, and the rest of its window. */
        public static final String WINDOW = "(window)";

        /** A conversion that the database applies to its argument, text, to compare that with a number. */
        public static final String IMPLICIT_NUMBER = "IMPLICIT NUMBER";

        /** A conversion that the database applies to its argument, a varchar, to compare that with an nvarchar. */
        public static final String IMPLICIT_UNICODE = "IMPLICIT UNICODE";

        /** The result of a subquery; its arguments are the outer columns that it depends on. */
        public static final String SUBQUERY = "(subquery)";

        /** The pattern of a LIKE, and its escape character. */
        public static final String ESCAPE = "ESCAPE";

        /** The database converts its argument, though the statement does not say so. */
        public boolean isImplicit() {
            return is(IMPLICIT_NUMBER) || is(IMPLICIT_UNICODE);
        }

        public Expr argument(int index) {
            return arguments.get(index);
        }

        public boolean is(String callName, int arity) {
            return is(callName) && arguments.size() == arity;
        }

        /** Its name and the number of its arguments, as in {@code DATEADD/3}. */
        public String signature() {
            return name + "/" + arguments.size();
        }

        /** The type that a CAST or CONVERT names. */
        public @Nullable Keyword targetType() {
            int position = switch (name) {
                case "CAST", "TRY_CAST", "PARSE", "TRY_PARSE" -> 1;
                case "CONVERT", "TRY_CONVERT" -> 0;
                default -> -1;
            };
            return position >= 0 && arguments.size() > 1 && argument(position) instanceof Keyword type ? type : null;
        }

        /** What a CAST or CONVERT converts. */
        public Expr converted() {
            return argument(argument(0) instanceof Keyword ? 1 : 0);
        }
    }

    /** One key of an ORDER BY. */
    record SortKey(Expr value, boolean descending) {}

    default boolean is(String callName) {
        return this instanceof Call call && call.name().equals(callName);
    }

    /** The operands of the given call, such as AND, however they are nested; otherwise this expression alone. */
    default List<Expr> split(String callName) {
        if (!(this instanceof Call call) || !is(callName)) {
            return List.of(this);
        }
        List<Expr> operands = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            operands.addAll(argument.split(callName));
        }
        return operands;
    }

    /** The members of a list in brackets; otherwise this expression alone. */
    default List<Expr> members() {
        return this instanceof Call call && is(Call.LIST) ? call.arguments() : List.of(this);
    }

    /** Its parts of one kind, itself included, in the order written. */
    default <T extends Expr> List<T> all(Class<T> kind) {
        List<T> found = new ArrayList<>();
        collect(this, kind, found);
        return found;
    }

    default List<ColumnRef> columns() {
        return this instanceof ColumnRef column ? List.of(column) : all(ColumnRef.class);
    }

    /** This expression with each of its parts of one kind replaced. */
    default <T extends Expr> Expr replace(Class<T> kind, Function<T, Expr> replacement) {
        if (kind.isInstance(this)) {
            return replacement.apply(kind.cast(this));
        }
        if (!(this instanceof Call call) || call.arguments().isEmpty()) {
            return this;
        }
        List<Expr> arguments = new ArrayList<>(call.arguments().size());
        for (Expr argument : call.arguments()) {
            arguments.add(argument.replace(kind, replacement));
        }
        return new Call(call.name(), arguments, call.span());
    }

    /** Whether the two always have one value, wherever and however each is written. */
    default boolean sameAs(Expr other) {
        if (this instanceof Call call && other instanceof Call that) {
            boolean followed = call.is(Call.LIST) || !call.name().startsWith("(");
            return call.is(that.name())
                    && (followed || call.span().equals(that.span()))
                    && call.arguments().size() == that.arguments().size()
                    && IntStream.range(0, call.arguments().size())
                            .allMatch(at -> call.argument(at).sameAs(that.argument(at)));
        } else if (this instanceof ColumnRef column && other instanceof ColumnRef that) {
            return column.source() == that.source() && column.name().equals(that.name());
        } else if (this instanceof Literal literal && other instanceof Literal that) {
            return Objects.equals(literal.value(), that.value());
        } else if (this instanceof Keyword keyword && other instanceof Keyword that) {
            return keyword.text().equals(that.text());
        }
        return equals(other)
                || (this instanceof Variable variable
                        && other instanceof Variable that
                        && variable.name() != null
                        && variable.name().equals(that.name()));
    }

    private static <T extends Expr> void collect(Expr expr, Class<T> kind, List<T> found) {
        if (kind.isInstance(expr)) {
            found.add(kind.cast(expr));
        }
        if (expr instanceof Call call) {
            for (Expr argument : call.arguments()) {
                collect(argument, kind, found);
            }
        }
    }
}
