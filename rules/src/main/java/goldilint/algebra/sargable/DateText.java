package goldilint.algebra.sargable;

import goldilint.algebra.DateUnit;
import goldilint.algebra.Expr;
import goldilint.algebra.Expr.Call;
import goldilint.algebra.ResultType;
import goldilint.catalog.DateFormats;
import goldilint.source.Dialect;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A date written in digits at fixed places.
 *
 * @param layout with a letter for each digit, as in {@code YYYY-MM-DD hh:mm:ss}; {@code ?} is anything that follows
 */
record DateText(Expr date, String layout) {
    /** In the order in which dates sort. */
    private static final List<String> FIELDS = List.of("YYYY", "MM", "DD", "hh", "mm", "ss");

    private static final List<DateUnit> UNITS =
            List.of(DateUnit.YEAR, DateUnit.MONTH, DateUnit.DAY, DateUnit.HOUR, DateUnit.MINUTE, DateUnit.SECOND);

    /** No field comes twice, as MMMM would be the month's name. */
    private static final Pattern DIGITS =
            Pattern.compile("(?!.*(YYYY|MM|DD|hh|mm|ss).*\\1)(YYYY|MM|DD|hh|mm|ss|[-/.: ])+");

    /** The .NET formats whose signs no culture replaces. */
    private static final Pattern DOT_NET = Pattern.compile("(yyyy|MM|dd|[-. ])+");

    static @Nullable DateText of(Expr expr, Dialect dialect) {
        if (!(expr instanceof Call call)) {
            return null;
        } else if (dialect.isTsql() && CallArguments.length(call) > 0) {
            DateText text = of(call.converted(), dialect);
            return (text != null ? text : converted(call, dialect)).first(CallArguments.length(call));
        }
        int kept = CallArguments.prefixLength(call, dialect);
        DateText whole = kept > 0 ? of(call.argument(0), dialect) : null;
        String format = CallArguments.text(call, 1);
        return switch (call.signature()) {
            case "TO_CHAR/2" -> inFormat(call.argument(0), format);
            case "FORMAT/2" -> DOT_NET.matcher(format).matches() ? inFormat(call.argument(0), format) : null;
            case "DATENAME/2" ->
                CallArguments.unit(call, 0) == DateUnit.YEAR ? new DateText(call.argument(1), FIELDS.get(0)) : null;
            default -> whole == null ? null : whole.first(kept);
        };
    }

    /** The date that a conversion reads back from its text, as in {@code CAST(CONVERT(char(8), d, 112) AS date)}. */
    static @Nullable Truncation readBack(Call call, Dialect dialect) {
        boolean converts = dialect.isTsql() && CallArguments.target(call).name().matches("(SMALL)?DATE(TIME2?)?");
        boolean toDate = call.is("TO_DATE", 2);
        DateText text = converts ? of(call.converted(), dialect) : toDate ? of(call.argument(0), dialect) : null;
        if (text == null || text.digits().length() != "YYYYMMDD".length()) {
            return null;
        }
        boolean readAsWritten = toDate
                ? text.layout.equalsIgnoreCase(CallArguments.text(call, 1))
                : call.arguments().size() == 3
                        ? layoutOfStyle(CallArguments.text(call, 2)).startsWith(text.layout)
                        : text.layout.matches("YYYY(-?)MM\\1DD");
        return readAsWritten && text.sorted().digits().equals("YYYYMMDD")
                ? new Truncation(text.date, DateUnit.DAY)
                : null;
    }

    /** Null unless it is digits alone. */
    @Nullable
    DateNumber asNumber() {
        if (!isDigits() || !layout.equals(digits())) {
            return null;
        }
        Map<DateUnit, Double> weights = new EnumMap<>(DateUnit.class);
        for (String field : fields()) {
            int after = layout.length() - layout.indexOf(field) - field.length();
            weights.put(UNITS.get(FIELDS.indexOf(field)), Math.pow(10, after));
        }
        return weights.isEmpty() ? null : new DateNumber(date, weights, 0);
    }

    /** Its fields alone, with the year first. */
    DateText sorted() {
        return new DateText(date, String.join("", fields()));
    }

    boolean sortsAsDates() {
        return digits().equals(sorted().layout);
    }

    /** A string of this layout, as the number that {@link #sorted} would make of it. */
    @Nullable
    Double read(String text) {
        if (!isDigits() || !text.replaceAll("\\d", "0").equals(layout.replaceAll("[A-Za-z]", "0"))) {
            return null;
        }
        StringBuilder number = new StringBuilder("0");
        fields().forEach(field -> number.append(text, layout.indexOf(field), layout.indexOf(field) + field.length()));
        return Double.valueOf(number.toString());
    }

    /** Without a style, only date and datetime2 are written in digits. */
    private static DateText converted(Call call, Dialect dialect) {
        Expr date = call.converted();
        String type = ResultType.of(date, dialect).name();
        String byDefault = type.equals("DATE") || type.equals("DATETIME2") ? "121" : "";
        DateText text = new DateText(
                date, layoutOfStyle(call.arguments().size() == 3 ? CallArguments.text(call, 2) : byDefault));
        return type.equals("DATE") ? text.first("YYYY-MM-DD".length()) : text;
    }

    /** Styles below 20 have no century, and some go on to fractions of a second. */
    private static String layoutOfStyle(String style) {
        String format = style.matches("2\\d|1\\d\\d") ? DateFormats.ofStyle(Integer.parseInt(style)) : null;
        return format == null ? "?" : Set.of("21", "121", "126").contains(style) ? "YYYY-MM-DD?" : layoutOf(format);
    }

    private static @Nullable DateText inFormat(Expr date, String format) {
        DateText text = new DateText(date, layoutOf(format));
        return text.isDigits() ? text : null;
    }

    private static String layoutOf(String oracleFormat) {
        return oracleFormat
                .toUpperCase(Locale.ROOT)
                .replace("HH24", "hh")
                .replace("MI", "mm")
                .replace("SS", "ss");
    }

    private DateText first(int characters) {
        return new DateText(date, layout.substring(0, Math.min(characters, layout.length())));
    }

    private boolean isDigits() {
        return DIGITS.matcher(layout).matches();
    }

    private String digits() {
        return layout.replaceAll("[-/.: ]", "");
    }

    private List<String> fields() {
        return FIELDS.stream().filter(layout::contains).toList();
    }
}
