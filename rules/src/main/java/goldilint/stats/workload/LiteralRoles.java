package goldilint.stats.workload;

import goldilint.algebra.DateFunctions;
import goldilint.catalog.TypedDate;
import goldilint.source.Words;
import goldilint.sql.Token;
import goldilint.sql.Tokens;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells the literals that are no row's data, and that a plan turns on: the days that end a range, formats, sizes and row limits. */
final class LiteralRoles {
    /** A time of day other than a day's start or end would tell of one event. */
    private static final Pattern DAY = Pattern.compile(
            "(?i)\\d{1,4}[-/. ](\\d\\d?|[a-z]{3})[-/. ]\\d{1,4}([ T](00?[:.]00([:.]00(\\.0{1,9})?)?|23[:.]59([:.]59(\\.9\\d{0,8})?)?)(Z| ?[-+]\\d\\d:\\d\\d)?)?");

    /** Programs look for one day of birth with a range, too. */
    private static final Pattern BIRTH_OR_DEATH = Pattern.compile(
            "(?i)BIRTH|BRTH|BORN|DEATH|DECEAS|GEBURT|GEBOORTE|NAISS|NACIM|NASC|(?<![a-z])DO[BD](?![a-z])");

    private static final Pattern COMPACT_DATE = Pattern.compile("(19|20)\\d{6}");
    private static final Pattern FORMAT = Pattern.compile(
            "(?i)(?:[SFI]?Y{1,4}|R{2,4}|YEAR|MONTH|MON|MM|DAY|DY|D{1,3}|HH24|HH12|HH|MI|SS|FF\\d?|TZ[HMRD]|[AP]M|I?W{1,2}|Q|J|F[MX]|\"T\"|[-/.,: ])++");
    private static final Pattern NUMBER_FORMAT = Pattern.compile("(?i)(?:FM)?(?:TM9?|[SL$]?[09GD.,]++(?:MI|PR|S)?)");
    private static final Pattern SMALL_NUMBER = Pattern.compile("\\d{1,4}");
    private static final Pattern ROW_COUNT = Pattern.compile("\\d{1,7}");
    private static final Pattern NO_VALUE = Pattern.compile("%?");

    private static final Set<String> WITH_FORMAT =
            Words.of("TO_DATE TO_CHAR TO_TIMESTAMP TO_TIMESTAMP_TZ TRUNC ROUND FORMAT");
    private static final Set<String> WITH_NUMBER_FORMAT = Words.of("TO_CHAR TO_NUMBER FORMAT");
    private static final Set<String> WITH_SIZES = Words.of("""
            CHAR NCHAR VARCHAR NVARCHAR VARCHAR2 NVARCHAR2 BINARY VARBINARY RAW NUMBER NUMERIC DECIMAL FLOAT DATETIME2 TIME
            DATETIMEOFFSET TIMESTAMP SECOND NTILE SAMPLE TABLESAMPLE""");

    /** Their arguments after the first are positions, lengths and the like. */
    private static final Set<String> WITH_POSITIONS =
            Words.of("SUBSTR SUBSTRING LEFT RIGHT ROUND TRUNC ADD_MONTHS EOMONTH DATEADD");

    private static final Set<String> BEFORE_COUNT =
            Words.of("TOP FIRST NEXT OFFSET MAXDOP FAST MAXRECURSION WAIT LIMIT");

    private static final Set<String> ARITHMETIC = Words.of("+ - * /");
    private static final Set<String> RANGE = Words.of("< <= > >= BETWEEN");
    private static final Set<String> COMPARISONS = Words.of("= <> != < <= > >=");
    private static final Set<String> AFTER_CONDITION = Words.of("= <> != IN LIKE AND OR WHEN THEN ELSE END ON");
    private static final Set<String> CLAUSES = Words.of("SELECT FROM WHERE HAVING BY SET VALUES");

    enum Role {
        VALUE,
        /** An item of IN or VALUES that is written like a name. */
        LISTED,
        DATE,
        /** A 0 or 1 in arithmetic, as in {@code id + 0}, which hides an index. */
        OPERAND,
        SYNTAX
    }

    /** One open bracket. */
    private static final class Bracket {
        final String function;
        int argument;
        boolean inOrderBy;
        boolean holdsQuery;

        /** The last comparison, in it or around it, is one of a range. */
        boolean inRange;

        boolean inBetween;

        Bracket(String function, boolean inRange) {
            this.function = function;
            this.inRange = inRange;
        }
    }

    private final List<Token> tokens;
    private final Deque<Bracket> open = new ArrayDeque<>(List.of(new Bracket("", false)));

    private final boolean namesBirthOrDeath;

    /** The expression so far is the clock or a date, with days added or taken. */
    private boolean onDate;

    private LiteralRoles(List<Token> tokens) {
        this.tokens = tokens;
        this.namesBirthOrDeath = tokens.stream()
                .anyMatch(token ->
                        token.isName() && BIRTH_OR_DEATH.matcher(token.text()).find());
    }

    /** One for each token. Only that of a literal means anything. */
    static List<Role> of(List<Token> tokens) {
        return IntStream.range(0, tokens.size())
                .mapToObj(new LiteralRoles(tokens)::next)
                .toList();
    }

    private Role next(int at) {
        Token token = tokens.get(at);
        Bracket inner = open.element();
        if (token.kind() == Token.Kind.STRING || token.kind() == Token.Kind.NUMBER) {
            Role role = endsRangeOfDays(at, inner)
                    ? Role.DATE
                    : isSyntax(at, inner) ? Role.SYNTAX : isPlainOperand(at) ? Role.OPERAND : Role.VALUE;
            onDate = role == Role.DATE || (onDate && role == Role.SYNTAX);
            return role;
        } else if (token.is("(")) {
            open.push(new Bracket(before(at), inner.inRange));
        } else if (token.is(")") && open.size() > 1) {
            open.pop();
        } else if (token.is(",")) {
            inner.argument++;
            onDate &= WITH_FORMAT.contains(inner.function) || WITH_POSITIONS.contains(inner.function);
        } else if (!ARITHMETIC.contains(token.keyword())) {
            onDate = DateFunctions.CLOCKS.contains(token.keyword());
            inner.inOrderBy = CLAUSES.contains(token.keyword()) ? before(at).equals("ORDER") : inner.inOrderBy;
            inner.holdsQuery |= token.is("SELECT");
            followRange(at, inner);
        }
        boolean inList = (inner.function.equals("IN") || inner.function.equals("VALUES")) && !inner.holdsQuery;
        return inList && (before(at).equals("(") || before(at).equals(",")) ? Role.LISTED : Role.VALUE;
    }

    private String before(int at) {
        return Tokens.keyword(tokens, at - 1);
    }

    /** {@code TRUNC(d) = day} is a range too, and its rewrite needs the day. */
    private void followRange(int at, Bracket inner) {
        String word = tokens.get(at).keyword();
        if (word.equals("AND") && inner.inBetween) {
            inner.inBetween = false;
        } else if (RANGE.contains(word) || AFTER_CONDITION.contains(word) || CLAUSES.contains(word)) {
            inner.inRange =
                    RANGE.contains(word) || (word.equals("=") && before(at).equals(")"));
            inner.inBetween = word.equals("BETWEEN");
        }
    }

    /** The width of a range decides a plan. A single date does not, and may be a person's. */
    private boolean endsRangeOfDays(int at, Bracket inner) {
        String text = tokens.get(at).text();
        return inner.inRange
                && !namesBirthOrDeath
                && (COMPACT_DATE.matcher(text).matches() || DAY.matcher(text).matches())
                && TypedDate.parse(text, true)
                        .or(() -> TypedDate.parse(text, false))
                        .isPresent();
    }

    private boolean isSyntax(int at, Bracket inner) {
        String text = tokens.get(at).text();
        String before = before(at);
        String after = Tokens.keyword(tokens, at + 1);
        if (tokens.get(at).kind() == Token.Kind.STRING) {
            return NO_VALUE.matcher(text).matches()
                    || (before.equals("ESCAPE") && text.length() == 1)
                    || (before.equals("INTERVAL") && SMALL_NUMBER.matcher(text).matches())
                    || (inner.argument == 1
                            && WITH_FORMAT.contains(inner.function)
                            && FORMAT.matcher(text).matches())
                    || (inner.argument == 1
                            && WITH_NUMBER_FORMAT.contains(inner.function)
                            && NUMBER_FORMAT.matcher(text).matches());
        } else if (BEFORE_COUNT.contains(before)
                || inner.function.equals("TOP")
                || (COMPARISONS.contains(before) && before(at - 1).equals("ROWNUM"))) {
            return ROW_COUNT.matcher(text).matches();
        }
        return SMALL_NUMBER.matcher(text).matches()
                && (WITH_SIZES.contains(inner.function)
                        || (WITH_POSITIONS.contains(inner.function) && inner.argument > 0)
                        || (inner.function.endsWith("CONVERT") && inner.argument == 2)
                        || (onDate && ARITHMETIC.contains(before))
                        || (inner.inOrderBy && (before.equals("BY") || before.equals(",")))
                        || after.equals("PRECEDING")
                        || after.equals("FOLLOWING")
                        || isTruth(at)
                        || isTruth(at - 2));
    }

    /** A sign is no arithmetic: {@code flag = -1} holds a value. */
    private boolean isPlainOperand(int at) {
        boolean follows = at >= 2
                && ARITHMETIC.contains(before(at))
                && (tokens.get(at - 2).is(")")
                        || (tokens.get(at - 2).isName()
                                && !AFTER_CONDITION.contains(before(at - 1))
                                && !RANGE.contains(before(at - 1))
                                && !CLAUSES.contains(before(at - 1))));
        return tokens.get(at).kind() == Token.Kind.NUMBER
                && tokens.get(at).text().matches("[01]")
                && (follows || ARITHMETIC.contains(Tokens.keyword(tokens, at + 1)));
    }

    /** {@code 1 = 1} and {@code 1 = 0}, with which programs switch conditions on and off. */
    private boolean isTruth(int at) {
        return at >= 0
                && at + 2 < tokens.size()
                && COMPARISONS.contains(Tokens.keyword(tokens, at + 1))
                && isDigit(at)
                && isDigit(at + 2);
    }

    private boolean isDigit(int at) {
        return tokens.get(at).kind() == Token.Kind.NUMBER
                && tokens.get(at).text().matches("[012]");
    }
}
