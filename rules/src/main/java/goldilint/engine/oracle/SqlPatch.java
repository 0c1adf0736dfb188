package goldilint.engine.oracle;

import goldilint.algebra.SqlLiteral;
import goldilint.finding.Fix;
import java.util.List;

/** Attaches hints to a statement in the database, for one that cannot be edited. */
final class SqlPatch {
    private static final String COST =
            "Needs ADMINISTER SQL MANAGEMENT OBJECT. The patch applies to this exact statement only, and is not "
                    + "in your source.";

    private SqlPatch() {}

    /** Hints for the whole statement name no query block, so they can be given as they are. */
    static Fix.Alternative ofStatementHints(List<String> hints) {
        return new Fix.Alternative(
                "If the statement cannot be edited, attach the hint as a SQL patch.",
                """
                DECLARE
                  patch VARCHAR2(128);
                BEGIN
                  patch := DBMS_SQLDIAG.CREATE_SQL_PATCH(sql_id => '&sql_id', hint_text => %s);
                END;
                /""".formatted(SqlLiteral.string(String.join(" ", hints))),
                COST);
    }

    /** A patch must name tables by Oracle's own query blocks, which only the outline of a real cursor gives. */
    static Fix.Alternative ofOutline(List<String> hints) {
        return new Fix.Alternative(
                "If the statement cannot be edited, run the hinted form once and attach its outline to the original as a SQL patch.",
                """
                DECLARE
                  hints CLOB := %s;
                  patch VARCHAR2(128);
                BEGIN
                  FOR h IN (SELECT x.hint
                            FROM v$sql_plan p, XMLTABLE('/other_xml/outline_data/hint' PASSING XMLTYPE(p.other_xml)
                                                        COLUMNS hint VARCHAR2(4000) PATH '.') x
                            WHERE p.sql_id = '&hinted_sql_id' AND p.child_number = 0 AND p.other_xml IS NOT NULL) LOOP
                    hints := hints || ' ' || h.hint;
                  END LOOP;
                  patch := DBMS_SQLDIAG.CREATE_SQL_PATCH(sql_id => '&sql_id', hint_text => hints);
                END;
                /""".formatted(SqlLiteral.string(String.join(" ", hints))),
                COST);
    }
}
