package goldilint.sql.ddl.replay;

import goldilint.catalog.Catalog;
import goldilint.catalog.Names;
import goldilint.catalog.ObjectName;
import goldilint.source.Dialect;
import goldilint.source.Words;
import goldilint.sql.Statement;
import goldilint.sql.ddl.Change;
import goldilint.sql.ddl.Cursor;
import goldilint.sql.ddl.FromLists;
import goldilint.sql.ddl.Sequence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names that a project's DDL gives to objects, and the changes that touch each. */
final class Subjects {

    /** One name, whichever objects bear it in turn. */
    static final class Subject {
        private final Set<Sequence> creators = new HashSet<>();

        boolean hasOneCreator() {
            return creators.size() == 1;
        }
    }

    enum Use {
        CREATES,
        /** A rename gives this name to an object. */
        ARRIVES,
        CHANGES,
        READS,
        /** A drop or rename takes this name from an object. */
        LEAVES
    }

    record Touch(Subject subject, Use use) {}

    private static final Set<String> MEMBERS = Words.of("INDEX CONSTRAINT TRIGGER");

    private final Dialect dialect;
    private final List<Change> changes;
    private final Names<Subject> subjects;
    private final Names<ObjectName> synonyms;
    private @Nullable Map<String, Subject> tablesByMember;

    Subjects(List<Sequence> sequences, Dialect dialect) {
        this.dialect = dialect;
        changes = sequences.stream().flatMap(each -> each.changes().stream()).toList();
        subjects = new Names<>(dialect);
        synonyms = new Names<>(dialect);
        sequences.forEach(this::noteCreations);
        for (Change change : changes) {
            ObjectName other = change.other();
            if (change.verb() == Change.Verb.RENAME && other != null) {
                named(other, change);
            }
        }
    }

    private void noteCreations(Sequence sequence) {
        for (Change change : sequence.changes()) {
            ObjectName target = change.other();
            if (change.verb() == Change.Verb.CREATE) {
                subjects.computeIfAbsent(change.subject(), Subject::new)
                        .creators
                        .add(sequence);
            } else if (change.verb() == Change.Verb.ALIAS && target != null) {
                synonyms.put(change.subject(), target);
            }
        }
    }

    List<Touch> touchedBy(Change change) {
        List<Touch> touches = new ArrayList<>();
        if (change.verb() == Change.Verb.CREATE) {
            for (ObjectName source : FromLists.namesIn(change.statement(), dialect)) {
                Subject read = Catalog.resolve(subjects, synonyms, source, change.currentSchema());
                if (read != null) {
                    touches.add(new Touch(read, Use.READS));
                }
            }
        }
        Subject subject = change.viaMember() ? tableOfMember(change.subject()) : named(change.subject(), change);
        if (subject != null) {
            touches.add(new Touch(
                    subject,
                    switch (change.verb()) {
                        case CREATE -> Use.CREATES;
                        case DROP, RENAME -> Use.LEAVES;
                        default -> Use.CHANGES;
                    }));
        }
        ObjectName newName = change.other();
        if (newName != null) {
            touches.add(new Touch(named(newName, change), Use.ARRIVES));
        }
        return touches;
    }

    /** A name that no DDL creates may be a table of the snapshot, and changes to it need an order too. */
    private Subject named(ObjectName name, Change change) {
        Subject known = subjects.find(name, change.currentSchema());
        return known != null ? known : subjects.computeIfAbsent(name, Subject::new);
    }

    private @Nullable Subject tableOfMember(ObjectName member) {
        if (tablesByMember == null) {
            tablesByMember = new HashMap<>();
            for (Change change : changes) {
                if (!change.viaMember()
                        && (change.verb() == Change.Verb.CREATE || change.verb() == Change.Verb.EXTEND)) {
                    for (String name : membersNamedIn(change.statement())) {
                        tablesByMember.putIfAbsent(dialect.key(name), named(change.subject(), change));
                    }
                }
            }
        }
        return tablesByMember.get(dialect.key(member.name()));
    }

    private List<String> membersNamedIn(Statement statement) {
        List<String> members = new ArrayList<>();
        Cursor in = new Cursor(statement, dialect);
        while (!in.atEnd()) {
            if (MEMBERS.contains(in.next().keyword())) {
                in.accept("IF", "NOT", "EXISTS");
                members.add(in.peek(in.peek(1).is(".") ? 2 : 0).name(dialect));
            }
        }
        return members;
    }
}
