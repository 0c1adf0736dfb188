package goldilint.engine;

import goldilint.catalog.ObjectName;
import goldilint.source.Dialect;
import goldilint.source.Words;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes users' names and words into SQL so that they stay names and words. */
public final class SqlText {
    private static final Set<String> ORACLE_RESERVED = Words.of("ACCESS ADD ALL ALTER AND ANY AS ASC AUDIT BETWEEN BY "
            + "CHAR CHECK CLUSTER COLUMN COMMENT COMPRESS CONNECT CREATE CURRENT DATE DECIMAL DEFAULT DELETE "
            + "DESC DISTINCT DROP ELSE EXCLUSIVE EXISTS FILE FLOAT FOR FROM GRANT GROUP HAVING IDENTIFIED "
            + "IMMEDIATE IN INCREMENT INDEX INITIAL INSERT INTEGER INTERSECT INTO IS LEVEL LIKE LOCK LONG "
            + "MAXEXTENTS MINUS MLSLABEL MODE MODIFY NOAUDIT NOCOMPRESS NOT NOWAIT NULL NUMBER OF OFFLINE ON "
            + "ONLINE OPTION OR ORDER PCTFREE PRIOR PUBLIC RAW RENAME RESOURCE REVOKE ROW ROWID ROWNUM ROWS "
            + "SELECT SESSION SET SHARE SIZE SMALLINT START SUCCESSFUL SYNONYM SYSDATE TABLE THEN TO TRIGGER "
            + "UID UNION UNIQUE UPDATE USER VALIDATE VALUES VARCHAR VARCHAR2 VIEW WHENEVER WHERE WITH");

    private SqlText() {}

    public static String name(Dialect dialect, String stored) {
        boolean plain = dialect == Dialect.ORACLE && isUpperCaseWord(stored) && !ORACLE_RESERVED.contains(stored);
        return plain ? stored : dialect.quoted(stored);
    }

    public static String name(Dialect dialect, ObjectName object) {
        String schema = object.schema();
        return (schema == null ? "" : name(dialect, schema) + ".") + name(dialect, object.name());
    }

    public static String names(Dialect dialect, List<String> stored) {
        return stored.stream().map(each -> name(dialect, each)).collect(Collectors.joining(", "));
    }

    /** Comments out every line, whatever line ends the text holds. */
    public static String comment(String text) {
        return text.lines().map(line -> ("-- " + line).stripTrailing()).collect(Collectors.joining("\n"));
    }

    private static boolean isUpperCaseWord(String name) {
        for (int at = 0; at < name.length(); at++) {
            char c = name.charAt(at);
            boolean mayFollow = (c >= '0' && c <= '9') || c == '_' || c == '$' || c == '#';
            if (!(c >= 'A' && c <= 'Z') && !(at > 0 && mayFollow)) {
                return false;
            }
        }
        return !name.isEmpty();
    }
}
