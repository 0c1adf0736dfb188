package goldilint.stats.format;

import goldilint.catalog.TypedName;
import goldilint.source.InputException;
import goldilint.source.SourceSpan;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The values of one mapping in a snapshot: a table, a column, the system. Nothing changes it once it is read. */
public final class Entry {
    private final Shape shape;
    private final SourceSpan span;
    private final TypedName name;
    private final @Nullable Object[] values;
    /** A bit for each key's slot. */
    private long measured;

    private boolean override;

    /** The later entries whose values were merged into this one, by key. */
    private Map<Key<?>, Entry> givers = Map.of();

    public Entry(Shape shape, SourceSpan span, TypedName name) {
        this.shape = shape;
        this.span = span;
        this.name = name;
        this.values = new Object[shape.keys().size()];
    }

    /** An entry that is not listed under a name. */
    public Entry(Shape shape, SourceSpan span) {
        this(shape, span, new TypedName(List.of()));
    }

    public Shape shape() {
        return shape;
    }

    public SourceSpan span() {
        return span;
    }

    public TypedName name() {
        return name;
    }

    /** It comes from {@code --set} alone. */
    public boolean isOverride() {
        return override;
    }

    /** The file that holds it, or {@code --set}. */
    public String fileName() {
        return override ? "--set" : span.file().name();
    }

    /** Of the entries that were merged into this one, that which gave a key its value. */
    public Entry giverOf(Key<?> key) {
        return givers.getOrDefault(key, this);
    }

    void markOverride() {
        override = true;
    }

    public boolean has(Key<?> key) {
        return stored(key) != null;
    }

    /** Its value is read anew each time that it is asked for, and may then turn out to be wrong. */
    public boolean isDeferred(Key<?> key) {
        return stored(key) instanceof Supplier;
    }

    @SuppressWarnings("unchecked") // Only put() and defer() add a value, and they take the key's own type.
    public <T> @Nullable T get(Key<T> key) {
        Object value = stored(key);
        return (T) (value instanceof Supplier<?> deferred ? deferred.get() : value);
    }

    public <T> T getOr(Key<T> key, T fallback) {
        T value = get(key);
        return value == null ? fallback : value;
    }

    public <T> List<T> list(Key<List<T>> key) {
        return getOr(key, List.of());
    }

    public @Nullable Integer integer(Key<Long> key) {
        Long value = get(key);
        return value == null ? null : Math.toIntExact(value);
    }

    /** The constant that a choice such as {@code round_robin} names. */
    public <E extends Enum<E>> @Nullable E constant(Key<String> key, Class<E> type) {
        String choice = get(key);
        return choice == null ? null : Enum.valueOf(type, choice.toUpperCase(Locale.ROOT));
    }

    /** Null removes the key. */
    public <T> void put(Key<T> key, @Nullable T value) {
        values[key.slot()] = value;
    }

    /** For a value that is too large to hold for every table. */
    public <T> void defer(Key<T> key, Supplier<T> value) {
        values[key.slot()] = value;
    }

    /** Notes that an export looked for this value. Null says that it found none, and removes nothing. */
    public <T> void measure(Key<T> key, @Nullable T value) {
        measured |= 1L << key.slot();
        if (value != null) {
            put(key, value);
        }
    }

    /** Whether an export looked for this value, so that an older one is out of date. */
    public boolean isMeasured(Key<?> key) {
        return (measured & (1L << key.slot())) != 0;
    }

    public Entry copy() {
        return named(name);
    }

    /** A copy under another name. */
    public Entry named(TypedName otherName) {
        Entry copy = new Entry(shape, span, otherName);
        System.arraycopy(values, 0, copy.values, 0, values.length);
        copy.override = override;
        copy.givers = givers;
        return copy;
    }

    /** This entry with a later one's values on top. */
    public Entry with(Entry later) {
        Entry merged = copy();
        merged.override = override && later.override;
        shape.keys().forEach(key -> merged.take(key, this, later));
        // Tables stay apart in their list, so only the system's keys would lose their files.
        if (shape.equals(SystemKeys.SHAPE)) {
            merged.givers = new HashMap<>(givers);
            shape.keys().stream().filter(later::has).forEach(key -> merged.givers.put(key, later.giverOf(key)));
        }
        return merged;
    }

    /** Merges the entries that have the same identity, later ones on top, in the order of first mention. */
    public static <K> Map<K, Entry> mergedBy(List<Entry> entries, Function<Entry, K> identity) {
        Map<K, Entry> merged = new LinkedHashMap<>();
        entries.forEach(entry -> merged.merge(identity.apply(entry), entry, Entry::with));
        return merged;
    }

    public InputException error(String problem) {
        return override ? new InputException("--set: " + problem) : new InputException(span, problem);
    }

    private @Nullable Object stored(Key<?> key) {
        return key.shape().equals(shape) ? values[key.slot()] : null;
    }

    private <T> void take(Key<T> key, Entry earlier, Entry later) {
        if (!earlier.has(key)) {
            values[key.slot()] = later.stored(key);
        } else if (later.has(key)) {
            Supplier<T> merged = () ->
                    key.type().merge(Objects.requireNonNull(earlier.get(key)), Objects.requireNonNull(later.get(key)));
            values[key.slot()] = earlier.isDeferred(key) || later.isDeferred(key) ? merged : merged.get();
        }
    }
}
