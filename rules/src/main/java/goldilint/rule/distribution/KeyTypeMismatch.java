package goldilint.rule.distribution;

import goldilint.catalog.Distribution;
import goldilint.catalog.Table;
import goldilint.engine.DistributedEngine;
import goldilint.engine.Move;
import goldilint.engine.MovementPlan;
import goldilint.estimate.ColumnKind;
import goldilint.finding.Finding;
import goldilint.finding.Fix;
import goldilint.finding.Saving;
import goldilint.finding.Severity;
import goldilint.rule.Workload;
import goldilint.rule.design.DistributionAdvice;
import goldilint.rule.design.DistributionLimits;
import goldilint.rule.design.MovingStatement;
import goldilint.rule.design.WorkloadMovement;
import goldilint.source.MissingInput;
import goldilint.source.Prose;
import goldilint.source.Unit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A join that shuffles a table only because its key has another type than the one that the other table is hashed on.
 *
 * @param shuffles the moves that one type would end, by their statement
 */
record KeyTypeMismatch(Move.KeyColumn key, Map<MovingStatement, List<Move>> shuffles) {
    /** One for each table at most, as things will stand once the advised distributions are in place. */
    static List<Finding> findings(Workload workload, DistributionAdvice advice) {
        Map<Table, Distribution> design = new HashMap<>();
        advice.all().stream()
                .filter(change -> change.severity() == Severity.WARNING)
                .forEach(change -> design.put(change.table(), change.advised()));
        List<Finding> findings = new ArrayList<>();
        for (Table table : workload.catalog().tables()) {
            if (DistributionAdvice.mayChange(table)
                    && !workload.sizes().of(table).isUnknown()
                    && advice.of(table).isEmpty()) {
                on(table, advice.movement(), design).stream()
                        .filter(mismatch -> mismatch.seconds() > workload.valueOf(DistributionLimits.LEAST_SECONDS))
                        .max(Comparator.comparingDouble(KeyTypeMismatch::seconds))
                        .ifPresent(mismatch -> findings.add(mismatch.finding(workload, advice, design)));
            }
        }
        return findings;
    }

    static String describe(Move.KeyColumn key) {
        return typed(key.column()) + " is compared with " + typed(Objects.requireNonNull(key.joinedTo()));
    }

    private static String typed(Move.TableColumn column) {
        return column + " (" + ColumnKind.find(column.table(), column.name()).type() + ")";
    }

    private static Collection<KeyTypeMismatch> on(
            Table table, WorkloadMovement movement, Map<Table, Distribution> design) {
        Predicate<Move.TableColumn> hashed = column -> Distribution.hash(column.name())
                .equals(design.getOrDefault(column.table(), DistributedEngine.current(column.table())));
        Map<Move.KeyColumn, KeyTypeMismatch> byKey = new LinkedHashMap<>();
        for (MovingStatement statement : movement.on(table)) {
            for (Move move : statement.plan(design).moves()) {
                if (move.cause() != Move.Cause.JOIN || move.kind() != Move.Kind.SHUFFLE) {
                    continue;
                }
                move.keys().stream()
                        .filter(key -> key.typesDiffer()
                                && key.column().table().equals(table)
                                && key.joinedTo() != null
                                && hashed.test(key.joinedTo()))
                        .filter(key ->
                                hashed.test(key.column()) || Distribution.ROUND_ROBIN.equals(table.distribution()))
                        .findFirst()
                        .ifPresent(key -> byKey.computeIfAbsent(
                                        key, same -> new KeyTypeMismatch(key, new LinkedHashMap<>()))
                                .shuffles()
                                .computeIfAbsent(statement, none -> new ArrayList<>())
                                .add(move));
            }
        }
        return byKey.values();
    }

    private double seconds() {
        return weighted().mapToDouble(Move::seconds).sum();
    }

    private Stream<Move> weighted() {
        return shuffles.entrySet().stream()
                .flatMap(each -> each.getValue().stream()
                        .map(move -> move.times(each.getKey().weight())));
    }

    private Finding finding(Workload workload, DistributionAdvice advice, Map<Table, Distribution> design) {
        Table table = key.column().table();
        MovingStatement first = shuffles.keySet().iterator().next();
        MovementPlan moved =
                new MovementPlan(weighted().toList(), () -> first.plan(design).steps());
        MissingInput guess = shuffles.keySet().stream().anyMatch(MovingStatement::isView)
                ? MissingInput.VIEW_READERS
                : moved.guess();
        boolean inPlace = !Distribution.ROUND_ROBIN.equals(table.distribution());
        Fix fix = new Fix(
                Fix.Kind.REWRITE,
                "Give " + key.column() + " and " + key.joinedTo() + " the same data type, in their DDL and their loads"
                        + (inPlace
                                ? "."
                                : ", and hash " + table + " on " + key.column().name()
                                        + " if its values spread evenly."),
                "-- No script is written, since only you can tell which type holds all the values.",
                "The type of a hash key cannot be altered, so the table that changes must be copied.",
                List.of());
        return new Finding(
                DistributionLimits.DATA_MOVEMENT,
                inPlace && advice.matters(table) ? Severity.given(guess) : Severity.NOTE,
                table.designedAt(),
                table.name(),
                describe(key) + ". Values of different types hash differently, so joins move "
                        + Unit.BYTES.format(moved.bytesMoved()) + " however the tables are distributed.",
                new Finding.Advice(
                        () -> new MovementEvidence(workload, List.copyOf(first.tables()), moved)
                                .advising(new MovementPlan(List.of(), List::of), DistributedEngine::current, List.of()),
                        () -> fix,
                        new Saving(Prose.time(moved.seconds()) + " of data movement", moved.seconds())),
                guess,
                shuffles.keySet().stream()
                        .map(each -> new Finding.Related(each.span(), "converts " + key.column() + " to join on it"))
                        .toList());
    }
}
