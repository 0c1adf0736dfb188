package goldilint.algebra;

import goldilint.catalog.ColumnType;
import goldilint.catalog.DateFormats;
import goldilint.catalog.TypedDate;
import goldilint.catalog.Value;
import goldilint.source.Dialect;
import goldilint.source.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out the expressions whose value is known before the statement runs. */
public final class Constants {
    private static final Constants TIMELESS = new Constants(null, false);

    /** The functions whose result is worked out to the second, and turns on no setting of the session. */
    private static final Set<String> EXACT = Words.of("""
            + - * / CAST CONVERT DATE TIMESTAMP DATEFROMPARTS DATEADD DATEDIFF ADD_MONTHS EOMONTH LAST_DAY YEAR MONTH
            DAY INTERVAL""");

    /** A number, or a date with no fraction of a second and no time zone, which reading it would drop. */
    private static final Pattern PLAIN_TEXT = Pattern.compile("[-/.\\d]+([ T]\\d\\d?:\\d\\d(:\\d\\d(\\.0*)?)?)?");

    private final @Nullable Value now;

    /** T-SQL drops the fraction where it divides one integer by another, and its DATE has no time of day. */
    private final boolean tsql;

    private Constants(@Nullable Value now, boolean tsql) {
        this.tsql = tsql;
        this.now = now;
    }

    public static @Nullable Value valueOf(Expr expr) {
        return TIMELESS.value(expr);
    }

    /** The value if the clock shows the given date. */
    static @Nullable Value valueOf(Expr expr, @Nullable Value now, Dialect dialect) {
        return new Constants(now, dialect.isTsql()).value(expr);
    }

    /** The value where it is certain: an estimate can do with less, but a rewrite cannot. */
    public static @Nullable Value exact(Expr expr, Dialect dialect) {
        return isExact(expr) ? valueOf(expr, null, dialect) : null;
    }

    /** The same, as an argument of T-SQL's date functions. */
    public static @Nullable Value exactDate(Expr expr, Dialect dialect) {
        Value value = exact(expr, dialect);
        return value == null ? null : DateFunctions.date(value);
    }

    private static boolean isExact(Expr expr) {
        if (!(expr instanceof Expr.Call call)) {
            Value value = valueOf(expr);
            return expr instanceof Expr.Keyword keyword
                    ? !keyword.text().equals("SMALLDATETIME")
                    : value != null
                            && (value.hasPosition()
                                    || PLAIN_TEXT.matcher(value.text()).matches());
        } else if (call.is("TO_DATE", 2)) {
            Value format = valueOf(call.argument(1));
            return call.argument(0) instanceof Expr.Literal
                    && format != null
                    && DateFunctions.isFullFormat(format.text());
        }
        Double converted = call.targetType() == null ? null : number(call.converted());
        return EXACT.contains(call.name())
                && (converted == null || converted % 1 == 0)
                && call.arguments().stream().allMatch(Constants::isExact);
    }

    public static @Nullable Double number(Expr expr) {
        Value number = asNumber(valueOf(expr));
        return number == null ? null : number.position();
    }

    static @Nullable Value asNumber(@Nullable Value value) {
        return value == null || value.kind() == Value.Kind.NUMBER
                ? value
                : Value.parseNumber(value.text().strip()).orElse(null);
    }

    public static Filter.Operand operand(Expr expr, ColumnType type, Dialect dialect) {
        Value value = valueOf(expr, null, dialect);
        if (value == null) {
            return new Filter.Operand(expr, null, DaysFromNow.of(expr, type, dialect));
        }
        Value date = type.family() == ColumnType.Family.DATE ? TypedDate.of(value) : null;
        return new Filter.Operand(expr, date == null ? value.as(type) : date, null);
    }

    public static boolean isNull(Expr expr) {
        if (expr instanceof Expr.Call call) {
            return call.targetType() != null && isNull(call.converted());
        }
        return expr instanceof Expr.Literal literal && literal.value() == null;
    }

    private @Nullable Value value(Expr expr) {
        if (expr instanceof Expr.Literal literal) {
            return literal.value();
        } else if (expr instanceof Expr.Keyword keyword) {
            return Value.text(keyword.text());
        }
        if (!(expr instanceof Expr.Call call)) {
            return null;
        } else if (call.arguments().isEmpty()) {
            return DateFunctions.CLOCKS.contains(call.name()) ? now : null;
        }
        Expr.Keyword type = call.targetType();
        if (type != null) {
            return cast(call, ColumnType.parse(type.text()));
        }
        return switch (call.name()) {
            case "+", "-", "*", "/" -> arithmetic(call);
            case Expr.Call.ESCAPE -> value(call.argument(0));
            default -> function(call);
        };
    }

    private @Nullable List<Value> arguments(Expr.Call call) {
        List<Value> values = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            Value value = value(argument);
            if (value == null) {
                return null;
            }
            values.add(value);
        }
        return values;
    }

    private @Nullable Value function(Expr.Call call) {
        List<Value> arguments = arguments(call);
        if (arguments == null) {
            return null;
        }
        return switch (call.name()) {
            case "||", "CONCAT" -> concatenation(arguments);
            case "COLLATE" -> arguments.get(0);
            case "TO_NUMBER" -> asNumber(arguments.get(0));
            default -> DateFunctions.apply(call.name(), arguments);
        };
    }

    /** How a date is spelled depends on the session. */
    private static @Nullable Value concatenation(List<Value> parts) {
        return parts.stream().anyMatch(part -> part.kind() == Value.Kind.DATE)
                ? null
                : Value.text(parts.stream().map(Value::text).collect(Collectors.joining()));
    }

    private @Nullable Value cast(Expr.Call call, ColumnType type) {
        Value value = value(call.converted());
        if (value == null) {
            return null;
        }
        Double style = call.arguments().size() == 3 ? number(call.argument(2)) : null;
        String format = style == null ? null : DateFormats.ofStyle(style.intValue());
        boolean isDate = value.kind() == Value.Kind.DATE;
        return switch (type.family()) {
            case DATE -> {
                Value styled = format == null || isDate ? null : DateFormats.read(value.text(), format + " HH24:MI:SS");
                Value date = styled == null ? TypedDate.of(value) : styled;
                yield tsql && type.name().equals("DATE") ? DateFunctions.startOf(date, DateUnit.DAY) : date;
            }
            case NUMBER -> asNumber(value);
            default -> {
                String text = !isDate ? value.text() : format == null ? null : DateFormats.write(value, format);
                int size = type.size() == null || type.size() <= 0 ? Integer.MAX_VALUE : type.size();
                yield text == null ? null : Value.text(text.substring(0, Math.min(size, text.length())));
            }
        };
    }

    private @Nullable Value arithmetic(Expr.Call call) {
        Value result = value(call.argument(0));
        if (result != null && call.arguments().size() == 1) {
            return result.kind() != Value.Kind.NUMBER ? null : call.is("-") ? Value.number(-result.position()) : result;
        }
        boolean truncates = tsql && call.is("/") && isInteger(call.argument(0));
        for (int i = 1; result != null && i < call.arguments().size(); i++) {
            result = apply(call.name(), result, call.argument(i));
            truncates = truncates && isInteger(call.argument(i));
            result = truncates && result != null ? Value.number((double) (long) result.position()) : result;
        }
        return result;
    }

    /** Whether T-SQL gives it an integer type. A literal too large for an INT is a decimal. */
    public static boolean isInteger(Expr expr) {
        if (!(expr instanceof Expr.Call call)) {
            Value value = expr instanceof Expr.Literal literal ? literal.value() : null;
            return value != null
                    && value.kind() == Value.Kind.NUMBER
                    && value.position() <= Integer.MAX_VALUE
                    && value.text().chars().allMatch(Character::isDigit);
        }
        return switch (call.name()) {
            case "+", "-", "*", "/" -> call.arguments().stream().allMatch(Constants::isInteger);
            case "YEAR", "MONTH", "DAY", "DATEPART", "DATEDIFF" -> true;
            case "CAST", "CONVERT" -> ResultType.of(call, Dialect.SQLSERVER).isInteger();
            default -> false;
        };
    }

    private @Nullable Value apply(String operator, Value left, Expr operand) {
        int sign = operator.equals("+") ? 1 : operator.equals("-") ? -1 : 0;
        if (left.kind() == Value.Kind.DATE && sign != 0 && DateFunctions.isInterval(operand)) {
            List<Value> interval = arguments((Expr.Call) operand);
            return interval == null ? null : DateFunctions.plusInterval(left, sign, interval);
        }
        Value right = value(operand);
        if (right == null) {
            return null;
        } else if (left.kind() == Value.Kind.DATE && right.kind() == Value.Kind.NUMBER && sign != 0) {
            return DateFunctions.plus(left, sign * right.position(), DateUnit.DAY);
        } else if (left.kind() == Value.Kind.TEXT && right.kind() == Value.Kind.TEXT && sign == 1) {
            return Value.text(left.text() + right.text());
        } else if (left.kind() != Value.Kind.NUMBER || right.kind() != Value.Kind.NUMBER) {
            return null;
        }
        double result = switch (operator) {
            case "*" -> left.position() * right.position();
            case "/" -> left.position() / right.position();
            default -> left.position() + sign * right.position();
        };
        return Double.isFinite(result) ? Value.number(result) : null;
    }
}
