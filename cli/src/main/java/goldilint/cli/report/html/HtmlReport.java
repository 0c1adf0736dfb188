package goldilint.cli.report.html;

import com.github.mustachejava.DefaultMustacheFactory;
import goldilint.cli.io.Resources;
import goldilint.cli.report.Report;
import goldilint.source.Digests;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Base64;
import java.util.stream.Collectors;

/** The report to pass around: one page that holds all it needs. */
public final class HtmlReport {
    private static final String RESOURCES = "/goldilint/cli/report/html/";

    private HtmlReport() {}

    /** The policy lets a browser use this style and script, and load or run nothing else. */
    record Assets(String style, String script, String policy, String version) {}

    public static String render(Report report) {
        String style = resource("page.css") + resource("chart.css");
        String script = resource("page.js");
        String policy = "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src "
                + digest(style) + "; script-src " + digest(script);
        StringWriter page = new StringWriter();
        new Templates().compile("page.mustache").execute(page, new Object[] {
            new Assets(style, script, policy, Resources.version()), PageView.of(report), AccuracyView.of(report)
        });
        return page.toString();
    }

    /** Without indentation, which every finding would repeat, and with the line ends that a browser hashes. */
    private static String resource(String name) {
        return Resources.text(RESOURCES + name).lines().map(String::strip).collect(Collectors.joining("\n", "", "\n"));
    }

    private static String digest(String text) {
        return "'sha256-" + Base64.getEncoder().encodeToString(Digests.sha256(text)) + "'";
    }

    private static final class Templates extends DefaultMustacheFactory {
        Templates() {
            super(name -> new StringReader(resource(name)));
        }

        @Override
        public void encode(String value, Writer writer) {
            try {
                writer.write(Html.escape(value));
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }
}
