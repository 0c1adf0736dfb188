package goldilint.source;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How users type a choice, and what a mistyped one was meant to be. */
public final class Spelling {
    private static final int MOST_CHOICES_LISTED = 24;

    private Spelling() {}

    public static String of(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT);
    }

    public static List<String> choices(Enum<?>[] all) {
        return Stream.of(all).map(Spelling::of).toList();
    }

    /** A sentence to follow an error: the nearest choice, or else all of them. It starts with a space. */
    public static String advice(String typed, Collection<String> choices) {
        return nearest(typed, choices)
                .map(choice -> " Did you mean '" + choice + "'?")
                .orElse(
                        choices.isEmpty() || choices.size() > MOST_CHOICES_LISTED
                                ? ""
                                : " Choose from: " + String.join(", ", choices) + ".");
    }

    public static Optional<String> nearest(String typed, Collection<String> choices) {
        int allowed = Math.max(2, typed.length() / 3);
        return choices.stream()
                .filter(choice -> distance(typed, choice) <= Math.min(allowed, choice.length() - 1))
                .min(Comparator.comparingInt(choice -> distance(typed, choice)));
    }

    private static int distance(String typed, String choice) {
        String from = typed.toLowerCase(Locale.ROOT);
        String to = choice.toLowerCase(Locale.ROOT);
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[to.length()];
    }
}
