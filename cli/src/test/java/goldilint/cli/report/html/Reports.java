package goldilint.cli.report.html;

import goldilint.catalog.ObjectName;
import goldilint.cli.report.Report;
import goldilint.cli.report.StatisticsAdvice;
import goldilint.finding.Chart;
import goldilint.finding.Chart.Axis;
import goldilint.finding.Chart.Point;
import goldilint.finding.Evidence;
import goldilint.finding.ExecutionPlans;
import goldilint.finding.Finding;
import goldilint.finding.Fix;
import goldilint.finding.Input;
import goldilint.finding.Metric;
import goldilint.finding.PlanStep;
import goldilint.finding.Saving;
import goldilint.finding.Sensitivity;
import goldilint.finding.Severity;
import goldilint.lint.reading.Counts;
import goldilint.lint.reading.StatisticsGaps;
import goldilint.source.Dialect;
import goldilint.source.Origin;
import goldilint.source.SourceFile;
import goldilint.source.SourceSpan;
import goldilint.source.Unit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Made-up reports, in which one text stands wherever a user's text can. */
final class Reports {
    private static final Metric TIME = new Metric("seconds", "time", Unit.SECONDS);

    private Reports() {}

    static Report of(String text, List<Finding> findings) {
        Report.ProjectSummary project = new Report.ProjectSummary(
                text,
                Dialect.ORACLE,
                false,
                new Counts(2, 9, 5, 1, 0, 3),
                new StatisticsAdvice(
                        new StatisticsGaps(
                                StatisticsGaps.Given.SOME,
                                List.of(new StatisticsGaps.Unsized(new ObjectName(null, text), 1, false)),
                                Map.of("wide-projection", List.of(new ObjectName(null, text))),
                                Map.of()),
                        Dialect.ORACLE,
                        true,
                        " " + text),
                List.of(text),
                null);
        List<Report.Entry> entries = IntStream.range(0, findings.size())
                .mapToObj(at -> new Report.Entry(findings.get(at), project, () -> "a" + (at + 1), true, null))
                .toList();
        return new Report(entries, List.of(project), 0, 0, List.of(text), null);
    }

    /** Findings on T1, T2 and so on. Every third is about PCTFREE, and those of the second half are notes. */
    static Report numbered(int count, Supplier<List<Chart>> charts) {
        return of(
                "shop",
                IntStream.rangeClosed(1, count)
                        .mapToObj(n -> finding(
                                        n % 3 == 0 ? "pctfree-too-low" : "wide-projection",
                                        "T" + n,
                                        "alter table t" + n + " move;",
                                        charts)
                                .withSeverity(n > count / 2 ? Severity.NOTE : Severity.WARNING))
                        .toList());
    }

    static Finding finding(String rule, String text, String fixSql, Supplier<List<Chart>> charts) {
        String sql = "select '" + text + "'\nfrom \"" + text + "\" -- " + text;
        SourceSpan span = new SourceSpan(new SourceFile(text + ".sql", sql), 0, sql.length());
        Evidence evidence = new Evidence(
                "smart-scan",
                List.of(new Input(text, text, Origin.ASSUMED), new Input("rows", 1000, Origin.SNAPSHOT)),
                List.of(TIME.of(600)),
                List.of(TIME.of(6)),
                List.of(TIME.of(540)),
                List.of(
                        new Evidence.Option(text, List.of(TIME.of(6)), true, text),
                        new Evidence.Option("other", List.of(TIME.of(60)), false, "")),
                Sensitivity.over(TIME, 600, 6, List.of(new Sensitivity.Trial(text, 300, 5))),
                text,
                charts,
                plans(text));
        Fix fix = new Fix(
                Fix.Kind.REWRITE,
                text,
                fixSql,
                text,
                List.of(new Fix.Alternative(text, sql, text), new Fix.Alternative(text, "", "")));
        return new Finding(
                rule,
                Severity.WARNING,
                span,
                new ObjectName(null, text),
                text,
                new Finding.Advice(() -> evidence, () -> fix, new Saving(text, 594)),
                null,
                List.of(new Finding.Related(span, text)));
    }

    /** The third step is the costliest, and the supplied plan has no times. */
    static ExecutionPlans plans(String text) {
        return new ExecutionPlans(
                List.of(
                        new PlanStep(0, "SELECT STATEMENT", null, 1, 10_000, 1_234_567.8, 600),
                        new PlanStep(1, "NESTED LOOPS", null, 1, 10_000, 1_234_567.8, 600),
                        new PlanStep(2, "TABLE ACCESS BY INDEX ROWID", text, 10_000, 10_000, 1_234_000, 590),
                        new PlanStep(3, "INDEX UNIQUE SCAN", "PK", 10_000, 10_000, 30_000, 200),
                        new PlanStep(2, "TABLE ACCESS FULL", "STG", 1, 10_000, 567.8, 0.05)),
                List.of(
                        new PlanStep(0, "SELECT STATEMENT", null, 1, 10_000, 900, 6),
                        new PlanStep(1, "PX COORDINATOR", null, 1, 10_000, 900, 6)),
                List.of(new PlanStep(0, "SELECT STATEMENT", null, Double.NaN, 5, Double.NaN, Double.NaN)),
                List.of(text));
    }

    /** Each kind of chart, with data that is awkward to draw: marks that coincide or sit in corners, zeros, extremes. */
    static List<Chart> awkwardCharts(String text) {
        Axis time = new Axis(text, Unit.SECONDS, true);
        Axis count = new Axis(text, Unit.COUNT, false);
        List<Point> rising = List.of(new Point(1, 0), new Point(1e5, 0.002), new Point(1e13, 4e7));
        Chart.Band band = new Chart.Band(text, 1e12, 1e14);
        List<Chart.Span> days = List.of(new Chart.Span(19_000, 19_003, true), new Chart.Span(19_004, 19_004, false));
        List<Chart.Span> keys = List.of(new Chart.Span(9e17, 9e17 + 4096, true));
        return List.of(
                new Chart.Lines(
                        text,
                        new Axis(text, Unit.COUNT, true),
                        time,
                        Collections.nCopies(7, new Chart.Series(text, rising)),
                        List.of(new Chart.Mark(text, rising.get(2)), new Chart.Mark("advised", rising.get(2))),
                        List.of(band, band)),
                new Chart.Lines(
                        text,
                        count,
                        new Axis(text, Unit.SHARE, false),
                        List.of(new Chart.Series(text, List.of(new Point(0, 0)))),
                        List.of(new Chart.Mark("now", new Point(0, 0)), new Chart.Mark("advised", new Point(0, 0))),
                        List.of()),
                new Chart.Bars(
                        text,
                        new Axis(text, Unit.BYTES, true),
                        List.of(new Chart.Bar(text, 0, true), new Chart.Bar(text, 3e15, false)),
                        new Chart.Bar(text, 1, false)),
                new Chart.Bars(text, count, List.of(new Chart.Bar(text, 1e9, true)), null),
                new Chart.Spans(text, text, true, days, days, new Chart.Band(text, 19_004, 19_004)),
                new Chart.Spans(text, text, false, keys, List.of(), new Chart.Band(text, 9e17, 9e17)));
    }
}
