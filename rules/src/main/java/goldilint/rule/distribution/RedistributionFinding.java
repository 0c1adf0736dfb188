package goldilint.rule.distribution;

import goldilint.catalog.Distribution;
import goldilint.catalog.Table;
import goldilint.engine.DistributedEngine;
import goldilint.engine.Move;
import goldilint.engine.MovementPlan;
import goldilint.finding.Evidence;
import goldilint.finding.Finding;
import goldilint.finding.Saving;
import goldilint.rule.Workload;
import goldilint.rule.columnstore.TableDesigns;
import goldilint.rule.design.MovingStatement;
import goldilint.rule.design.Redistribution;
import goldilint.rule.design.WorkloadMovement;
import goldilint.source.MissingInput;
import goldilint.source.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The finding that advises a new distribution, with the figures of the statements on its table. */
record RedistributionFinding(Workload workload, Redistribution change, List<MovingStatement> statements) {
    static RedistributionFinding of(Workload workload, WorkloadMovement movement, Redistribution change) {
        boolean withViews = change.guess() == MissingInput.VIEW_READERS;
        RedistributionFinding together = new RedistributionFinding(
                workload,
                change,
                movement.on(change.table()).stream()
                        .filter(each -> withViews || !each.isView())
                        .toList());
        // The other tables' changes may cost these statements something, and pay elsewhere.
        RedistributionFinding alone = new RedistributionFinding(workload, change.alone(), together.statements());
        return alone.advised().seconds() <= together.advised().seconds() ? alone : together;
    }

    Finding finding(String rule, String message, Saving saving) {
        Table table = change.table();
        Distribution exported = table.exported().distribution();
        List<Finding.Related> related = new ArrayList<>(
                statements.stream().filter(this::isAffected).map(this::related).toList());
        Finding.Related.declaration(table).ifPresent(related::add);
        return new Finding(
                rule,
                change.severity(),
                table.designedAt(),
                table.name(),
                message
                        + (exported == null
                                ? ""
                                : " The snapshot shows it as " + exported + ", which differs from the DDL."),
                new Finding.Advice(this::evidence, () -> TableDesigns.fix(workload, change), saving),
                change.guess(),
                related);
    }

    MovementPlan today() {
        return total(Map.of());
    }

    MovementPlan advised() {
        return total(change.design());
    }

    /** The other changes on which the figures rest, as in " here and HASH (trip_id) on dbo.payments". */
    String partners() {
        List<Table> others = statements.stream()
                .flatMap(statement -> statement.tables().stream())
                .filter(other ->
                        !other.equals(change.table()) && change.design().containsKey(other))
                .distinct()
                .toList();
        if (others.size() == 1) {
            return " here and " + change.design().get(others.get(0)) + " on " + others.get(0);
        }
        return others.isEmpty() ? "" : " here and the changes advised for " + others.size() + " other tables";
    }

    private Evidence evidence() {
        Table table = change.table();
        List<Table> tables = Stream.concat(
                        Stream.of(table), mostGaining().stream().flatMap(each -> each.tables().stream()))
                .distinct()
                .toList();
        Map<Table, Distribution> kept = new HashMap<>(change.design());
        kept.remove(table);
        return new MovementEvidence(workload, tables, today())
                .advising(
                        advised(),
                        each -> change.design().getOrDefault(each, DistributedEngine.current(each)),
                        List.of(
                                new Evidence.Option(
                                        change.advised().toString(), MovementEvidence.figures(advised()), true, ""),
                                new Evidence.Option(
                                        DistributedEngine.current(table).toString(),
                                        MovementEvidence.figures(total(kept)),
                                        false,
                                        partners().isEmpty() ? "" : "with the other tables changed")));
    }

    /** The moves of all the statements, each as often as it runs, and the steps of the one that gains most. */
    private MovementPlan total(Map<Table, Distribution> design) {
        return new MovementPlan(
                statements.stream()
                        .flatMap(each -> each.plan(design).moves().stream().map(move -> move.times(each.weight())))
                        .toList(),
                () -> mostGaining().map(each -> each.plan(design).steps()).orElse(List.of()));
    }

    private Optional<MovingStatement> mostGaining() {
        return statements.stream()
                .max(Comparator.comparingDouble(each -> each.weight()
                        * (each.plan(Map.of()).seconds()
                                - each.plan(change.design()).seconds())));
    }

    /** Every scan waits for a skewed table, though it moves nothing. */
    private boolean isAffected(MovingStatement statement) {
        return change.reason() == Redistribution.Reason.SKEW
                || change.reason() == Redistribution.Reason.OVERSIZED_REPLICA
                || statement.plan(Map.of()).bytesMoved()
                                + statement.plan(change.design()).bytesMoved()
                        > 0;
    }

    private Finding.Related related(MovingStatement statement) {
        MovementPlan after = statement.plan(change.design());
        String types = after.moves().stream()
                .flatMap(move -> move.keys().stream())
                .filter(Move.KeyColumn::typesDiffer)
                .findFirst()
                .map(key -> "; " + KeyTypeMismatch.describe(key))
                .orElse("");
        return new Finding.Related(
                statement.span(),
                "moves " + Unit.BYTES.format(statement.plan(Map.of()).bytesMoved()) + " now, "
                        + Unit.BYTES.format(after.bytesMoved()) + " after the fix" + types);
    }
}
