-- Row data, exported on request: the 50 commonest values of each skewed column, in tables of 10,000 rows or more.
SELECT 'SCHEMA_NAME|TABLE_NAME|COLUMN_NAME|FREQUENT_VALUE|FREQUENT_ROWS';
BEGIN TRY
  EXEC sp_executesql N'
    SELECT CONCAT(QUOTENAME(SCHEMA_NAME(t.schema_id), ''"''), ''|'', QUOTENAME(t.name, ''"''), ''|'',
        QUOTENAME(c.name, ''"''), ''|'', QUOTENAME(f.shown, ''"''), ''|'', CAST(f.equal_rows AS bigint))
{{sqlserver-histograms.sql}}
    CROSS APPLY (SELECT TOP (50) v.shown, g.equal_rows
        FROM sys.dm_db_stats_histogram(t.object_id, newest.stats_id) g
        CROSS APPLY (SELECT RTRIM(CONVERT(nvarchar(60), g.range_high_key, 126)) AS shown) v
        WHERE g.equal_rows > 1 AND LEN(v.shown) < 32 AND CHARINDEX(CHAR(10), v.shown) + CHARINDEX(CHAR(13), v.shown) = 0
        ORDER BY g.equal_rows DESC, g.step_number) f
    WHERE h.skewed = 1 AND h.all_rows >= 10000 AND y.name IN (''bit'', ''tinyint'', ''smallint'', ''int'', ''bigint'',
        ''decimal'', ''numeric'', ''date'', ''smalldatetime'', ''datetime'', ''datetime2'', ''char'', ''varchar'', ''nchar'', ''nvarchar'');';
END TRY
BEGIN CATCH
  SELECT CONCAT('goldilint export skipped the frequent values in sys.dm_db_stats_histogram (error ', ERROR_NUMBER(), ')');
END CATCH;

