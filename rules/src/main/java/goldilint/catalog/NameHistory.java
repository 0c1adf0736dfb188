package goldilint.catalog;

import goldilint.source.Dialect;
import goldilint.source.Embedding;
import goldilint.source.SourceFile;
import goldilint.source.SourceSpan;
import goldilint.sql.Statement;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What names stand for at each point of a run: of a script with those that it calls, of a series of migrations, or of
 * the routines in one file. Look-ups may run on several threads once nothing more is put in.
 */
public final class NameHistory {
    /** A table or view, or the target of a synonym. A name that was dropped has neither. */
    public record Meaning(
            @Nullable Relation relation, @Nullable ObjectName target) {
        public static final Meaning NONE = new Meaning(null, null);
    }

    private record Run(SourceFile first, boolean stored) {}

    /** A point of a run, as the offsets of the calls that lead to it. */
    private static final class Moment implements Comparable<Moment> {
        final Run run;
        final int[] offsets;

        Moment(Run run, int... offsets) {
            this.run = run;
            this.offsets = offsets;
        }

        Moment inside(int offset) {
            int[] longer = Arrays.copyOf(offsets, offsets.length + 1);
            longer[offsets.length] = offset;
            return new Moment(run, longer);
        }

        @Override
        public int compareTo(Moment other) {
            return Arrays.compare(offsets, other.offsets);
        }
    }

    private final Dialect dialect;
    private final Set<String> changed = new HashSet<>();
    private final Map<SourceFile, Moment> starts = new HashMap<>();
    private final Map<Run, Names<NavigableMap<Moment, Meaning>>> runs = new HashMap<>();

    public NameHistory(Dialect dialect) {
        this.dialect = dialect;
    }

    public void noteCall(SourceFile caller, int offset, SourceFile called) {
        starts.put(called, moment(caller, offset, false));
    }

    public void noteMigration(SourceFile first, int turn, SourceFile migration) {
        starts.put(migration, new Moment(new Run(first, false), turn));
    }

    /** Takes a statement's change to a name. The run's first change also tells what the name meant until then. */
    public void put(Statement statement, ObjectName name, Meaning before, Meaning after) {
        changed.add(dialect.key(name.name()));
        SourceSpan span = statement.span();
        Moment now = moment(span.file(), span.start(), statement.context().stored());
        NavigableMap<Moment, Meaning> meanings =
                runs.computeIfAbsent(now.run, run -> new Names<>(dialect)).computeIfAbsent(name, TreeMap::new);
        if (meanings.isEmpty() && !now.run.stored()) {
            meanings.put(new Moment(now.run), before);
        }
        meanings.put(now, after);
    }

    /**
     * What the statement's own run made of a name, or null if it has no say.
     *
     * @param runsLater it is stored code or a view, which sees what the run leaves behind, if it leaves anything
     * @param anySchema the name may match as {@link Names#find} allows, and not only as {@link Names#near} does
     */
    public @Nullable Meaning find(
            ObjectName name,
            @Nullable String currentSchema,
            Statement statement,
            boolean runsLater,
            boolean anySchema) {
        for (boolean stored : statement.context().stored() ? new boolean[] {true, false} : new boolean[] {false}) {
            Moment now = moment(statement.span().file(), statement.span().start(), stored);
            Names<NavigableMap<Moment, Meaning>> names = runs.get(now.run);
            NavigableMap<Moment, Meaning> meanings = names == null
                    ? null
                    : anySchema ? names.find(name, currentSchema) : names.near(name, currentSchema);
            if (meanings != null) {
                Map.Entry<Moment, Meaning> entry = meanings.lastEntry();
                if (stored || !runsLater || entry.getValue().equals(Meaning.NONE)) {
                    entry = meanings.lowerEntry(now);
                }
                if (entry != null && !entry.getValue().equals(Meaning.NONE)) {
                    return entry.getValue();
                }
            }
        }
        return null;
    }

    boolean has(String name) {
        return changed.contains(dialect.key(name));
    }

    public boolean isEmpty() {
        return runs.isEmpty();
    }

    /** Every definition that a view has had. */
    Stream<View> views() {
        return runs.values().stream()
                .flatMap(names -> names.all().stream())
                .flatMap(meanings -> meanings.values().stream())
                .flatMap(meaning -> meaning.relation() instanceof View view ? Stream.of(view) : Stream.empty());
    }

    private Moment moment(SourceFile file, int offset, boolean stored) {
        Embedding.Turn turn = stored ? null : Embedding.turnAt(file, offset);
        if (turn != null) {
            return new Moment(new Run(turn.changelog(), false), turn.number(), offset);
        }
        Moment start = stored ? null : starts.get(file);
        return start == null ? new Moment(new Run(file, stored), offset) : start.inside(offset);
    }
}
