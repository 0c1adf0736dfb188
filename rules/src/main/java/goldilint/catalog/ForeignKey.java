package goldilint.catalog;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An enforced foreign key, as its parent sees it.
 *
 * @param cascaded the keys that point at the child, where the parent's deletes cascade to it
 */
public record ForeignKey(Table child, Constraint constraint, List<ForeignKey> cascaded) {
    /** The key that it references is not recorded, so it is the one with the same names, or else any of the same types. */
    public boolean isRekeyedBy(Table parent, Set<String> assigned) {
        List<List<String>> keys = parent.indexes().stream()
                .filter(Index::unique)
                .map(Index::columns)
                .filter(key -> families(parent, key).equals(families(child, constraint.columns())))
                .toList();
        return !keys.isEmpty()
                && (keys.contains(constraint.columns()) ? List.of(constraint.columns()) : keys)
                        .stream().allMatch(key -> key.stream().anyMatch(assigned::contains));
    }

    private static List<ColumnType.Family> families(Table table, List<String> columns) {
        return columns.stream()
                .map(name -> table.columns().typeOf(name).family())
                .toList();
    }

    /** This key and those that its deletes reach. */
    public Stream<ForeignKey> andCascaded() {
        return Stream.concat(Stream.of(this), cascaded.stream().flatMap(ForeignKey::andCascaded));
    }

    public ForeignKey withTable(Table changed) {
        return new ForeignKey(
                child.equals(changed) ? changed : child,
                constraint,
                cascaded.stream().map(key -> key.withTable(changed)).toList());
    }
}
