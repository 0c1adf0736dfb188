-- Exports the costliest statements for goldilint from the Query Store of SQL Server 2016 or later, or Azure SQL.
-- Run it in the database that holds the tables:
--   sqlcmd -S server -d database -i workload.sql -o goldilint-workload.csv -W -u
-- or in SSMS with Query > Results To > Results to File.
--
-- It only reads catalog views, and needs VIEW DATABASE STATE. Query Store must be on.
-- The file holds the statements as they ran, with their literals. Keep it out of git.
SET NOCOUNT ON;
SET DEADLOCK_PRIORITY LOW;

-- How many statements to export, and from how many days. Those that differ only in their literals count as one.
DECLARE @top int = 500;
DECLARE @days int = 7;

-- The columns between PIECES and PIECE_TEXT.
DECLARE @figures int = 7;

SELECT 'goldilint workload 1 sqlserver';
SELECT 'query_id|PIECE|PIECES|count_executions|avg_duration|avg_logical_io_reads|avg_physical_io_reads|max_dop|first_execution_time|last_execution_time|PIECE_TEXT';
WITH costliest AS (
    SELECT TOP (@top) MIN(q.query_id) AS query_id, SUM(s.count_executions) AS executions,
        SUM(s.count_executions * s.avg_duration) AS duration,
        SUM(s.count_executions * s.avg_logical_io_reads) AS logical_reads,
        SUM(s.count_executions * s.avg_physical_io_reads) AS physical_reads,
        MAX(s.max_dop) AS max_dop, MIN(s.first_execution_time) AS first_run, MAX(s.last_execution_time) AS last_run
    FROM sys.query_store_runtime_stats s
    JOIN sys.query_store_plan p ON p.plan_id = s.plan_id
    JOIN sys.query_store_query q ON q.query_id = p.query_id
    WHERE s.last_execution_time >= DATEADD(day, -@days, SYSDATETIMEOFFSET()) AND q.is_internal_query = 0
    -- The literals of stored code are part of its source, so its statements stay apart.
    GROUP BY q.query_hash, CASE WHEN q.object_id <> 0 THEN q.query_id END
    HAVING SUM(s.count_executions) > 0
    ORDER BY SUM(s.count_executions * s.avg_duration) DESC, MIN(q.query_id)
), recorded AS (
    SELECT c.query_id AS id, t.query_sql_text AS whole,
        CONCAT(c.executions, '|', CAST(c.duration / c.executions AS decimal(28, 2)), '|',
            CAST(c.logical_reads / c.executions AS decimal(28, 2)), '|', CAST(c.physical_reads / c.executions AS decimal(28, 2)), '|',
            c.max_dop, '|', CONVERT(char(19), c.first_run, 120), '|', CONVERT(char(19), c.last_run, 120)) AS figures
    FROM costliest c
    JOIN sys.query_store_query q ON q.query_id = c.query_id
    JOIN sys.query_store_query_text t ON t.query_text_id = q.query_text_id
    WHERE t.has_restricted_text = 0 AND t.is_part_of_encrypted_module = 0
), {{tsql-pieces.sql}}

SELECT 'goldilint workload end';
GO
