-- Exports statistics for goldilint from a dedicated SQL pool in Azure Synapse Analytics.
-- Run it in the pool:
--   sqlcmd -S server -d pool -G -I -i export.sql -o goldilint-export.csv -W -u
-- or in SSMS with Query > Results To > Results to File.
--
-- It only reads catalog and management views, and needs VIEW DEFINITION and VIEW DATABASE STATE.
-- Rowgroups, value ranges and dictionaries may need CONTROL on the database; without it, the script says what it skipped.

-- 1 exports the lowest and highest values of number and date columns. 0 exports no values.
-- Partition boundaries are part of a table's definition, and are always exported.
DECLARE @with_values bit = {{with_values}};

-- Every number is whole and every date has its own style, so language settings change nothing.
-- Names are put in double quotes, because they may hold the separator.
SELECT 'goldilint export 1 synapse';

SELECT 'NAME|VALUE';
SELECT CONCAT('exported', '|', CONVERT(char(10), GETDATE(), 126));
SELECT CONCAT('service_level', '|', CAST(DATABASEPROPERTYEX(DB_NAME(), 'ServiceObjective') AS nvarchar(60)));

SELECT 'SCHEMA_NAME|TABLE_NAME|STORAGE|DISTRIBUTION|PARTITION_RANGE';
SELECT CONCAT(QUOTENAME(SCHEMA_NAME(t.schema_id), '"'), '|', QUOTENAME(t.name, '"'), '|',
    CASE WHEN t.is_external = 1 THEN 'external' WHEN i.type = 5 THEN 'columnstore' WHEN i.type = 1 THEN 'rowstore' ELSE 'heap' END, '|',
    CASE d.distribution_policy WHEN 2 THEN 'hash' WHEN 3 THEN 'replicate' WHEN 4 THEN 'round_robin' END, '|',
    CASE f.boundary_value_on_right WHEN 1 THEN 'right' WHEN 0 THEN 'left' END)
FROM sys.tables t
LEFT JOIN sys.indexes i ON i.object_id = t.object_id AND i.index_id < 2
LEFT JOIN sys.pdw_table_distribution_properties d ON d.object_id = t.object_id
LEFT JOIN sys.partition_schemes s ON s.data_space_id = i.data_space_id
LEFT JOIN sys.partition_functions f ON f.function_id = s.function_id;

-- Rows are counted on the compute nodes, because sys.partitions holds only an estimate.
-- The name of a table's copy in a distribution ends in the number of that distribution.
-- Only those copies are counted, as in Microsoft's own query of segment ranges.
SELECT 'SCHEMA_NAME|TABLE_NAME|PARTITION_NUMBER|ROW_COUNT';
SELECT CONCAT(QUOTENAME(h.name, '"'), '|', QUOTENAME(t.name, '"'), '|', p.partition_number, '|', SUM(p.row_count))
FROM sys.tables t
JOIN sys.schemas h ON h.schema_id = t.schema_id
JOIN sys.pdw_table_mappings m ON m.object_id = t.object_id
JOIN sys.pdw_nodes_tables n ON n.name = m.physical_name AND SUBSTRING(m.physical_name, 40, 10) = CAST(n.distribution_id AS nvarchar(10))
    AND m.physical_name NOT LIKE '%HdTable%'
JOIN sys.dm_pdw_nodes_db_partition_stats p ON p.object_id = n.object_id AND p.pdw_node_id = n.pdw_node_id AND p.distribution_id = n.distribution_id
WHERE p.index_id < 2
GROUP BY h.name, t.name, p.partition_number;

-- The same counts for each distribution of a hashed table show its skew.
SELECT 'SCHEMA_NAME|TABLE_NAME|DISTRIBUTION_ID|DISTRIBUTION_ROWS';
SELECT CONCAT(QUOTENAME(h.name, '"'), '|', QUOTENAME(t.name, '"'), '|', p.distribution_id, '|', SUM(p.row_count))
FROM sys.tables t
JOIN sys.schemas h ON h.schema_id = t.schema_id
JOIN sys.pdw_table_distribution_properties d ON d.object_id = t.object_id AND d.distribution_policy = 2
JOIN sys.pdw_table_mappings m ON m.object_id = t.object_id
JOIN sys.pdw_nodes_tables n ON n.name = m.physical_name AND SUBSTRING(m.physical_name, 40, 10) = CAST(n.distribution_id AS nvarchar(10))
    AND m.physical_name NOT LIKE '%HdTable%'
JOIN sys.dm_pdw_nodes_db_partition_stats p ON p.object_id = n.object_id AND p.pdw_node_id = n.pdw_node_id AND p.distribution_id = n.distribution_id
WHERE p.index_id < 2 AND p.row_count > 0
GROUP BY h.name, t.name, p.distribution_id;

{{tsql-definitions.sql}}
SELECT CONCAT(QUOTENAME(SCHEMA_NAME(t.schema_id), '"'), '|', QUOTENAME(t.name, '"'), '|',
    'distribution', '|', QUOTENAME(c.name, '"'), '|', k.distribution_ordinal)
FROM sys.tables t
JOIN sys.pdw_column_distribution_properties k ON k.object_id = t.object_id
JOIN sys.columns c ON c.object_id = k.object_id AND c.column_id = k.column_id
WHERE k.distribution_ordinal > 0;
SELECT CONCAT(QUOTENAME(SCHEMA_NAME(t.schema_id), '"'), '|', QUOTENAME(t.name, '"'), '|',
    'order', '|', QUOTENAME(c.name, '"'), '|', k.column_store_order_ordinal)
FROM sys.tables t
JOIN sys.index_columns k ON k.object_id = t.object_id
JOIN sys.columns c ON c.object_id = k.object_id AND c.column_id = k.column_id
WHERE k.column_store_order_ordinal > 0;

SELECT 'SCHEMA_NAME|TABLE_NAME|COMPRESSED_GROUPS|COMPRESSED_ROWS|DELTA_GROUPS|DELTA_ROWS|DELETED_ROWS';
BEGIN TRY
  EXEC sp_executesql N'
    SELECT CONCAT(QUOTENAME(h.name, ''"''), ''|'', QUOTENAME(t.name, ''"''), ''|'',
        SUM(CASE WHEN g.state = 3 THEN 1 ELSE 0 END), ''|'', SUM(CASE WHEN g.state = 3 THEN g.total_rows ELSE 0 END), ''|'',
        SUM(CASE WHEN g.state < 3 THEN 1 ELSE 0 END), ''|'', SUM(CASE WHEN g.state < 3 THEN g.total_rows ELSE 0 END), ''|'',
        SUM(CASE WHEN g.state = 3 THEN g.deleted_rows ELSE 0 END))
    FROM sys.tables t
    JOIN sys.schemas h ON h.schema_id = t.schema_id
    JOIN sys.pdw_table_mappings m ON m.object_id = t.object_id
    JOIN sys.pdw_nodes_tables n ON n.name = m.physical_name AND SUBSTRING(m.physical_name, 40, 10) = CAST(n.distribution_id AS nvarchar(10))
        AND m.physical_name NOT LIKE ''%HdTable%''
    JOIN sys.pdw_nodes_column_store_row_groups g ON g.object_id = n.object_id AND g.pdw_node_id = n.pdw_node_id AND g.distribution_id = n.distribution_id
    WHERE g.state IN (1, 2, 3)
    GROUP BY h.name, t.name;';
END TRY
BEGIN CATCH
  SELECT CONCAT('goldilint export skipped the rowgroups in sys.pdw_nodes_column_store_row_groups (error ', ERROR_NUMBER(), ')');
END CATCH;

-- The value ranges of two distributions, and of at most 200 rowgroups a table. One more row for each column sums up the rest.
-- Segments number their columns without gaps, so a table with a dropped or computed column is left out.
SELECT 'SCHEMA_NAME|TABLE_NAME|COLUMN_NAME|DATA_TYPE|DISTRIBUTION_ID|PARTITION_NUMBER|SEGMENT_ID|ROW_COUNT|ENCODING_TYPE|MIN_DATA_ID|MAX_DATA_ID';
BEGIN TRY
  EXEC sp_executesql N'
    WITH numbered AS (
        SELECT m.object_id, s.distribution_id, p.partition_number, s.segment_id, s.column_id, s.row_count,
            s.encoding_type, s.has_nulls, s.min_data_id, s.max_data_id,
            DENSE_RANK() OVER (PARTITION BY m.object_id ORDER BY s.distribution_id, p.partition_number, s.segment_id) AS serial
        FROM sys.pdw_table_mappings m
        JOIN sys.pdw_nodes_tables n ON n.name = m.physical_name AND SUBSTRING(m.physical_name, 40, 10) = CAST(n.distribution_id AS nvarchar(10))
            AND m.physical_name NOT LIKE ''%HdTable%''
        JOIN sys.pdw_nodes_partitions p ON p.object_id = n.object_id AND p.pdw_node_id = n.pdw_node_id AND p.distribution_id = n.distribution_id
        JOIN sys.pdw_nodes_column_store_segments s ON s.partition_id = p.partition_id AND s.pdw_node_id = p.pdw_node_id AND s.distribution_id = p.distribution_id
    ), sampled AS (
        SELECT n.*, CASE WHEN n.distribution_id <= 2 AND (n.serial - 1) % (COALESCE(MAX(CASE WHEN n.distribution_id <= 2 THEN n.serial END) OVER (PARTITION BY n.object_id), 0) / 200 + 1) = 0
            THEN n.serial END AS chosen
        FROM numbered n
    )
    SELECT CONCAT(QUOTENAME(h.name, ''"''), ''|'', QUOTENAME(t.name, ''"''), ''|'',
        QUOTENAME(c.name, ''"''), ''|'', y.name, ''|'', MIN(s.distribution_id), ''|'', MIN(s.partition_number), ''|'',
        CASE WHEN s.chosen IS NOT NULL THEN MIN(s.segment_id) END, ''|'', MAX(s.row_count), ''|'', MAX(s.encoding_type), ''|'',
        CASE WHEN @with_values = 1 THEN MIN(s.min_data_id) END, ''|'', CASE WHEN @with_values = 1 THEN MAX(s.max_data_id) END)
    FROM sampled s
    JOIN sys.tables t ON t.object_id = s.object_id
    JOIN sys.schemas h ON h.schema_id = t.schema_id
    JOIN sys.columns c ON c.object_id = s.object_id AND c.column_id = s.column_id
    JOIN sys.types y ON y.user_type_id = c.system_type_id
    WHERE NOT (s.has_nulls = 1 AND s.min_data_id = s.max_data_id)
        AND y.name IN (''bit'', ''tinyint'', ''smallint'', ''int'', ''bigint'', ''date'', ''smalldatetime'', ''datetime'', ''datetime2'')
        AND t.object_id IN (SELECT a.object_id FROM sys.columns a WHERE a.is_computed = 0 GROUP BY a.object_id HAVING MAX(a.column_id) = COUNT(*))
    GROUP BY h.name, t.name, c.name, y.name, s.chosen;',
    N'@with_values bit', @with_values;
END TRY
BEGIN CATCH
  SELECT CONCAT('goldilint export skipped the value ranges in sys.pdw_nodes_column_store_segments (error ', ERROR_NUMBER(), ')');
END CATCH;

-- Whether a column would make a good hash key: whether it holds NULLs, and the entries of its largest dictionary.
SELECT 'SCHEMA_NAME|TABLE_NAME|COLUMN_NAME|HAS_NULLS|MIN_DISTINCT';
BEGIN TRY
  EXEC sp_executesql N'
    WITH parts AS (
        SELECT m.object_id, p.partition_id, p.pdw_node_id, p.distribution_id
        FROM sys.pdw_table_mappings m
        JOIN sys.pdw_nodes_tables n ON n.name = m.physical_name AND SUBSTRING(m.physical_name, 40, 10) = CAST(n.distribution_id AS nvarchar(10))
            AND m.physical_name NOT LIKE ''%HdTable%''
        JOIN sys.pdw_nodes_partitions p ON p.object_id = n.object_id AND p.pdw_node_id = n.pdw_node_id AND p.distribution_id = n.distribution_id
    ), segments AS (
        SELECT p.object_id, s.column_id, MAX(CAST(s.has_nulls AS int)) AS has_nulls
        FROM parts p
        JOIN sys.pdw_nodes_column_store_segments s ON s.partition_id = p.partition_id AND s.pdw_node_id = p.pdw_node_id AND s.distribution_id = p.distribution_id
        GROUP BY p.object_id, s.column_id
    ), dictionaries AS (
        SELECT p.object_id, d.column_id, MAX(d.entry_count) AS entries
        FROM parts p
        JOIN sys.pdw_nodes_column_store_dictionaries d ON d.partition_id = p.partition_id AND d.pdw_node_id = p.pdw_node_id AND d.distribution_id = p.distribution_id
        GROUP BY p.object_id, d.column_id
    )
    SELECT CONCAT(QUOTENAME(h.name, ''"''), ''|'', QUOTENAME(t.name, ''"''), ''|'', QUOTENAME(c.name, ''"''), ''|'', s.has_nulls, ''|'', d.entries)
    FROM segments s
    JOIN sys.tables t ON t.object_id = s.object_id
    JOIN sys.schemas h ON h.schema_id = t.schema_id
    JOIN sys.columns c ON c.object_id = s.object_id AND c.column_id = s.column_id
    LEFT JOIN dictionaries d ON d.object_id = s.object_id AND d.column_id = s.column_id
    WHERE t.object_id IN (SELECT a.object_id FROM sys.columns a WHERE a.is_computed = 0 GROUP BY a.object_id HAVING MAX(a.column_id) = COUNT(*));';
END TRY
BEGIN CATCH
  SELECT CONCAT('goldilint export skipped the NULLs and dictionaries in sys.pdw_nodes_column_store_dictionaries (error ', ERROR_NUMBER(), ')');
END CATCH;

SELECT 'goldilint export end';
GO
