package goldilint.cli.report;

import goldilint.cli.io.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Lays out text for a terminal: wrapped paragraphs, aligned tables and optional colour. */
public final class TextPage {
    private static final int WIDTH = 100;
    private static final int LISTED = 3;

    private final StringBuilder text = new StringBuilder();
    private final boolean colour;

    public enum Ink {
        PLAIN(""),
        BOLD("1"),
        DIM("2"),
        RED("1;31"),
        GREEN("32"),
        YELLOW("1;33"),
        CYAN("1;36");

        private final String code;

        Ink(String code) {
            this.code = code;
        }
    }

    public TextPage(boolean colour) {
        this.colour = colour;
    }

    public TextPage add(Ink ink, String words) {
        boolean painted = colour && ink != Ink.PLAIN;
        boolean commandLike = atBlankStartOfLine() && words.stripLeading().startsWith("::");
        text.append(painted ? "\u001b[" + ink.code + "m" : "")
                .append(Terminal.printable(commandLike ? words.replaceFirst("::", ": :") : words))
                .append(painted ? "\u001b[0m" : "");
        return this;
    }

    public TextPage line(Ink ink, String words) {
        return add(ink, words.stripTrailing()).endLine();
    }

    public TextPage endLine() {
        text.append('\n');
        return this;
    }

    /** Wraps words at the page's width, under a label that hangs to their left. */
    public TextPage paragraph(String label, String words) {
        add(Ink.BOLD, label);
        StringBuilder line = new StringBuilder();
        for (String word : Terminal.printable(words).split(" ", -1)) {
            if (!line.isEmpty() && label.length() + line.length() + word.length() > WIDTH) {
                line(Ink.PLAIN, line.toString()).add(Ink.PLAIN, " ".repeat(label.length()));
                line.setLength(0);
            }
            line.append(word).append(' ');
        }
        return line(Ink.PLAIN, line.toString());
    }

    /** A paragraph for each item, with the label beside the first. */
    public TextPage list(String label, List<String> items) {
        for (int at = 0; at < items.size(); at++) {
            paragraph(at == 0 ? label : " ".repeat(label.length()), items.get(at));
        }
        return this;
    }

    /** Items in as many columns as fit, read downwards. */
    public TextPage columns(String indent, List<String> items) {
        int width = 3 + items.stream().mapToInt(String::length).max().orElse(0);
        int across = Math.max(1, (WIDTH - indent.length()) / width);
        int rows = (items.size() + across - 1) / across;
        for (int row = 0; row < rows; row++) {
            StringBuilder line = new StringBuilder(indent);
            for (int at = row; at < items.size(); at += rows) {
                line.append(items.get(at))
                        .append(" ".repeat(width - items.get(at).length()));
            }
            line(Ink.PLAIN, line.toString());
        }
        return this;
    }

    /** Aligns cells under a dim heading row: the first column to the left, the rest to the right. */
    public TextPage table(String indent, List<List<String>> rows) {
        int[] widths = widthsOf(rows);
        for (int row = 0; row < rows.size(); row++) {
            StringBuilder line = new StringBuilder(indent);
            for (int column = 0; column < widths.length; column++) {
                String cell = rows.get(row).get(column);
                String padding = " ".repeat(widths[column] - cell.length());
                line.append(column == 0 ? cell + padding : padding + cell).append("   ");
            }
            line(row == 0 ? Ink.DIM : Ink.PLAIN, line.toString());
        }
        return this;
    }

    static int[] widthsOf(List<List<String>> rows) {
        return IntStream.range(0, rows.get(0).size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
    }

    private boolean atBlankStartOfLine() {
        int at = text.length();
        while (at > 0 && text.charAt(at - 1) == ' ') {
            at--;
        }
        return at == 0 || text.charAt(at - 1) == '\n';
    }

    @Override
    public String toString() {
        return text.toString();
    }

    /** The start of a long list, unless all of it is wanted. */
    static List<String> firstFew(List<String> items, boolean verbose) {
        if (verbose || items.size() <= LISTED + 1) {
            return items;
        }
        List<String> first = new ArrayList<>(items.subList(0, LISTED));
        first.add("and " + (items.size() - LISTED) + " more: use --verbose");
        return first;
    }
}
