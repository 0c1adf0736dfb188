package goldilint.engine.oracle;

import goldilint.algebra.SqlLiteral;
import goldilint.catalog.Column;
import goldilint.catalog.ColumnType;
import goldilint.catalog.Compression;
import goldilint.catalog.DdlSpans;
import goldilint.catalog.Index;
import goldilint.catalog.Partitioning;
import goldilint.catalog.SystemStats;
import goldilint.catalog.Table;
import goldilint.catalog.TableSegment;
import goldilint.catalog.TableStats;
import goldilint.engine.DdlEdits;
import goldilint.engine.Hardware;
import goldilint.engine.SqlText;
import goldilint.estimate.TableSize;
import goldilint.source.Dialect;
import goldilint.source.Unit;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes the SQL that changes and moves some of a table's segments, in the form that the release and edition allow. */
public final class OracleRebuild {

    /** A shorter move gains nothing from parallel servers. */
    private static final double PARALLEL_FROM_SECONDS = 10;

    public static final String HCC = "COMPRESS FOR QUERY HIGH";
    private static final String PARTITIONS =
            "SELECT 'PARTITION \"' || partition_name || '\"' AS target FROM all_tab_partitions";

    /** The built-in types that belong to no family. Any other such type is an object or collection type. */
    private static final Pattern SCALAR =
            Pattern.compile("UNKNOWN|U?ROWID|BOOLEAN|VECTOR|(INTERVAL|TIMESTAMP|CHAR|CHARACTER|NCHAR|NATIONAL)\\b.*");

    private final Table table;
    private final List<TableSegment> chosen;
    private final List<TableSegment> all;
    private final SystemStats system;
    private final TableSize size;
    private final double bytes;
    private final int degree;
    private final boolean compresses;

    public OracleRebuild(Table table, Predicate<TableSegment> choose, SystemStats system) {
        this(table, choose, system, false);
    }

    private OracleRebuild(Table table, Predicate<TableSegment> choose, SystemStats system, boolean compresses) {
        this.compresses = compresses;
        this.table = table;
        this.all = TableSegment.allOf(table);
        this.chosen = all.stream().filter(choose).toList();
        this.system = system;
        this.size = TableSize.of(table, system);
        this.bytes = size.bytes() * TableSegment.shareOf(chosen, all);
        this.degree = degreeFor(bytes, system);
    }

    /** Its {@link #move} also gives HCC to the segments that lack it, and to partitions yet to come. */
    public static OracleRebuild toHcc(Table table, SystemStats system) {
        return new OracleRebuild(table, segment -> !segment.isHcc(), system, true);
    }

    /** Oracle refuses to move a table with a LONG or LONG RAW column. */
    public static boolean canMove(Table table) {
        return table.columns().all().stream().noneMatch(OracleRebuild::isLong);
    }

    private static boolean isLong(Column column) {
        return column.type().name().equals("LONG") || column.type().name().equals("LONG RAW");
    }

    /** Sets a storage attribute of the segments, and of partitions yet to come. No row moves. */
    public String set(String attribute) {
        // Hash partitions have no PCTFREE of their own.
        if (chosen.size() == all.size() || (isHashPartitioned() && !compresses)) {
            return alter(attribute);
        }
        String defaults = alter("MODIFY DEFAULT ATTRIBUTES " + attribute);
        if (chosen.stream().anyMatch(segment -> segment.partition() == null)) {
            return defaults
                    + loop(
                            PARTITIONS + "\n    WHERE " + ofThisTable() + ofChosenPartitions(),
                            alterEach("MODIFY", " " + attribute));
        }
        return defaults
                + chosen.stream()
                        .map(TableSegment::partition)
                        .filter(Objects::nonNull)
                        .map(partition -> alter("MODIFY PARTITION " + name(partition) + " " + attribute))
                        .collect(Collectors.joining());
    }

    /** The same as {@link #set}, in the table's CREATE statement. */
    public DdlEdits pctfreeInDdl(String pctfree) {
        return SegmentEdits.setting(table, isHashPartitioned() ? all : chosen, DdlSpans.Clause.PCTFREE, pctfree);
    }

    public DdlEdits hccInDdl() {
        return SegmentEdits.setting(table, chosen, DdlSpans.Clause.COMPRESSION, HCC);
    }

    /** Rewrites the segments and leaves the indexes usable. The MOVE of a hash partition takes no compression. */
    public String move() {
        String clause = compresses && !isHashPartitioned() ? " " + HCC : "";
        return setBitmapIndexesAside()
                + (TableSegment.isPartitioned(table)
                        ? (compresses ? set(HCC) : "") + movePartitions(clause)
                        : moveTable(clause));
    }

    /** As {@link #move}, under a new PCTFREE, which hash partitions and subpartitions do not take in the MOVE itself. */
    public String moveWith(String pctfree) {
        return TableSegment.isPartitioned(table) ? set(pctfree) + move() : moveTable(" " + pctfree);
    }

    public String gatherStatistics() {
        String schema = table.name().schema();
        String owner = schema == null ? owner() : SqlLiteral.string(name(schema));
        return "BEGIN\n  DBMS_STATS.GATHER_TABLE_STATS(" + owner + ", "
                + SqlLiteral.string(name(table.name().name())) + ");\nEND;\n/";
    }

    /** What the move takes, in sentences. */
    public String cost() {
        String space = size.isUnknown() ? "" : " (up to " + Unit.BYTES.format(bytes) + ")";
        return "The move needs room for a second copy" + space + " and changes every ROWID. " + locking()
                + (degree > 1 ? " It runs at degree " + degree + "; the table keeps its own degree." : "");
    }

    private String locking() {
        if (isOnline()) {
            return "DML can continue during the move, except parallel DML and direct-path inserts, and the "
                    + "indexes are maintained.";
        }
        if (!keepsIndexes()) {
            return "It blocks DML, and the indexes are unusable until they are rebuilt.";
        }
        String blocks = "It blocks DML while it runs and rebuilds the indexes.";
        if (!allowsOnline() || system.edition() == SystemStats.Edition.STANDARD) {
            return blocks;
        }
        return blocks
                + (needsLicenceOnline()
                        ? " Add ONLINE only if you have licensed the Advanced Compression option."
                        : " On Enterprise Edition, add ONLINE.");
    }

    /** A table's first compression fails while it has a usable bitmap index (ORA-14646). */
    private boolean bitmapIndexesObstruct() {
        return compresses
                && table.indexes().stream().anyMatch(Index::isBitmap)
                && all.stream().allMatch(segment -> segment.compression().value() == Compression.NONE);
    }

    private String setBitmapIndexesAside() {
        return bitmapIndexesObstruct() ? loop("""
                SELECT '"' || owner || '"."' || index_name || '" UNUSABLE' AS target FROM all_indexes
                    WHERE %s AND index_type LIKE '%%BITMAP'""".formatted(ofThisTable()), "'ALTER INDEX ' || s.target") : "";
    }

    private String moveTable(String attribute) {
        if (isOnline()) {
            return alter("MOVE ONLINE" + attribute + parallel());
        }
        return alter("MOVE" + attribute + parallel() + (keepsIndexes() ? " UPDATE INDEXES" : "")) + rebuildIndexes();
    }

    /** The dictionary also has the indexes that Oracle named, and those that the project does not mention. */
    private String rebuildIndexes() {
        return keepsIndexes() ? "" : loop("""
                SELECT '"' || i.owner || '"."' || i.index_name || '" REBUILD'
                           || NVL2(b.subpartition_name, ' SUBPARTITION "' || b.subpartition_name || '"',
                                   NVL2(p.partition_name, ' PARTITION "' || p.partition_name || '"', NULL)) AS target
                    FROM all_indexes i
                    LEFT JOIN all_ind_partitions p ON p.index_owner = i.owner AND p.index_name = i.index_name
                    LEFT JOIN all_ind_subpartitions b
                      ON b.index_owner = p.index_owner AND b.index_name = p.index_name AND b.partition_name = p.partition_name
                    WHERE %s AND COALESCE(b.status, p.status, i.status) = 'UNUSABLE'""".formatted(ofThisTable()), "'ALTER INDEX ' || s.target");
    }

    private String movePartitions(String attribute) {
        String options = attribute + " UPDATE INDEXES" + parallel() + (isOnline() ? " ONLINE" : "");
        if (chosen.stream().noneMatch(segment -> namedPieces(segment).isEmpty())) {
            return chosen.stream()
                    .flatMap(segment -> namedPieces(segment).stream())
                    .map(piece -> alter("MOVE " + piece + options))
                    .collect(Collectors.joining("", "", rebuildIndexes()));
        }
        return loop("""
                %2$s
                    WHERE %1$s AND composite = 'NO'
                    UNION ALL
                    SELECT 'SUBPARTITION "' || subpartition_name || '"' FROM all_tab_subpartitions
                    WHERE %1$s""".formatted(ofThisTable() + ofChosenPartitions(), PARTITIONS), alterEach("MOVE", options))
                + rebuildIndexes();
    }

    private String alterEach(String verb, String options) {
        return SqlLiteral.string("ALTER TABLE " + tableName() + " " + verb + " ") + " || s.target || "
                + SqlLiteral.string(options);
    }

    /** The partition or its subpartitions as MOVE names them; empty if only the dictionary knows them all. */
    private List<String> namedPieces(TableSegment segment) {
        Partitioning partitioning = table.partitioning();
        Partitioning.Partition declared = segment.declared();
        String partition = segment.partition();
        if (partitioning == null || partitioning.automatic() || declared == null || partition == null) {
            return List.of();
        }
        return partitioning.composite()
                ? declared.subpartitions().stream()
                        .map(each -> "SUBPARTITION " + name(each))
                        .toList()
                : List.of("PARTITION " + name(partition));
    }

    private String ofChosenPartitions() {
        if (chosen.size() == all.size()) {
            return "";
        }
        boolean allNamed = chosen.stream().allMatch(segment -> segment.partition() != null);
        Set<TableSegment> wanted = new HashSet<>(chosen);
        String names = all.stream()
                .filter(segment -> wanted.contains(segment) == allNamed)
                .map(TableSegment::partition)
                .filter(Objects::nonNull)
                .map(SqlLiteral::string)
                .collect(Collectors.joining(", "));
        return names.isEmpty() ? "" : " AND partition_name " + (allNamed ? "IN (" : "NOT IN (") + names + ")";
    }

    private static String loop(String query, String command) {
        return "BEGIN\n  FOR s IN (\n    " + query + "\n  ) LOOP\n    EXECUTE IMMEDIATE " + command
                + ";\n  END LOOP;\nEND;\n/\n";
    }

    private String ofThisTable() {
        return "table_owner = " + owner() + " AND table_name = "
                + SqlLiteral.string(table.name().name());
    }

    private String owner() {
        String schema = table.name().schema();
        return schema == null ? "SYS_CONTEXT('USERENV', 'CURRENT_SCHEMA')" : SqlLiteral.string(schema);
    }

    /** A move may leave a domain or bitmap join index unusable, so it is rebuilt afterwards if it needs to be. */
    private boolean keepsIndexes() {
        return !hasDomainOrJoinIndex()
                && !bitmapIndexesObstruct()
                && (TableSegment.isPartitioned(table) || OracleFeature.MOVE_KEEPS_INDEXES.isIn(system));
    }

    private boolean isOnline() {
        return isEnterprise() && allowsOnline() && !needsLicenceOnline();
    }

    /** An online move that leaves a partition compressed, in any form, uses the Advanced Compression option. */
    private boolean needsLicenceOnline() {
        Set<String> compressedWhenExported = table.stats().partitions().stream()
                .filter(partition -> partition.compression() != null && partition.compression() != Compression.NONE)
                .map(TableStats.PartitionStats::name)
                .collect(Collectors.toSet());
        return TableSegment.isPartitioned(table)
                && (compresses
                        || chosen.stream()
                                .anyMatch(segment -> segment.compression().value() != Compression.NONE
                                        || segment.compression().isAssumed()
                                        || compressedWhenExported.contains(segment.partition())));
    }

    /** An object column, a domain index or a bitmap join index raises ORA-14808. */
    private boolean allowsOnline() {
        return keepsIndexes()
                && (!TableSegment.isPartitioned(table)
                        || (OracleFeature.ONLINE_PARTITION_MOVE.isIn(system)
                                && table.columns().all().stream().noneMatch(OracleRebuild::isObject)));
    }

    private static boolean isObject(Column column) {
        ColumnType type = column.type();
        return type.name().equals("XMLTYPE")
                || (type.family() == ColumnType.Family.OTHER
                        && !SCALAR.matcher(type.name()).matches());
    }

    private boolean hasDomainOrJoinIndex() {
        return table.indexes().stream()
                .anyMatch(index -> index.kind() == Index.Kind.OTHER || index.kind() == Index.Kind.BITMAP_JOIN);
    }

    private boolean isHashPartitioned() {
        Partitioning partitioning = table.partitioning();
        return partitioning != null && partitioning.method() == Partitioning.Method.HASH && !partitioning.composite();
    }

    private boolean isEnterprise() {
        return system.edition() == SystemStats.Edition.ENTERPRISE || Boolean.TRUE.equals(system.exadata());
    }

    private String parallel() {
        return degree > 1 ? " PARALLEL " + degree : "";
    }

    /** As many servers as storage can feed. */
    private static int degreeFor(double bytes, SystemStats system) {
        Hardware hardware = Hardware.of(system);
        double processRate = hardware.scanBytesPerSecond();
        ParallelServers servers = new ParallelServers(system, hardware);
        if (!servers.exist() || bytes / processRate < PARALLEL_FROM_SECONDS) {
            return 1;
        }
        return (int) Math.min(servers.defaultDegree(), Math.ceil(hardware.storageBytesPerSecond() / processRate));
    }

    private String alter(String clause) {
        return "ALTER TABLE " + tableName() + " " + clause + ";\n";
    }

    private String tableName() {
        return SqlText.name(Dialect.ORACLE, table.name());
    }

    private static String name(String stored) {
        return SqlText.name(Dialect.ORACLE, stored);
    }
}
