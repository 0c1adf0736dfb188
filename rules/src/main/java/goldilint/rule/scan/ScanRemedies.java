package goldilint.rule.scan;

import goldilint.catalog.Compression;
import goldilint.catalog.Table;
import goldilint.catalog.TableSegment;
import goldilint.engine.DbtFix;
import goldilint.engine.SqlText;
import goldilint.engine.oracle.Offload;
import goldilint.engine.oracle.OracleRebuild;
import goldilint.engine.oracle.SelfJoin;
import goldilint.estimate.TableSize;
import goldilint.finding.Fix;
import goldilint.rule.TableWrites;
import goldilint.rule.Workload;
import goldilint.sim.scan.SegmentScan;
import goldilint.source.Edit;
import goldilint.source.Prose;
import goldilint.sql.ddl.Build;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The cures for a scan that is too wide to offload: fewer columns, HCC and a self-join. */
final class ScanRemedies {
    private ScanRemedies() {}

    static ScanOption fewerColumns(TableScan scan) {
        int filterOnly = Offload.referencedColumns(scan.read().use()) - scan.columns();
        int most = Math.max(1, Math.min(scan.limit(), scan.limit() + 1 - filterOnly));
        SegmentScan today = scan.asItStands().segments();
        Fix fix = new Fix(
                Fix.Kind.REWRITE,
                "Select at most " + most + " of the " + scan.columns() + " columns of "
                        + scan.table().name() + ".",
                "",
                "None, if " + (scan.columns() - most) + " of them can be left out.",
                List.of());
        SegmentScan narrower = today.narrowed(today.projectedRowBytes() * most / scan.columns());
        return new ScanOption("fewer columns", most, narrower, 1, () -> fix, "only you know which columns are needed");
    }

    static ScanOption hcc(TableScan scan) {
        Table table = scan.table();
        Compression today =
                scan.read().pruning().withoutHcc().get(0).compression().value();
        SegmentScan compressed = scan.asItStands()
                .segments()
                .compressed(TableSize.compressionRatio(Compression.HCC) / TableSize.compressionRatio(today));
        if (!OracleRebuild.canMove(table)) {
            return new ScanOption("HCC", scan.columns(), compressed, 1, null, "HCC cannot hold a LONG column");
        }
        return new ScanOption(
                "HCC",
                scan.columns(),
                compressed,
                1,
                () -> hccFix(table, scan.workload()),
                hccDrawback(table, scan.workload()));
    }

    private static Fix hccFix(Table table, Workload workload) {
        OracleRebuild rebuild = OracleRebuild.toHcc(table, workload.system());
        Fix fix = new Fix(
                Fix.Kind.SCHEMA,
                "Store " + table.name() + " with Hybrid Columnar Compression, which offloads any number of columns.",
                rebuild.move() + rebuild.gatherStatistics(),
                rebuild.cost() + " Later loads must be direct-path or array inserts to be compressed; an update locks "
                        + "a whole compression unit, and a lookup by index costs more CPU.",
                List.of());
        return DbtFix.ofStorage(table, OracleRebuild.HCC, rebuild.hccInDdl().addTo(fix));
    }

    private static String hccDrawback(Table table, Workload workload) {
        if (TableWrites.isUpdated(workload, table) || !table.stats().growth().isEmpty()) {
            return "the table is updated, and updated rows lose their HCC compression";
        }
        List<TableSegment> all = TableSegment.allOf(table);
        boolean keptHot = all.stream().anyMatch(TableSegment::isHcc)
                && !all.get(all.size() - 1).isHcc();
        return keptHot ? "the newest partition is kept without HCC, probably because its rows still change" : "";
    }

    /** The first instance is the one that is costed. The table's other instances are rewritten where that pays. */
    static ScanOption selfJoin(List<TableScan> instances) {
        TableScan scan = instances.get(0);
        SelfJoin join = joinFor(scan);
        Optional<String> obstacle = definedView(scan).or(join::obstacle);
        if (obstacle.isPresent()) {
            return option(join, null, obstacle.get());
        }
        return option(join, () -> selfJoinFix(join, instances), "");
    }

    private static Fix selfJoinFix(SelfJoin join, List<TableScan> instances) {
        TableScan scan = instances.get(0);
        List<Edit> edits = new ArrayList<>(List.of(join.edit().orElseThrow()));
        for (TableScan other : instances.subList(1, instances.size())) {
            SelfJoin its = joinFor(other);
            if (its.obstacle().isEmpty()
                    && ScanComparison.of(other, option(its, null, "")).saved().seconds() > 0) {
                edits.add(its.edit().orElseThrow());
            }
        }
        String sql = scan.statement().edited(edits);
        String room = scan.statement().context().dynamic()
                ? " A variable that holds the statement needs room for " + Prose.count(sql.length()) + " characters."
                : "";
        return new Fix(
                Fix.Kind.REWRITE,
                "Read " + scan.table().name() + " in " + join.scans() + " offloaded scans, joined on ROWID.",
                sql,
                "The storage cells scan the table " + (join.scans() == 2 ? "twice" : join.scans() + " times")
                        + ", and the column lists must be updated when the table changes." + room,
                List.of(),
                edits,
                room.isEmpty() ? Fix.Safety.SAFE : Fix.Safety.BY_HAND);
    }

    /** With a join in it, a view may no longer take DML, nor a materialized view a fast refresh. */
    private static Optional<String> definedView(TableScan scan) {
        Workload workload = scan.workload();
        Build build = workload.buildAround(scan.query());
        if (build != null
                && workload.catalog()
                                .find(build.table(), build.statement().session().currentSchema())
                                .orElse(null)
                        instanceof Table made
                && made.is(Table.Trait.MATERIALIZED_VIEW)) {
            return Optional.of("a materialized view with a join may lose fast refresh");
        }
        return workload.guessAbout(scan.query()) == null
                ? Optional.empty()
                : Optional.of("the table is read through a view");
    }

    private static SelfJoin joinFor(TableScan scan) {
        return new SelfJoin(
                scan.query(), scan.read(), scan.limit(), scan.degree().value());
    }

    private static ScanOption option(SelfJoin join, @Nullable Supplier<Fix> fix, String drawback) {
        return new ScanOption("self-join", join.widestSide(), join.segments(), join.scans(), fix, drawback);
    }

    /** The advised fix, with the others as alternatives. Where only the user can write it, a comment says why. */
    static Fix fix(TableScan scan, ScanOption advised, List<ScanOption> others) {
        Fix fix = Objects.requireNonNull(advised.fix()).get();
        String whyNot = others.stream()
                .map(other -> "\nNo " + other.name() + ": " + other.drawback() + ".")
                .collect(Collectors.joining());
        return new Fix(
                fix.kind(),
                fix.action(),
                fix.sql().isEmpty() ? SqlText.comment(fix.action() + whyNot) : fix.sql(),
                fix.cost(),
                others.stream()
                        .flatMap(other -> other.asAlternative(scan).stream())
                        .toList(),
                fix.edits(),
                fix.safety());
    }
}
