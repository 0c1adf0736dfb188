package goldilint.engine.movement;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The values that are equal in all of some rows, through the joins and views that the rows have passed.
 *
 * @param classes for each value, one that stands for all its equals
 * @param orNull for a key of the optional side of an outer join, the key that it equals unless it is NULL
 */
record EqualKeys(Map<String, String> classes, Map<String, String> orNull) {
    static final EqualKeys NONE = new EqualKeys(Map.of(), Map.of());

    /** Those of both, in a copy that can be added to. */
    EqualKeys and(EqualKeys other) {
        EqualKeys both = new EqualKeys(new HashMap<>(classes), new HashMap<>(orNull));
        both.classes.putAll(other.classes);
        both.orNull.putAll(other.orNull);
        return both;
    }

    void add(String one, String other) {
        String from = classOf(one);
        String to = classOf(other);
        if (!from.equals(to)) {
            classes.put(from, to);
        }
    }

    String classOf(String id) {
        String found = id;
        for (String next = classes.get(found); next != null; next = classes.get(found)) {
            found = next;
        }
        return found;
    }

    List<String> classesOf(List<HashKey> keys) {
        return ShortLists.map(keys, key -> classOf(key.id()));
    }

    boolean same(String one, String other) {
        return classOf(one).equals(classOf(other));
    }

    /** Whether rows that are hashed on one value are in place for a join on another. A NULL matches nowhere. */
    boolean serves(String hashed, String joined) {
        String preserved = orNull.get(joined);
        return same(hashed, joined) || (preserved != null && serves(hashed, preserved));
    }
}
