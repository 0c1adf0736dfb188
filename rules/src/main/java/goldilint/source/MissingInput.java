package goldilint.source;

import java.util.Locale;

/** An input that had to be guessed. A guess never fails a build, so a finding that has one is a note. */
public enum MissingInput {
    TABLE_SIZE("table sizes", "num_rows"),
    COLUMN_STATISTICS("column statistics", "num_distinct, low_value and high_value"),
    ROW_GROWTH("measured row growth", "growth"),
    DELETED_ROWS("a count of the deleted rows", "deleted_rows under rowgroups"),
    COMPRESSION("how well the table compresses", ""),
    STATEMENT_MIX("how often the table is scanned, against how often it is read or changed by key", ""),
    PLATFORM("the platform", "the system section"),
    HARDWARE("the storage speed", "single_block_read_ms and scan_mb_per_second"),
    QUERIES("queries that filter the table", ""),
    KEY_VALUES("statistics on the hash key", "num_distinct and num_nulls"),
    PERIOD("how many days a filter on a date dimension selects", ""),
    SORT_MEMORY("how many rows fit in sort memory", ""),
    LOAD_ORDER("the order in which rows arrive", "load_order"),
    REPLICA_ORDER("whether a replicated table's copies keep its ORDER", ""),
    PLAN("the plan that the optimizer chooses", ""),
    INDEXES("the table's indexes", ""),
    VIEW_READERS("the statements that read the view", ""),
    EXECUTIONS("how often a statement runs", ""),
    PARAMETERS("the parameters that the statement is called with", ""),
    CONSUMER("the time of the code that takes a statement's rows", ""),
    SESSION("the calling session's settings", "");

    private final String what;
    private final String snapshotKeys;

    MissingInput(String what, String snapshotKeys) {
        this.what = what;
        this.snapshotKeys = snapshotKeys;
    }

    /** Its name in JSON. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String what() {
        return what;
    }

    /** The snapshot keys that supply it; empty if a snapshot cannot. */
    public String snapshotKeys() {
        return snapshotKeys;
    }
}
