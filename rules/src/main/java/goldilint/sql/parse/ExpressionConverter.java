package goldilint.sql.parse;

import goldilint.algebra.Expr;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Column;
import org.jspecify.annotations.Nullable;

/** Turns JSqlParser's tree for an outline into ours, putting each operand back in the place of its number. */
final class ExpressionConverter {
    private final Outline outline;

    /** An expression with the words that it covers. */
    private record Covered(Expr expr, int first, int last) {}

    ExpressionConverter(Outline outline) {
        this.outline = outline;
    }

    Expr convert(Expression expression) {
        return covered(expression).expr();
    }

    @Nullable
    Expr optional(@Nullable Expression expression) {
        return expression == null ? null : convert(expression);
    }

    List<Expr> all(@Nullable Collection<? extends Expression> expressions) {
        List<Expr> all = new ArrayList<>();
        if (expressions != null) {
            for (Expression expression : expressions) {
                all.add(convert(expression));
            }
        }
        return all;
    }

    private Covered covered(Expression expression) {
        if (expression instanceof Column column) {
            int word = outline.wordNamed(column.getColumnName());
            return new Covered(outline.atom(word, Expr.class), word, word);
        } else if (expression instanceof LikeExpression like) {
            Covered pattern = covered(like.getRightExpression());
            return negatedIf(like.isNot(), call("LIKE", covered(like.getLeftExpression()), pattern));
        } else if (expression instanceof BinaryExpression binary) {
            return chain(binary);
        } else if (expression instanceof Between between) {
            Covered low = covered(between.getBetweenExpressionStart());
            Covered high = covered(between.getBetweenExpressionEnd());
            return negatedIf(between.isNot(), call("BETWEEN", covered(between.getLeftExpression()), low, high));
        } else if (expression instanceof InExpression in) {
            return negatedIf(in.isNot(), call("IN", covered(in.getLeftExpression()), covered(in.getRightExpression())));
        } else if (expression instanceof IsNullExpression test) {
            Covered operand = covered(test.getLeftExpression());
            int last = operand.last() + (test.isNot() ? 3 : 2);
            return negatedIf(test.isNot(), call("IS NULL", List.of(operand.expr()), operand.first(), last));
        } else if (expression instanceof NotExpression not) {
            return prefixed(covered(not.getExpression()));
        } else if (expression instanceof SignedExpression signed) {
            return prefixed(covered(signed.getExpression()));
        } else if (expression instanceof ParenthesedExpressionList<?> list && list.size() == 1) {
            Covered inner = covered(list.get(0));
            return new Covered(inner.expr(), inner.first() - 1, inner.last() + 1);
        }
        throw outline.unexpected(outline.size() - 1);
    }

    /** A run of operators, which JSqlParser nests to the left. A long run of one operator, such as ||, becomes one call. */
    private Covered chain(BinaryExpression last) {
        Deque<Expression> rights = new ArrayDeque<>();
        Expression leftmost = last;
        while (leftmost instanceof BinaryExpression binary && !(leftmost instanceof LikeExpression)) {
            rights.push(binary.getRightExpression());
            leftmost = binary.getLeftExpression();
        }
        Covered left = covered(leftmost);
        while (!rights.isEmpty()) {
            String operator = outline.meaning(left.last() + 1);
            List<Expr> operands = new ArrayList<>(List.of(left.expr()));
            Covered right;
            do {
                right = covered(rights.pop());
                operands.add(right.expr());
            } while (!rights.isEmpty() && outline.meaning(right.last() + 1).equals(operator));
            left = call(operator, operands, left.first(), right.last());
        }
        return left;
    }

    private Covered prefixed(Covered operand) {
        int sign = operand.first() - 1;
        return call(outline.meaning(sign), List.of(operand.expr()), sign, operand.last());
    }

    private Covered negatedIf(boolean negated, Covered predicate) {
        return negated ? call("NOT", predicate) : predicate;
    }

    private Covered call(String name, Covered... operands) {
        List<Expr> arguments = new ArrayList<>(operands.length);
        for (Covered operand : operands) {
            arguments.add(operand.expr());
        }
        return call(name, arguments, operands[0].first(), operands[operands.length - 1].last());
    }

    private Covered call(String name, List<Expr> arguments, int first, int last) {
        return new Covered(new Expr.Call(name, arguments, outline.span(first, last)), first, last);
    }
}
