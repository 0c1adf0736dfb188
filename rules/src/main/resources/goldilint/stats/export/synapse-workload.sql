-- Exports the recent statements for goldilint from a dedicated SQL pool in Azure Synapse Analytics.
-- Run it in the pool:
--   sqlcmd -S server -d pool -G -I -i workload.sql -o goldilint-workload.csv -W -u
-- or in SSMS with Query > Results To > Results to File.
--
-- It only reads sys.dm_pdw_exec_requests, and needs VIEW DATABASE STATE. That view keeps the last 10,000 requests,
-- and a pause or a change of scale empties it. Exports of several days can be given together.
-- The file holds the statements as they ran, with their literals. Keep it out of git.

-- The columns between PIECES and PIECE_TEXT.
DECLARE @figures int = 3;

SELECT 'goldilint workload 1 synapse';
SELECT 'request_id|PIECE|PIECES|total_elapsed_time|submit_time|end_time|PIECE_TEXT';
WITH recorded AS (
    -- The first column is cut at 4,000 characters, and the second is filled only then.
    SELECT r.request_id AS id, COALESCE(r.command2, r.command) AS whole,
        CONCAT(r.total_elapsed_time, '|', CONVERT(char(19), r.submit_time, 120), '|', CONVERT(char(19), r.end_time, 120)) AS figures
    FROM sys.dm_pdw_exec_requests r
    -- Requests that read only the catalog, or set an option, have no resource class.
    WHERE r.status = 'Completed' AND r.resource_class IS NOT NULL
), {{tsql-pieces.sql}}

SELECT 'goldilint workload end';
GO
