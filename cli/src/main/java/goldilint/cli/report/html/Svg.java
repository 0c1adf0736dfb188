package goldilint.cli.report.html;

import goldilint.finding.Chart;
import goldilint.source.Spelling;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A picture being drawn. Its look comes from classes in the style sheet, so it follows the theme. */
final class Svg {
    /** Narrow enough that the text can be read when the picture fills a phone. */
    static final double WIDTH = 400;

    static final double LINE_HEIGHT = 16;

    /** As in the style sheet. */
    private static final double FONT_SIZE = 12;

    private static final double BOLD = 1.12;

    private final StringBuilder shapes = new StringBuilder();

    /** Kept apart so that no shape is drawn over a word. */
    private final StringBuilder words = new StringBuilder();

    enum Anchor {
        START,
        MIDDLE,
        END
    }

    record Box(double left, double top, double width, double height) {
        double right() {
            return left + width;
        }

        double bottom() {
            return top + height;
        }

        boolean overlaps(Box other) {
            return left < other.right() && other.left < right() && top < other.bottom() && other.top < bottom();
        }
    }

    /** The reader's font is not known, so this errs on the wide side. */
    static double widthOf(String text) {
        return FONT_SIZE * text.codePoints().mapToDouble(Svg::ems).sum();
    }

    static double boldWidthOf(String text) {
        return BOLD * widthOf(text);
    }

    private static double ems(int character) {
        if (character > '~' || "MWmw%@".indexOf(character) >= 0) {
            return 1;
        }
        if (" ,.:;'()fijlrtI".indexOf(character) >= 0) {
            return 0.38;
        }
        return Character.isLowerCase(character) || Character.isDigit(character) ? 0.64 : 0.76;
    }

    /** The text, cut short if it would be wider than this in bold. */
    static String fit(String text, double width) {
        if (boldWidthOf(text) <= width) {
            return text;
        }
        int end = 0;
        double used = boldWidthOf("…");
        for (int character : text.codePoints().toArray()) {
            used += BOLD * FONT_SIZE * ems(character);
            if (used > width) {
                break;
            }
            end += Character.charCount(character);
        }
        return text.substring(0, end) + "…";
    }

    /** The text in lines of at most this width, broken between words. */
    static List<String> wrap(String text, double width) {
        List<String> lines = new ArrayList<>();
        for (String word : text.split(" ", -1)) {
            int last = lines.size() - 1;
            if (last >= 0 && boldWidthOf(lines.get(last) + " " + word) <= width) {
                lines.set(last, lines.get(last) + " " + word);
            } else {
                lines.add(fit(word, width));
            }
        }
        return lines;
    }

    /** Text whose line is centred on {@code y}. */
    void text(String style, double x, double y, Anchor anchor, String text) {
        words.append("<text class=\"" + style + "\" x=\"" + number(x) + "\" y=\"" + number(y + FONT_SIZE / 3) + "\""
                + (anchor == Anchor.START ? "" : " text-anchor=\"" + Spelling.of(anchor) + "\"")
                + ">" + Html.escape(text) + "</text>");
    }

    void line(String style, double fromX, double fromY, double toX, double toY) {
        path(style, "M" + pair(fromX, fromY) + "L" + pair(toX, toY));
    }

    void polyline(String style, List<Chart.Point> points) {
        path(style, points.stream().map(point -> pair(point.x(), point.y())).collect(Collectors.joining("L", "M", "")));
    }

    void boxes(String style, List<Box> boxes) {
        path(
                style,
                boxes.stream()
                        .map(box -> "M" + pair(box.left(), box.top()) + "h" + number(box.width()) + "v"
                                + number(box.height()) + "H" + number(box.left()) + "z")
                        .collect(Collectors.joining()));
    }

    void box(String style, Box box) {
        boxes(style, List.of(box));
    }

    void circle(String style, Chart.Point centre, double radius) {
        shapes.append("<circle class=\"" + style + "\" cx=\"" + number(centre.x()) + "\" cy=\"" + number(centre.y())
                + "\" r=\"" + number(radius) + "\"/>");
    }

    void diamond(String style, Chart.Point centre, double radius) {
        double x = centre.x();
        double y = centre.y();
        path(
                style,
                "M" + pair(x - radius, y) + "L" + pair(x, y - radius) + "L" + pair(x + radius, y) + "L"
                        + pair(x, y + radius) + "z");
    }

    /** The markup, named by a description for those who cannot see it. */
    String finish(double height, String description) {
        return "<svg class=\"chart\" viewBox=\"0 0 " + pair(WIDTH, height) + "\" role=\"img\" aria-label=\""
                + Html.escape(description) + "\">" + shapes + words + "</svg>";
    }

    private void path(String style, String data) {
        shapes.append("<path class=\"" + style + "\" d=\"" + data + "\"/>");
    }

    private static String pair(double x, double y) {
        return number(x) + " " + number(y);
    }

    private static String number(double value) {
        return BigDecimal.valueOf(Math.round(value * 10), 1)
                .stripTrailingZeros()
                .toPlainString();
    }
}
