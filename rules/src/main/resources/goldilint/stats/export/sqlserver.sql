-- Exports statistics for goldilint from SQL Server 2016 or later, or Azure SQL.
-- Run it in the database that holds the tables:
--   sqlcmd -S server -d database -i export.sql -o goldilint-export.csv -W -u
-- or in SSMS with Query > Results To > Results to File.
--
-- It only reads catalog views, and needs VIEW DEFINITION. Value ranges and distinct counts come only for tables
-- that the account may SELECT from, and the CPU count, memory and read latency need VIEW SERVER STATE
-- (on Azure SQL Database, VIEW DATABASE STATE).
SET NOCOUNT ON;
SET DEADLOCK_PRIORITY LOW;

-- 1 exports the lowest and highest values of number and date columns. 0 exports no values.
-- Partition boundaries are part of a table's definition, and are always exported.
DECLARE @with_values bit = {{with_values}};

-- Every number is whole and every date has its own style, so language settings change nothing.
-- Names are put in double quotes, because they may hold the separator.
SELECT 'goldilint export 1 sqlserver';

SELECT 'NAME|VALUE';
SELECT CONCAT('exported', '|', CONVERT(char(10), GETDATE(), 126));
SELECT CONCAT('sqlserver_version', '|',
    CASE WHEN SERVERPROPERTY('EngineEdition') IN (5, 12) OR SERVERPROPERTY('ProductUpdateType') = 'Continuous' THEN 2025
         WHEN SERVERPROPERTY('EngineEdition') = 8 THEN 2022
         ELSE CASE CAST(SERVERPROPERTY('ProductMajorVersion') AS int)
             WHEN 13 THEN 2016 WHEN 14 THEN 2017 WHEN 15 THEN 2019 WHEN 16 THEN 2022 ELSE 2025 END END);
SELECT CONCAT('edition', '|', CASE WHEN SERVERPROPERTY('EngineEdition') IN (2, 4) THEN 'standard' ELSE 'enterprise' END);

-- A setting of the database beats that of the server, unless it is 0.
BEGIN TRY
  EXEC sp_executesql N'
    SELECT CONCAT(''maxdop'', ''|'', COALESCE(
        (SELECT NULLIF(CAST(d.value AS int), 0) FROM sys.database_scoped_configurations d WHERE d.name = ''MAXDOP''),
        (SELECT CAST(s.value_in_use AS int) FROM sys.configurations s WHERE s.name = ''max degree of parallelism'')));
    SELECT CONCAT(''cost_threshold_for_parallelism'', ''|'', CAST(s.value_in_use AS int))
    FROM sys.configurations s WHERE s.name = ''cost threshold for parallelism'';';
END TRY
BEGIN CATCH
  SELECT CONCAT('goldilint export skipped MAXDOP and the cost threshold in sys.configurations (error ', ERROR_NUMBER(), ')');
END CATCH;
-- Azure SQL Database shares its host's CPUs. Its own limit is in vCores; a database sized in DTUs has none.
BEGIN TRY
  IF SERVERPROPERTY('EngineEdition') IN (5, 12)
    EXEC sp_executesql N'
      SELECT CONCAT(''cpu_count'', ''|'', g.cpu_limit) FROM sys.dm_user_db_resource_governance g WHERE g.database_id = DB_ID();';
  ELSE
    EXEC sp_executesql N'
      SELECT CONCAT(''cpu_count'', ''|'', COUNT(*)) FROM sys.dm_os_schedulers s WHERE s.status = ''VISIBLE ONLINE'';';
END TRY
BEGIN CATCH
  SELECT CONCAT('goldilint export skipped the CPU count (error ', ERROR_NUMBER(), ')');
END CATCH;
-- The memory that the server aims to use, up to the buffer pool limit of Express or Standard.
BEGIN TRY
  EXEC sp_executesql N'
    SELECT CONCAT(''buffer_cache_mb'', ''|'', CASE WHEN m.committed_target_kb / 1024 > e.most_mb THEN e.most_mb ELSE m.committed_target_kb / 1024 END)
    FROM sys.dm_os_sys_info m
    CROSS APPLY (SELECT CASE CAST(SERVERPROPERTY(''EngineEdition'') AS int) WHEN 4 THEN 1410
        WHEN 2 THEN CASE WHEN CAST(SERVERPROPERTY(''ProductMajorVersion'') AS int) > 16 THEN 262144 ELSE 131072 END END AS most_mb) e;';
END TRY
BEGIN CATCH
  SELECT CONCAT('goldilint export skipped the memory in sys.dm_os_sys_info (error ', ERROR_NUMBER(), ')');
END CATCH;

-- The fastest serial plan that read a gigabyte a run from disk. Under 50 MB a second it may have read page by page.
BEGIN TRY
  EXEC sp_executesql N'
    SELECT CONCAT(''scan_mb_per_second'', ''|'', CAST(MAX(s.avg_physical_io_reads * 8192 / NULLIF(s.avg_duration, 0)) AS bigint))
    FROM sys.query_store_runtime_stats s
    WHERE s.execution_type = 0 AND s.max_dop = 1 AND s.avg_physical_io_reads >= 131072
    HAVING MAX(s.avg_physical_io_reads * 8192 / NULLIF(s.avg_duration, 0)) >= 50;';
END TRY
BEGIN CATCH
  SELECT CONCAT('goldilint export skipped the scan rate in Query Store (error ', ERROR_NUMBER(), ')');
END CATCH;

SELECT 'EVENT|TOTAL_WAITS|TIME_WAITED_MICRO';
BEGIN TRY
  EXEC sp_executesql N'
    SELECT CONCAT(w.wait_type, ''|'', w.waiting_tasks_count, ''|'', w.wait_time_ms * 1000)
    FROM sys.dm_os_wait_stats w WHERE w.wait_type = ''PAGEIOLATCH_SH'';';
END TRY
BEGIN CATCH
  SELECT CONCAT('goldilint export skipped the read latency in sys.dm_os_wait_stats (error ', ERROR_NUMBER(), ')');
END CATCH;

-- Only a scan could measure rows. Their length is taken from the 8,096 bytes of a page, less 2 for each row's slot,
-- and is at most what the columns can hold. A few pages may be mostly empty, so they give none.
SELECT 'SCHEMA_NAME|TABLE_NAME|STORAGE|PARTITION_SCHEME|PARTITION_RANGE|BLOCKS|AVG_ROW_LEN';
SELECT CONCAT(QUOTENAME(SCHEMA_NAME(t.schema_id), '"'), '|', QUOTENAME(t.name, '"'), '|',
    CASE WHEN t.is_external = 1 THEN 'external' WHEN i.type = 5 THEN 'columnstore' WHEN i.type = 1 THEN 'rowstore' ELSE 'heap' END, '|',
    QUOTENAME(s.name, '"'), '|',
    CASE f.boundary_value_on_right WHEN 1 THEN 'right' WHEN 0 THEN 'left' END, '|', z.pages, '|',
    CASE WHEN z.pages >= 10 THEN CASE WHEN z.row_bytes > w.row_bytes THEN w.row_bytes WHEN z.row_bytes > 0 THEN z.row_bytes END END)
FROM sys.tables t
LEFT JOIN sys.indexes i ON i.object_id = t.object_id AND i.index_id < 2
LEFT JOIN sys.partition_schemes s ON s.data_space_id = i.data_space_id
LEFT JOIN sys.partition_functions f ON f.function_id = s.function_id
LEFT JOIN (SELECT p.object_id, SUM(a.data_pages) AS pages, SUM(a.data_pages) * 8096 / NULLIF(SUM(p.rows), 0) - 2 AS row_bytes
    FROM sys.partitions p
    JOIN sys.allocation_units a ON a.container_id = p.hobt_id AND a.type = 1
    WHERE p.index_id < 2
    GROUP BY p.object_id) z ON z.object_id = t.object_id AND i.type < 2 AND t.is_memory_optimized = 0
LEFT JOIN (SELECT c.object_id, 9 + SUM(2 + CASE WHEN c.max_length < 0 THEN 8000 ELSE c.max_length END) AS row_bytes
    FROM sys.columns c
    GROUP BY c.object_id) w ON w.object_id = t.object_id;

SELECT 'SCHEMA_NAME|TABLE_NAME|PARTITION_NUMBER|ROW_COUNT';
SELECT CONCAT(QUOTENAME(SCHEMA_NAME(t.schema_id), '"'), '|', QUOTENAME(t.name, '"'), '|', p.partition_number, '|', p.rows)
FROM sys.tables t
JOIN sys.partitions p ON p.object_id = t.object_id AND p.index_id < 2
WHERE t.is_memory_optimized = 0;

{{tsql-definitions.sql}}
SELECT CONCAT(QUOTENAME(SCHEMA_NAME(t.schema_id), '"'), '|', QUOTENAME(t.name, '"'), '|',
    'columnstore', '|', QUOTENAME(c.name, '"'), '|', k.index_column_id)
FROM sys.tables t
JOIN sys.index_columns k ON k.object_id = t.object_id
JOIN sys.indexes i ON i.object_id = k.object_id AND i.index_id = k.index_id
JOIN sys.columns c ON c.object_id = k.object_id AND c.column_id = k.column_id
WHERE i.type = 6;

-- ORDER came with SQL Server 2022.
IF COL_LENGTH('sys.index_columns', 'column_store_order_ordinal') IS NOT NULL
  EXEC sp_executesql N'
    SELECT CONCAT(QUOTENAME(SCHEMA_NAME(t.schema_id), ''"''), ''|'', QUOTENAME(t.name, ''"''), ''|'',
        ''order'', ''|'', QUOTENAME(c.name, ''"''), ''|'', k.column_store_order_ordinal)
    FROM sys.tables t
    JOIN sys.index_columns k ON k.object_id = t.object_id
    JOIN sys.columns c ON c.object_id = k.object_id AND c.column_id = k.column_id
    WHERE k.column_store_order_ordinal > 0;';

-- A filter is part of an index's definition. Still, one with a string, or any without @with_values, is exported as ?.
SELECT 'SCHEMA_NAME|TABLE_NAME|INDEX_NAME|BLEVEL|LEAF_BLOCKS|DISTINCT_KEYS|LOCALITY|FILTER_DEFINITION';
SELECT CONCAT(QUOTENAME(SCHEMA_NAME(t.schema_id), '"'), '|', QUOTENAME(t.name, '"'), '|', QUOTENAME(i.name, '"'), '|',
    NULLIF(INDEXPROPERTY(i.object_id, i.name, 'IndexDepth'), 0) - 1, '|', NULLIF(z.pages, 0), '|',
    CASE WHEN i.is_unique = 1 THEN NULLIF(z.entries, 0) END, '|', CASE WHEN s.data_space_id IS NOT NULL THEN 'LOCAL' END, '|',
    CASE WHEN i.has_filter = 1 THEN COALESCE(
        CASE WHEN @with_values = 1 AND CHARINDEX(CHAR(39), i.filter_definition) = 0 AND LEN(i.filter_definition) <= 100
            THEN QUOTENAME(i.filter_definition, '"') END, '?') END)
FROM sys.tables t
JOIN sys.indexes i ON i.object_id = t.object_id
LEFT JOIN sys.partition_schemes s ON s.data_space_id = i.data_space_id
LEFT JOIN (SELECT p.object_id, p.index_id, SUM(a.data_pages) AS pages, SUM(p.rows) AS entries
    FROM sys.partitions p
    JOIN sys.allocation_units a ON a.container_id = p.hobt_id AND a.type = 1
    GROUP BY p.object_id, p.index_id) z ON z.object_id = i.object_id AND z.index_id = i.index_id
WHERE i.type IN (1, 2) AND i.is_hypothetical = 0 AND t.is_memory_optimized = 0;

SELECT 'SCHEMA_NAME|TABLE_NAME|INDEX_NAME|INCLUDED_COLUMN';
SELECT CONCAT(QUOTENAME(SCHEMA_NAME(t.schema_id), '"'), '|', QUOTENAME(t.name, '"'), '|',
    QUOTENAME(i.name, '"'), '|', QUOTENAME(c.name, '"'))
FROM sys.tables t
JOIN sys.indexes i ON i.object_id = t.object_id
JOIN sys.index_columns k ON k.object_id = i.object_id AND k.index_id = i.index_id
JOIN sys.columns c ON c.object_id = k.object_id AND c.column_id = k.column_id
WHERE i.type = 2 AND i.is_hypothetical = 0 AND k.is_included_column = 1
ORDER BY k.object_id, k.index_id, k.index_column_id;

-- Histograms can be read from SQL Server 2016 SP1 CU2. Every column with statistics has one, so a column counts as
-- skewed where its commonest value has ten times the rows of the average or, if every value is a step, of the rarest.
SELECT 'SCHEMA_NAME|TABLE_NAME|COLUMN_NAME|NUM_DISTINCT|NUM_NULLS|MIN_VALUE|MAX_VALUE|HISTOGRAM';
BEGIN TRY
  EXEC sp_executesql N'
    SELECT CONCAT(QUOTENAME(SCHEMA_NAME(t.schema_id), ''"''), ''|'', QUOTENAME(t.name, ''"''), ''|'',
        QUOTENAME(c.name, ''"''), ''|'', h.distinct_values, ''|'', CAST(h.nulls AS bigint), ''|'',
        CASE WHEN shown.allowed = 1 THEN CONVERT(nvarchar(60), h.low, 126) END, ''|'',
        CASE WHEN shown.allowed = 1 THEN CONVERT(nvarchar(60), h.high, 126) END, ''|'',
        CASE WHEN h.skewed = 1 THEN ''SKEWED'' ELSE ''NONE'' END)
{{sqlserver-histograms.sql}}
    CROSS APPLY (SELECT CASE WHEN @with_values = 1 AND y.name IN (''tinyint'', ''smallint'', ''int'', ''bigint'', ''decimal'', ''numeric'',
        ''money'', ''smallmoney'', ''date'', ''smalldatetime'', ''datetime'', ''datetime2'') THEN 1 END AS allowed) shown
    WHERE h.distinct_values > 0;',
    N'@with_values bit', @with_values;
END TRY
BEGIN CATCH
  SELECT CONCAT('goldilint export skipped the histograms in sys.dm_db_stats_histogram (error ', ERROR_NUMBER(), ')');
END CATCH;

{{frequent}}SELECT 'SCHEMA_NAME|TABLE_NAME|COMPRESSED_GROUPS|COMPRESSED_ROWS|DELTA_GROUPS|DELTA_ROWS|DELETED_ROWS';
SELECT CONCAT(QUOTENAME(SCHEMA_NAME(t.schema_id), '"'), '|', QUOTENAME(t.name, '"'), '|',
    SUM(CASE WHEN g.state = 3 THEN 1 ELSE 0 END), '|', SUM(CASE WHEN g.state = 3 THEN g.total_rows ELSE 0 END), '|',
    SUM(CASE WHEN g.state < 3 THEN 1 ELSE 0 END), '|', SUM(CASE WHEN g.state < 3 THEN g.total_rows ELSE 0 END), '|',
    SUM(CASE WHEN g.state = 3 THEN g.deleted_rows ELSE 0 END))
FROM sys.tables t
JOIN sys.column_store_row_groups g ON g.object_id = t.object_id
WHERE g.state IN (1, 2, 3)
GROUP BY t.schema_id, t.name;

-- The value ranges of at most 200 rowgroups a table. One more row for each column sums up the rest.
-- Segments number their columns without gaps, so a table with a dropped or computed column is left out.
SELECT 'SCHEMA_NAME|TABLE_NAME|COLUMN_NAME|DATA_TYPE|PARTITION_NUMBER|SEGMENT_ID|ROW_COUNT|ENCODING_TYPE|MIN_DATA_ID|MAX_DATA_ID';
WITH numbered AS (
    SELECT p.object_id, p.partition_number, s.segment_id, s.column_id, s.row_count,
        s.encoding_type, s.has_nulls, s.min_data_id, s.max_data_id,
        DENSE_RANK() OVER (PARTITION BY p.object_id ORDER BY p.partition_number, s.segment_id) AS serial
    FROM sys.partitions p
    JOIN sys.column_store_segments s ON s.hobt_id = p.hobt_id
    WHERE p.index_id = 1
), sampled AS (
    SELECT n.*, CASE WHEN (n.serial - 1) % (MAX(n.serial) OVER (PARTITION BY n.object_id) / 200 + 1) = 0
        THEN n.serial END AS chosen
    FROM numbered n
)
SELECT CONCAT(QUOTENAME(SCHEMA_NAME(t.schema_id), '"'), '|', QUOTENAME(t.name, '"'), '|',
    QUOTENAME(c.name, '"'), '|', y.name, '|', MIN(s.partition_number), '|',
    CASE WHEN s.chosen IS NOT NULL THEN MIN(s.segment_id) END, '|', MAX(s.row_count), '|', MAX(s.encoding_type), '|',
    CASE WHEN @with_values = 1 THEN MIN(s.min_data_id) END, '|', CASE WHEN @with_values = 1 THEN MAX(s.max_data_id) END)
FROM sampled s
JOIN sys.tables t ON t.object_id = s.object_id
JOIN sys.columns c ON c.object_id = s.object_id AND c.column_id = s.column_id
JOIN sys.types y ON y.user_type_id = c.system_type_id
WHERE NOT (s.has_nulls = 1 AND s.min_data_id = s.max_data_id)
    AND y.name IN ('bit', 'tinyint', 'smallint', 'int', 'bigint', 'date', 'smalldatetime', 'datetime', 'datetime2')
    AND t.object_id IN (SELECT a.object_id FROM sys.columns a WHERE a.is_computed = 0 GROUP BY a.object_id HAVING MAX(a.column_id) = COUNT(*))
GROUP BY t.schema_id, t.name, c.name, y.name, s.chosen;

SELECT 'goldilint export end';
GO
