package goldilint.source;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;

/** The kind of a number, and how people read it. */
public enum Unit {
    COUNT,
    SECONDS,
    BYTES,
    /** From 0 to 1. */
    SHARE,
    /** 1 for yes, 0 for no. */
    FLAG;

    private static final List<String> BYTE_UNITS = List.of("bytes", "KB", "MB", "GB", "TB", "PB");

    // A runaway join's estimate can have thirty digits, which say no more than these.
    private static final double MOST_COUNTED = 1e15;
    private static final int MOST_YEARS = 100;

    public String format(double value) {
        return switch (this) {
            case COUNT -> count(value);
            case SECONDS -> duration(value);
            case BYTES -> bytes(value);
            case SHARE -> significant(value * 100, value > 0.995 && value < 1 ? 3 : 2) + "%";
            case FLAG -> value == 0 ? "no" : "yes";
        };
    }

    private static String count(double value) {
        if (value > MOST_COUNTED) {
            return "over " + count(MOST_COUNTED);
        }
        if (value >= 1e12) {
            return significant(value / 1e12, 3) + " trillion";
        }
        if (value >= 1e9) {
            return significant(value / 1e9, 3) + " billion";
        }
        return value >= 1e6 ? significant(value / 1e6, 3) + " million" : significant(value, 3);
    }

    private static String duration(double seconds) {
        if (seconds > MOST_YEARS * 365.0 * 86_400) {
            return "over " + MOST_YEARS + " years";
        }
        if (seconds >= 2 * 86_400) {
            return significant(seconds / 86_400, 2) + " days";
        }
        if (seconds >= 2 * 3600) {
            return significant(seconds / 3600, 2) + " h";
        }
        if (seconds >= 120) {
            return significant(seconds / 60, 2) + " min";
        }
        return seconds >= 0.1 || seconds == 0 ? significant(seconds, 2) + " s" : significant(seconds * 1000, 2) + " ms";
    }

    private static String bytes(double bytes) {
        double scaled = bytes;
        int unit = 0;
        while (scaled >= 1000 && unit < BYTE_UNITS.size() - 1) {
            scaled /= 1000;
            unit++;
        }
        return significant(scaled, unit == 0 ? 1 : 3) + " " + BYTE_UNITS.get(unit);
    }

    /** Keeps every whole digit, and decimals up to the given number of digits in all. */
    private static String significant(double value, int digits) {
        BigDecimal exact = BigDecimal.valueOf(value);
        BigDecimal rounded = Math.abs(value) >= Math.pow(10, digits - 1)
                ? exact.setScale(0, RoundingMode.HALF_UP)
                : exact.round(new MathContext(digits));
        StringBuilder text = new StringBuilder(rounded.stripTrailingZeros().toPlainString());
        int point = text.indexOf(".");
        for (int at = (point < 0 ? text.length() : point) - 3; at > (value < 0 ? 1 : 0); at -= 3) {
            text.insert(at, ',');
        }
        return text.toString();
    }
}
