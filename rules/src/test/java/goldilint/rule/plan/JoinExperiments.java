package goldilint.rule.plan;

import static goldilint.finding.Figures.figure;

import goldilint.finding.Evidence;
import goldilint.lint.Scenario;
import goldilint.sim.Experiment;
import goldilint.sim.Experiment.Basis;
import goldilint.sim.join.BTree;
import goldilint.sim.join.JoinModel;
import goldilint.sim.join.Lookup;
import goldilint.sim.join.ProbeKeys;
import goldilint.sim.join.Work;
import java.util.ArrayList;
import java.util.List;

/** Published measurements of nested loops and B-trees, beside the model's figures for the same set-ups. */
public final class JoinExperiments {
    private static final String ARTICLE = "Tuning Goldilocks SQL, OraFAQ";
    private static final String POSTGRES = "PostgreSQL 15.20, EXPLAIN (ANALYZE, BUFFERS)";
    private static final String KYTE = "Kyte, Expert Oracle Database Architecture";
    private static final String LOGICAL = "logical reads";
    private static final String PHYSICAL = "physical reads";
    private static final String SECONDS = "seconds";

    private final List<Experiment> all = new ArrayList<>();

    private JoinExperiments() {}

    public static List<Experiment> all() {
        JoinExperiments experiments = new JoinExperiments();
        experiments.etlJoins();
        experiments.postgresLookups();
        experiments.trees();
        return List.copyOf(experiments.all);
    }

    private void etlJoins() {
        String serial = Scenes.ETL_JOIN.formatted("/*+ leading(s) use_nl(r1 r2 t) */");
        Evidence inserts = Scenes.simulated(Scenes.etl(serial, 1_000, 100, 10.6));
        String setUp = "10,000 rows probe two small tables and a large one, 1% match";
        add(setUp, ARTICLE, LOGICAL, 60_182, inserts, 0.02, Basis.FIT);
        add(setUp, ARTICLE, PHYSICAL, 182, inserts, 0.25, Basis.INFERRED);

        Evidence updates = Scenes.simulated(Scenes.etl(serial, 1_000, 9_900, 6.8));
        setUp = "The same, 99% match";
        add(setUp, ARTICLE, LOGICAL, 69_964, updates, 0.02, Basis.FIT);
        add(setUp, ARTICLE, PHYSICAL, 10_097, updates, 0.10, Basis.INFERRED);
        add(setUp, ARTICLE, SECONDS, 70.43, updates, 0.15, Basis.INFERRED);

        Evidence sparse = Scenes.simulated(Scenes.etl(serial));
        setUp = "10,000 rows probe three tables of 10 million";
        add(setUp, ARTICLE, LOGICAL, 89_988, sparse, 0.02, Basis.FIT);
        add(setUp, ARTICLE, PHYSICAL, 44_907, sparse, 0.10, Basis.INFERRED);
        add(setUp, ARTICLE, SECONDS, 483.6, sparse, 0.15, Basis.INFERRED);

        // The storage's concurrency and the start-up time of a server are both taken from this run.
        String parallel = Scenes.ETL_JOIN.formatted("/*+ leading(s) use_nl(r1 r2 t) parallel(s 128) */");
        add("The same at degree 128", ARTICLE, SECONDS, 36.13, Scenes.simulated(Scenes.etl(parallel)), 0.20, Basis.FIT);
    }

    private void postgresLookups() {
        postgres(
                "10,000 probes of 3 million ordered rows",
                14_622,
                lookups(10_000, 45, Scenes.keyed(1, 3_000_000, 9_982), 512));
        postgres(
                "200,000 probes, 32 MB cache", 342_625, lookups(200_000, 885, Scenes.keyed(1, 3_000_000, 193_525), 32));
        postgres(
                "50,000 probes of the last 100,000 keys",
                1_734,
                lookups(50_000, 222, Scenes.keyed(2_900_001, 3_000_000, 39_328), 512));
        postgres(
                "5,000 probes, 10 shuffled rows a key",
                31_289,
                lookups(5_000, 23, Scenes.keyed(1, 300_000, 4_962), 512)
                        .sql("schema.sql", lookupTables(""))
                        .set("tables.t.columns.id.num_distinct=300000")
                        .set("tables.t.columns.id.high_value=300000")
                        .set("tables.t.indexes.t_id.clustering_factor=2999671"));
    }

    private void postgres(String setUp, double reads, Scenario scenario) {
        add(setUp, POSTGRES, PHYSICAL, reads, Scenes.simulated(scenario), 0.05, Basis.PREDICTION);
    }

    private static String lookupTables(String unique) {
        return "create table d (fk number); create table t (id number, pad varchar2(60)); create " + unique
                + " index t_id on t (id);";
    }

    private static Scenario lookups(int probes, int blocks, String keys, int cacheMb) {
        return Scenario.oracle()
                .sql("schema.sql", lookupTables("unique"))
                .sql("job.sql", "select /*+ leading(d) use_nl(t) */ t.pad from d left join t on t.id = d.fk;")
                .snapshot("""
                        system: {buffer_cache_mb: %s}
                        tables:
                          d: {num_rows: %s, blocks: %s, columns: {fk: %s}}
                          t: {num_rows: 3000000, blocks: 37038, columns: {id: %s},
                            indexes: {t_id: {blevel: 2, leaf_blocks: 8197, clustering_factor: 37038}}}
                        """.formatted(cacheMb, probes, blocks, keys, Scenes.keyed(1, 3_000_000, 3_000_000)));
    }

    private void trees() {
        // A 14-byte entry: a 2-byte header, a 5-byte key with its length, and a 7-byte rowid.
        add(
                "Index of 1 million numbers, PCTFREE 0",
                "Richard Foote",
                "entries a leaf",
                500,
                1e6 / BTree.leavesFor(1e6, 5, false, 8192, 0),
                0.03,
                Basis.FIT);
        // The numbers 1 to 100,000 take 3.89 bytes on average, and a length byte.
        add(
                "Primary key on 1 to 100,000",
                "Alibaba Cloud article on clustering factors",
                "leaf blocks",
                208,
                BTree.leavesFor(1e5, 4.89, true, 8192, 10),
                0.03,
                Basis.FIT);
        add(
                "100,000 ordered rows read through an index",
                KYTE,
                LOGICAL,
                1_399,
                wholeIndex(1_190),
                0.03,
                Basis.PREDICTION);
        add("The same rows, shuffled", KYTE, LOGICAL, 100_138, wholeIndex(99_929), 0.03, Basis.PREDICTION);
    }

    private static double wholeIndex(double clusteringFactor) {
        Lookup.Heap table = new Lookup.Heap("table", 1_190, clusteringFactor, 0);
        ProbeKeys once = new ProbeKeys(1, 1, 1, ProbeKeys.Range.ALL, 1, true);
        Lookup lookup = new Lookup(new BTree("index", 1e5, 208, 1, false), once, 1e5, 1e5);
        return JoinModel.atMost(List.of(lookup, lookup.fetching(table, 1)), 1).stream()
                .mapToDouble(Work::logicalReads)
                .sum();
    }

    private void add(
            String setUp,
            String source,
            String quantity,
            double measured,
            Evidence run,
            double tolerance,
            Basis basis) {
        add(setUp, source, quantity, measured, figure(run.current(), quantity.replace(' ', '_')), tolerance, basis);
    }

    private void add(
            String setUp,
            String source,
            String quantity,
            double measured,
            double simulated,
            double tolerance,
            Basis basis) {
        all.add(new Experiment("nested-loop", setUp, source, quantity, measured, simulated, tolerance, basis));
    }
}
