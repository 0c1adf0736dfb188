package goldilint.stats.plan;

import goldilint.input.MalformedXml;
import goldilint.input.XmlElement;
import goldilint.source.InputException;
import goldilint.source.Limits;
import goldilint.source.SourceFile;
import goldilint.source.SourceSpan;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An element of showplan XML. Only those that are read are kept, each below the nearest other; parameters are not. */
record ShowplanElement(XmlElement xml) {
    private static final Set<String> KEPT = Set.of(
            "StmtSimple",
            "StmtCond",
            "StmtCursor",
            "Operation",
            "QueryPlan",
            "QueryTimeStats",
            "RelOp",
            "RunTimeCountersPerThread",
            "IndexScan",
            "Object",
            "Predicate");

    /**
     * Reads the document between two offsets.
     *
     * @throws InputException if it is not well formed, or too deep
     */
    static ShowplanElement parse(SourceFile file, int start, int end) {
        try {
            return new ShowplanElement(XmlElement.outline(new SourceSpan(file, start, end), KEPT));
        } catch (MalformedXml broken) {
            throw new InputException(
                    broken.unreadable().span(),
                    broken.isTooDeep()
                            ? "the plan is nested deeper than the limit of " + Limits.NESTING + " steps"
                            : "the showplan XML is cut off or not well formed; save it again as a .sqlplan file");
        }
    }

    String name() {
        return xml.name();
    }

    int line() {
        return xml.startTag().endLine();
    }

    List<ShowplanElement> children(String wanted) {
        return xml.children(wanted).stream().map(ShowplanElement::new).toList();
    }

    Stream<ShowplanElement> subtree() {
        return xml.subtree().map(ShowplanElement::new);
    }

    /** Empty if absent. */
    String text(String attribute) {
        return xml.attribute(attribute).orElse("");
    }

    /** SSMS writes true where the server writes 1. */
    boolean is(String attribute) {
        return text(attribute).equals("true") || text(attribute).equals("1");
    }

    @Nullable
    Double number(String attribute) {
        String text = text(attribute).strip();
        if (!text.isEmpty() && !text.matches("\\d{1,40}(\\.\\d{1,40})?([eE](-\\d{1,3}|\\+?0?\\d{1,2}))?")) {
            throw fault(attribute + " is not a number");
        }
        return text.isEmpty() ? null : Double.valueOf(text);
    }

    InputException fault(String problem) {
        return new InputException(xml.startTag().file().line(line()), problem);
    }
}
