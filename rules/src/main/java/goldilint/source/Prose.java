package goldilint.source;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Lists, figures and quotations as messages give them. */
public final class Prose {
    private static final int MOST_NAMED = 4;
    private static final int MOST_CHARACTERS_QUOTED = 40;

    private Prose() {}

    /** As in "a, b and c". A long list is cut short. */
    public static String list(List<String> names) {
        if (names.size() > MOST_NAMED) {
            return Prose.firstFew(names, MOST_NAMED - 1);
        }
        int last = names.size() - 1;
        return last < 1
                ? String.join("", names)
                : String.join(", ", names.subList(0, last)) + " and " + names.get(last);
    }

    /** As in "a, b and 3 more". */
    public static String firstFew(Collection<String> names, int most) {
        return firstFew(names, most, name -> name);
    }

    /** Only the items that are shown get worded. */
    public static <T> String firstFew(Collection<T> items, int most, Function<T, String> wording) {
        String shown = items.stream().limit(most).map(wording).collect(Collectors.joining(", "));
        return items.size() > most ? shown + " and " + (items.size() - most) + " more" : shown;
    }

    public static String time(double seconds) {
        return Unit.SECONDS.format(seconds);
    }

    public static String count(double count) {
        return Unit.COUNT.format(Math.floor(count + 0.5));
    }

    /** A count with its noun: "1 file", "1,200 queries". */
    public static String count(long count, String noun) {
        String plural = noun.endsWith("ry")
                ? noun.substring(0, noun.length() - 1) + "ies"
                : noun + (noun.endsWith("x") ? "es" : "s");
        return count((double) count) + " " + (count == 1 ? noun : plural);
    }

    /** A size from which something matters, to two digits: more would be false precision. */
    public static String roughly(double count) {
        return Unit.COUNT.format(
                BigDecimal.valueOf(Math.max(1, count)).round(new MathContext(2)).doubleValue());
    }

    /** A ratio, to two digits: "40,000 times". */
    public static String times(double ratio) {
        return roughly(ratio) + " times";
    }

    /** As in "the limit of 4,096 columns". */
    public static String limit(int most, String unit) {
        return String.format(Locale.ROOT, "the limit of %,d %s", most, unit);
    }

    /** The start of a user's text, in quotes and on one line. It is masked first, as a cut could disguise a secret. */
    public static String quoted(String text) {
        String line = Secrets.mask(text).lines().findFirst().orElse("");
        return "'"
                + (line.length() > MOST_CHARACTERS_QUOTED ? line.substring(0, MOST_CHARACTERS_QUOTED) + "..." : line)
                + "'";
    }
}
