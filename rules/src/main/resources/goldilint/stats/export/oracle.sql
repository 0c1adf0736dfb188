-- Exports statistics for goldilint from Oracle 11.2 or later, into goldilint-export.csv.
-- Run it with SQL*Plus or SQLcl:  sqlplus -S app@prod @export.sql
--
-- It only reads the data dictionary, and uses no view of the Diagnostics or Tuning Pack.
-- The owner of the tables needs no further privilege. With SELECT_CATALOG_ROLE it also
-- exports parameters, cache size, read latency and scan rates; without it, it says what it skipped.

-- Whose tables to export. For other schemas, write:  DEFINE owners = "'SALES', 'HR'"
DEFINE owners = "USER"
-- ALL sees the tables that this account may query. DBA sees all, with SELECT_CATALOG_ROLE.
DEFINE views = "ALL"
-- 1 exports the lowest and highest value of number and date columns. 0 exports no values.
-- Partition boundaries are part of a table's definition, and are always exported.
DEFINE with_values = "{{with_values}}"

{{oracle-settings.sql}}
SPOOL goldilint-export.csv
SET TERMOUT OFF

-- Every number is whole and every date has its own format, so NLS settings change nothing.
PROMPT goldilint export 1 oracle

PROMPT NAME,VALUE
SELECT 'exported' || ',' || TO_CHAR(SYSDATE, 'YYYY-MM-DD', 'NLS_CALENDAR=GREGORIAN') FROM dual;

DECLARE
  PROCEDURE optional(what VARCHAR2, query_text VARCHAR2) IS
    result_rows SYS_REFCURSOR;
    one_row VARCHAR2(1000);
  BEGIN
    OPEN result_rows FOR query_text;
    LOOP
      FETCH result_rows INTO one_row;
      EXIT WHEN result_rows%NOTFOUND;
      DBMS_OUTPUT.PUT_LINE(one_row);
    END LOOP;
    CLOSE result_rows;
  EXCEPTION WHEN OTHERS THEN
    DBMS_OUTPUT.PUT_LINE('goldilint export skipped ' || what || ' (ORA' || TO_CHAR(SQLCODE, 'FM00000') || ')');
  END;
BEGIN
  optional('the edition in V$VERSION', q'[
    SELECT 'banner' || ',"' || v.banner || '"' FROM v$version v WHERE v.banner LIKE 'Oracle%']');
  optional('the parameters in V$PARAMETER', q'[
    SELECT p.name || ',' || p.value FROM v$parameter p
    WHERE p.name IN ('cpu_count', 'db_block_size', 'parallel_degree_policy',
                     'parallel_max_servers', 'parallel_threads_per_cpu',
                     'optimizer_ignore_hints', 'optimizer_ignore_parallel_hints')]');
  -- An Autonomous warehouse ignores hints by default, and any account may ask whether this is one.
  IF DBMS_DB_VERSION.VERSION >= 18 THEN
    optional('the test for Autonomous Database', q'[
      SELECT 'cloud_service' || ',' || SYS_CONTEXT('USERENV', 'CLOUD_SERVICE') FROM dual]');
  END IF;
  optional('the cache size in V$SGAINFO', q'[
    SELECT 'buffer_cache_bytes' || ',' || s.bytes FROM v$sgainfo s WHERE s.name = 'Buffer Cache Size']');
  optional('the test for Exadata in V$CELL', q'[
    SELECT 'cells' || ',' || COUNT(*) FROM v$cell]');
  -- The fastest statement that read a gigabyte or more in large requests. Its time is summed over its parallel servers.
  optional('the scan rate in V$SQL', q'[
    SELECT 'scan_mb_per_second' || ',' || CEIL(MAX(s.physical_read_bytes / s.elapsed_time)) FROM v$sql s
    WHERE s.physical_read_bytes >= GREATEST(1e9, s.physical_read_requests * 262144) AND s.elapsed_time > 0
      AND s.io_cell_offload_eligible_bytes = 0
    HAVING COUNT(*) > 0]');
  -- An I/O calibration, if one was ever run, comes later and so wins.
  optional('the scan rates in DBA_RSRC_IO_CALIBRATE', q'[
    SELECT 'scan_mb_per_second' || ',' || CEIL(c.max_pmbps) FROM dba_rsrc_io_calibrate c WHERE c.max_pmbps > 0
    UNION ALL
    SELECT 'storage_mb_per_second' || ',' || CEIL(c.max_mbps) FROM dba_rsrc_io_calibrate c WHERE c.max_mbps > 0]');
  DBMS_OUTPUT.PUT_LINE('EVENT,TOTAL_WAITS,TIME_WAITED_MICRO');
  optional('the read latency in V$SYSTEM_EVENT', q'[
    SELECT '"' || e.event || '",' || e.total_waits || ',' || ROUND(e.time_waited_micro) FROM v$system_event e
    WHERE e.event = 'db file sequential read' OR e.event LIKE 'cell single block physical read%']');
END;
/

PROMPT OWNER,TABLE_NAME,NUM_ROWS,BLOCKS,AVG_ROW_LEN,CHAIN_CNT,PCT_FREE,DEGREE,COMPRESSION,COMPRESS_FOR,IOT_TYPE,TEMPORARY,EXTERNAL,CLUSTER_NAME,DEPENDENCIES,BLOCK_SIZE,LAST_ANALYZED
SELECT '"' || t.owner || '","' || t.table_name || '",' || ROUND(t.num_rows) || ',' || ROUND(t.blocks)
    || ',' || ROUND(t.avg_row_len) || ',' || ROUND(t.chain_cnt) || ',' || t.pct_free || ',' || TRIM(t.degree)
    || ',' || t.compression || ',' || t.compress_for || ',' || t.iot_type || ',' || t.temporary
    || ',' || NVL2(x.table_name, 'YES', 'NO') || ',"' || t.cluster_name || '",' || t.dependencies
    || ',' || s.block_size || ',' || TO_CHAR(t.last_analyzed, 'YYYY-MM-DD', 'NLS_CALENDAR=GREGORIAN')
FROM &views._tables t
LEFT JOIN &views._external_tables x ON x.owner = t.owner AND x.table_name = t.table_name
LEFT JOIN user_tablespaces s ON s.tablespace_name = t.tablespace_name
WHERE t.owner IN (&owners) AND t.secondary = 'N'
ORDER BY t.owner, t.table_name;

PROMPT OWNER,TABLE_NAME,PARTITIONING_TYPE,DEF_PCT_FREE
SELECT '"' || t.owner || '","' || t.table_name || '",' || t.partitioning_type || ',' || t.def_pct_free
FROM &views._part_tables t
WHERE t.owner IN (&owners)
ORDER BY t.owner, t.table_name;

PROMPT OWNER,TABLE_NAME,KEY_ROLE,COLUMN_NAME,COLUMN_POSITION
SELECT '"' || k.owner || '","' || k.name || '",partition,"' || REPLACE(k.column_name, '"') || '",' || k.column_position
FROM &views._part_key_columns k
WHERE k.owner IN (&owners) AND TRIM(k.object_type) = 'TABLE'
ORDER BY k.owner, k.name, k.column_position;

-- The compression of a composite partition is that of its subpartitions.
PROMPT TABLE_OWNER,TABLE_NAME,PARTITION_NAME,PARTITION_POSITION,NUM_ROWS,BLOCKS,PCT_FREE,COMPRESSION,COMPRESS_FOR
SELECT '"' || p.table_owner || '","' || p.table_name || '","' || p.partition_name || '",' || p.partition_position
    || ',' || ROUND(p.num_rows) || ',' || ROUND(p.blocks) || ',' || p.pct_free
    || ',' || NVL(sub.compression, p.compression) || ',' || NVL(sub.compress_for, p.compress_for)
FROM &views._tab_partitions p
LEFT JOIN (SELECT s.table_owner, s.table_name, s.partition_name, MAX(s.compression) AS compression,
                  CASE WHEN COUNT(DISTINCT CASE WHEN s.compress_for LIKE '%QUERY%' OR s.compress_for LIKE '%ARCHIVE%' THEN 'HCC'
                                                ELSE NVL(s.compress_for, 'NONE') END) > 1
                       THEN 'MIXED' ELSE MAX(s.compress_for) END AS compress_for
           FROM &views._tab_subpartitions s
           WHERE s.table_owner IN (&owners)
           GROUP BY s.table_owner, s.table_name, s.partition_name) sub
  ON sub.table_owner = p.table_owner AND sub.table_name = p.table_name AND sub.partition_name = p.partition_name
WHERE p.table_owner IN (&owners)
ORDER BY p.table_owner, p.table_name, p.partition_position;

-- The number and date boundaries of range partitions. HIGH_VALUE is a LONG, which only PL/SQL can treat as text.
PROMPT TABLE_OWNER,TABLE_NAME,PARTITION_NAME,HIGH_VALUE
DECLARE
  boundary VARCHAR2(32760);
BEGIN
  FOR t IN (SELECT r.owner, r.table_name FROM &views._part_tables r
            WHERE r.owner IN (&owners) AND r.partitioning_type = 'RANGE' AND r.partitioning_key_count = 1) LOOP
    FOR p IN (SELECT a.partition_name, a.high_value FROM &views._tab_partitions a
              WHERE a.table_owner = t.owner AND a.table_name = t.table_name) LOOP
      boundary := p.high_value;
      IF REGEXP_LIKE(boundary, '^(TO_DATE|TIMESTAMP|[-.0-9])') THEN
        DBMS_OUTPUT.PUT_LINE('"' || t.owner || '","' || t.table_name || '","' || p.partition_name || '","' || boundary || '"');
      END IF;
    END LOOP;
  END LOOP;
EXCEPTION WHEN OTHERS THEN
  DBMS_OUTPUT.PUT_LINE('goldilint export skipped the partition boundaries (ORA' || TO_CHAR(SQLCODE, 'FM00000') || ')');
END;
/

PROMPT OWNER,TABLE_NAME,COLUMN_NAME,COLUMN_ID,DATA_TYPE,DATA_LENGTH,CHAR_LENGTH,DATA_PRECISION,DATA_SCALE,NULLABLE,HIDDEN_COLUMN,VIRTUAL_COLUMN,NUM_DISTINCT,NUM_NULLS,AVG_COL_LEN,LOW_VALUE,HIGH_VALUE,HISTOGRAM
SELECT '"' || c.owner || '","' || c.table_name || '","' || c.column_name || '",' || c.column_id
    || ',"' || c.data_type || '",' || c.data_length || ',' || c.char_length || ',' || c.data_precision
    || ',' || c.data_scale || ',' || c.nullable || ',' || c.hidden_column || ',' || c.virtual_column
    || ',' || ROUND(c.num_distinct) || ',' || ROUND(c.num_nulls) || ',' || ROUND(c.avg_col_len)
    || ',' || CASE WHEN &with_values = 1 AND (c.data_type IN ('NUMBER', 'FLOAT', 'DATE') OR c.data_type LIKE 'TIMESTAMP%') THEN RAWTOHEX(c.low_value) END
    || ',' || CASE WHEN &with_values = 1 AND (c.data_type IN ('NUMBER', 'FLOAT', 'DATE') OR c.data_type LIKE 'TIMESTAMP%') THEN RAWTOHEX(c.high_value) END
    || ',' || c.histogram
FROM &views._tab_cols c
JOIN &views._tables t ON t.owner = c.owner AND t.table_name = c.table_name
WHERE c.owner IN (&owners) AND t.secondary = 'N' AND NVL(t.iot_type, 'IOT') = 'IOT'
ORDER BY c.owner, c.table_name, c.internal_column_id;

{{frequent}}PROMPT TABLE_OWNER,TABLE_NAME,INDEX_NAME,INDEX_TYPE,UNIQUENESS,LOCALITY,STATUS,VISIBILITY,DEGREE,BLEVEL,LEAF_BLOCKS,DISTINCT_KEYS,CLUSTERING_FACTOR,JOIN_INDEX
SELECT '"' || i.table_owner || '","' || i.table_name || '","' || i.index_name || '",' || i.index_type
    || ',' || i.uniqueness || ',' || p.locality || ',' || i.status || ',' || i.visibility || ',' || TRIM(i.degree)
    || ',' || ROUND(i.blevel) || ',' || ROUND(i.leaf_blocks) || ',' || ROUND(i.distinct_keys) || ',' || ROUND(i.clustering_factor)
    || ',' || i.join_index
FROM &views._indexes i
LEFT JOIN &views._part_indexes p ON p.owner = i.owner AND p.index_name = i.index_name
WHERE i.table_owner IN (&owners) AND i.index_type NOT IN ('LOB', 'CLUSTER') AND i.secondary = 'N'
ORDER BY i.table_owner, i.table_name, i.index_name;

PROMPT TABLE_OWNER,TABLE_NAME,INDEX_NAME,COLUMN_NAME,COLUMN_POSITION
SELECT '"' || c.table_owner || '","' || c.table_name || '","' || c.index_name
    || '","' || REPLACE(c.column_name, '"') || '",' || c.column_position
FROM &views._ind_columns c
JOIN &views._indexes i ON i.owner = c.index_owner AND i.index_name = c.index_name
WHERE c.table_owner IN (&owners) AND i.index_type NOT IN ('LOB', 'CLUSTER') AND i.secondary = 'N' AND i.join_index = 'NO'
ORDER BY c.table_owner, c.table_name, c.index_name, c.column_position;

PROMPT TABLE_OWNER,TABLE_NAME,PARTITION_NAME,INSERTS,UPDATES,DELETES
SELECT '"' || m.table_owner || '","' || m.table_name || '","' || m.partition_name
    || '",' || m.inserts || ',' || m.updates || ',' || m.deletes
FROM &views._tab_modifications m
WHERE m.table_owner IN (&owners) AND m.subpartition_name IS NULL
ORDER BY m.table_owner, m.table_name, m.partition_name;

PROMPT goldilint export end
SPOOL OFF
SET TERMOUT ON
PROMPT Wrote goldilint-export.csv
EXIT
