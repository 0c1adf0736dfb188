-- Exports the costliest statements for goldilint from Oracle 11.2 or later, into goldilint-workload.csv.
-- Run it with SQL*Plus or SQLcl:  sqlplus -S app@prod @workload.sql
--
-- It only reads V$SQL, which needs SELECT_CATALOG_ROLE and no pack. On RAC, run it on each instance.
-- The file holds the statements as they ran, with their literals. Keep it out of git.

-- How many statements to export. Those that differ only in their literals count as one.
DEFINE top = "500"

{{oracle-settings.sql}}
SPOOL goldilint-workload.csv
SET TERMOUT OFF

-- A text comes in pieces of 100 characters, between tildes and with \n for a line end, so that no client cuts, trims or wraps it.
PROMPT goldilint workload 1 oracle
PROMPT SQL_ID,PIECE,PIECES,EXECUTIONS,ELAPSED_TIME,BUFFER_GETS,DISK_READS,PX_SERVERS_EXECUTIONS,PARSING_SCHEMA_NAME,FIRST_LOAD_TIME,LAST_ACTIVE_TIME,PIECE_TEXT
DECLARE
  whole CLOB;
  pieces PLS_INTEGER;
BEGIN
  FOR r IN (
    SELECT * FROM (
      SELECT MAX(s.sql_id) KEEP (DENSE_RANK LAST ORDER BY s.elapsed_time) AS sql_id, s.parsing_schema_name,
             SUM(s.executions) AS executions, SUM(s.elapsed_time) AS elapsed_time,
             SUM(s.buffer_gets) AS buffer_gets, SUM(s.disk_reads) AS disk_reads,
             SUM(s.px_servers_executions) AS px_servers_executions,
             MIN(s.first_load_time) AS first_load_time, MAX(s.last_active_time) AS last_active_time
      FROM v$sql s
      -- CREATE TABLE, INSERT, SELECT, UPDATE, DELETE and MERGE.
      WHERE s.command_type IN (1, 2, 3, 6, 7, 189)
        AND s.parsing_schema_name NOT IN ('SYS', 'SYSTEM', 'DBSNMP', 'SYSMAN', 'AUDSYS', 'XDB', 'MDSYS', 'CTXSYS', 'ORACLE_OCM')
      -- The literals of stored code are part of its source, so its statements stay apart.
      GROUP BY s.parsing_schema_name,
        CASE WHEN s.program_id = 0 AND s.force_matching_signature <> 0 THEN TO_CHAR(s.force_matching_signature) ELSE s.sql_id END
      HAVING SUM(s.executions) > 0
      ORDER BY SUM(s.elapsed_time) DESC)
    WHERE ROWNUM <= &top)
  LOOP
    BEGIN
      SELECT s.sql_fulltext INTO whole FROM v$sql s WHERE s.sql_id = r.sql_id AND ROWNUM = 1;
      pieces := CEIL(NVL(DBMS_LOB.GETLENGTH(whole), 0) / 100);
      DBMS_OUTPUT.PUT_LINE(r.sql_id || ',0,' || pieces || ',' || r.executions || ',' || r.elapsed_time
          || ',' || r.buffer_gets || ',' || r.disk_reads || ',' || r.px_servers_executions
          || ',"' || r.parsing_schema_name || '",' || r.first_load_time
          || ',' || TO_CHAR(r.last_active_time, 'YYYY-MM-DD HH24:MI:SS', 'NLS_CALENDAR=GREGORIAN') || ',');
      FOR piece IN 1 .. pieces LOOP
        DBMS_OUTPUT.PUT_LINE(r.sql_id || ',' || piece || ',,,,,,,,,,"~'
            || REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(DBMS_LOB.SUBSTR(whole, 100, piece * 100 - 99),
                 '\', '\\'), CHR(10), '\n'), CHR(13), '\r'), CHR(0), ' '), '"', '""') || '~"');
      END LOOP;
    -- The cursor has aged out since it was listed.
    EXCEPTION WHEN NO_DATA_FOUND THEN NULL;
    END;
  END LOOP;
  DBMS_OUTPUT.PUT_LINE('goldilint workload end');
END;
/
SPOOL OFF
SET TERMOUT ON
PROMPT Wrote goldilint-workload.csv
EXIT
