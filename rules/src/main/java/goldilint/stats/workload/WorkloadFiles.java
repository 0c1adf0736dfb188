package goldilint.stats.workload;

import goldilint.source.Dialect;
import goldilint.source.SourceFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/** All the workload files of a project, as they were read. */
public final class WorkloadFiles {

    private final List<WorkloadFile> files;

    private WorkloadFiles(List<WorkloadFile> files) {
        this.files = files;
    }

    /** @throws InputException for a file that is no workload, is ambiguous or is cut short */
    public static WorkloadFiles read(List<SourceFile> files) {
        Map<String, SourceFile> byName = new TreeMap<>();
        files.forEach(file -> byName.put(file.name(), file));
        return new WorkloadFiles(
                byName.values().stream().map(WorkloadFile::read).toList());
    }

    public boolean isEmpty() {
        return files.isEmpty();
    }

    /** The platform that its columns point to. Synapse has a Query Store too, so its own view counts for more. */
    public Optional<Dialect> dialect() {
        return files.stream().map(WorkloadFile::dialect).max(Comparator.comparing(Dialect.SYNAPSE::equals));
    }

    /** The rows that a platform can have written. */
    List<RecordedSql> rows(Dialect dialect, Consumer<String> remarks) {
        List<RecordedSql> rows = new ArrayList<>();
        for (WorkloadFile file : files) {
            if (file.dialect().isTsql() == dialect.isTsql()) {
                rows.addAll(file.rows());
                if (file.unclearTimes()) {
                    remarks.accept(
                            file.name()
                                    + " has a time that is missing or unclear, so its figures are totals and not rates a day. Write the year first, as in 2024-06-30 14:00:00.");
                }
            } else {
                remarks.accept(
                        file.name() + " is a workload of " + file.dialect().title() + ", and the project is read as "
                                + dialect.title() + ", so it was left out.");
            }
        }
        return files.size() > 1 ? withoutOverlaps(countedOnce(rows)) : rows;
    }

    /** Exports of Query Store's last days overlap. Of the earlier, only the share before the later's start counts. */
    private static List<RecordedSql> withoutOverlaps(List<RecordedSql> rows) {
        Map<List<String>, TreeSet<Double>> starts = new HashMap<>();
        for (RecordedSql row : rows) {
            Measurement.Period period = row.measured().period();
            if (period != null && row.measured().name().startsWith(WorkloadView.QUERY)) {
                starts.computeIfAbsent(nameAndText(row), key -> new TreeSet<>()).add(period.from());
            }
        }
        return rows.stream()
                .map(row -> until(row, starts.getOrDefault(nameAndText(row), new TreeSet<>())))
                .toList();
    }

    private static RecordedSql until(RecordedSql row, NavigableSet<Double> starts) {
        Measurement.Period period = row.measured().period();
        Double next = period == null ? null : starts.higher(period.from());
        if (period == null || next == null || next >= period.to()) {
            return row;
        }
        double share = (next - period.from()) / (period.to() - period.from());
        return row.with(
                row.measured().withExecutions(Math.rint(share * row.measured().executions())));
    }

    private static List<String> nameAndText(RecordedSql row) {
        return List.of(row.measured().name(), row.text());
    }

    /** Counters only rise, so of two exports that count one statement from the same moment, the later holds the earlier. */
    private static List<RecordedSql> countedOnce(List<RecordedSql> rows) {
        Map<Object, RecordedSql> latest = new HashMap<>();
        rows.forEach(row -> latest.merge(counterOf(row), row, (one, other) -> end(other) > end(one) ? other : one));
        return rows.stream()
                .filter(row -> Objects.requireNonNull(latest.get(counterOf(row)))
                        .file()
                        .equals(row.file()))
                .toList();
    }

    private static Object counterOf(RecordedSql row) {
        Measurement.Period period = row.measured().period();
        String name = row.measured().name();
        if (name.startsWith(WorkloadView.REQUEST)) {
            return nameAndText(row);
        }
        return period == null || name.isEmpty() ? List.of(row.file(), row.line()) : List.of(name, period.from());
    }

    private static double end(RecordedSql row) {
        Measurement.Period period = row.measured().period();
        return period == null ? 0 : period.to();
    }
}
