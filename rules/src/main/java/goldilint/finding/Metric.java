package goldilint.finding;

import goldilint.source.Unit;

/**
 * Something that a model measures.
 *
 * @param key its name in JSON
 * @param label its name for people, in lower case
 */
public record Metric(String key, String label, Unit unit) {
    // Those that several models report, or that a measurement is held against.
    public static final Metric TIME = new Metric("seconds", "time", Unit.SECONDS);
    public static final Metric LOGICAL_READS = new Metric("logical_reads", "logical reads", Unit.COUNT);
    public static final Metric PHYSICAL_READS = new Metric("physical_reads", "physical reads", Unit.COUNT);
    public static final Metric EXECUTIONS = new Metric("executions", "executions", Unit.COUNT);

    public Figure of(double value) {
        return new Figure(this, value);
    }
}
