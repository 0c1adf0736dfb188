package goldilint.cli.report.ci;

import goldilint.cli.report.Annotation;
import goldilint.cli.report.EvidenceText;
import goldilint.cli.report.Report;
import goldilint.cli.report.ReportWords;
import goldilint.finding.Finding;
import goldilint.finding.Severity;
import java.io.StringWriter;
import java.util.List;
import java.util.Objects;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** JUnit XML: a failed test for each warning or error, a skipped one for each note, and a passed one for each project. */
public final class JunitReport {
    private static final int SQL_CHARACTERS = 20_000;

    private final XMLStreamWriter xml;

    private JunitReport(XMLStreamWriter xml) {
        this.xml = xml;
    }

    public static String render(Report report) {
        StringWriter text = new StringWriter();
        try {
            new JunitReport(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text)).write(report);
        } catch (XMLStreamException cannotHappenInMemory) {
            throw new IllegalStateException(cannotHappenInMemory);
        }
        return text + "\n";
    }

    private void write(Report report) throws XMLStreamException {
        long failures = report.entries().stream().filter(JunitReport::isFailure).count();
        xml.writeStartDocument("UTF-8", "1.0");
        for (String element : List.of("testsuites", "testsuite")) {
            open(
                    element,
                    "name",
                    "goldilint",
                    "tests",
                    report.entries().size() + report.projects().size(),
                    "failures",
                    failures,
                    "errors",
                    0,
                    "skipped",
                    report.entries().size() - failures);
        }
        for (Report.ProjectSummary project : report.projects()) {
            open("testcase", "classname", "goldilint", "name", "read " + project.folder());
            open("system-out");
            closeWith(ReportWords.coverage(project));
            xml.writeEndElement();
        }
        for (Report.Entry entry : report.entries()) {
            testCase(entry);
        }
        xml.writeEndDocument();
        xml.close();
    }

    private void testCase(Report.Entry entry) throws XMLStreamException {
        Finding finding = entry.finding();
        // Consumers drop tests whose class and name repeat, and one statement may have several findings.
        String name = EvidenceText.position(finding.span()) + " " + Objects.toString(finding.table(), "");
        open(
                "testcase",
                "classname",
                finding.rule(),
                "name",
                name.strip(),
                "file",
                finding.span().file().name());
        if (isFailure(entry)) {
            open(
                    "failure",
                    "message",
                    finding.message(),
                    "type",
                    finding.severity().id());
        } else {
            open("skipped", "message", finding.message());
        }
        closeWith(Annotation.full(finding, SQL_CHARACTERS));
        xml.writeEndElement();
    }

    private static boolean isFailure(Report.Entry entry) {
        return entry.fails() || entry.finding().severity() != Severity.NOTE;
    }

    private void open(String element, Object... namesAndValues) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
        for (int at = 0; at < namesAndValues.length; at += 2) {
            xml.writeAttribute(namesAndValues[at].toString(), legal(namesAndValues[at + 1].toString()));
        }
    }

    private void closeWith(String text) throws XMLStreamException {
        xml.writeCharacters(legal(text));
        xml.writeEndElement();
    }

    /** XML 1.0 has no way to write most control characters. */
    private static String legal(String text) {
        return text.replaceAll("[^\\t\\n\\r\\x20-\\x{D7FF}\\x{E000}-\\x{FFFD}\\x{10000}-\\x{10FFFF}]", "\ufffd");
    }
}
