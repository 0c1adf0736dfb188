package goldilint.stats.format;

import goldilint.catalog.TypedName;
import goldilint.yaml.YamlNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The keys that one kind of mapping may have, in the order in which they are written. */
public final class Shape implements ValueType<Entry> {
    private final Map<String, Key<?>> keys = new LinkedHashMap<>();
    private final List<String> required = new ArrayList<>();

    <T> Key<T> key(String name, ValueType<T> type, String description) {
        Key<T> key = new Key<>(this, Objects.checkIndex(keys.size(), Long.SIZE), name, type, description);
        keys.put(name, key);
        return key;
    }

    <T> Key<T> requiredKey(String name, ValueType<T> type, String description) {
        required.add(name);
        return key(name, type, description);
    }

    public Collection<Key<?>> keys() {
        return keys.values();
    }

    @Override
    public Entry read(YamlNode node) {
        node.allowOnly(keys.keySet());
        for (String name : required) {
            if (node.get(name).isEmpty()) {
                throw node.error("'" + name + "' is missing.");
            }
        }
        Entry entry = new Entry(this, node.span());
        node.entries().forEach((name, value) -> {
            if (!value.isEmpty()) {
                read(entry, find(name).orElseThrow(), value);
            }
        });
        return entry;
    }

    @Override
    public Shape inner() {
        return this;
    }

    @Override
    public Entry merge(Entry earlier, Entry later) {
        return earlier.with(later);
    }

    @Override
    public Optional<Entry> override(List<TypedName.Part> path, YamlNode value) {
        if (path.isEmpty()) {
            return Optional.of(read(value));
        }
        return find(path.get(0).text()).flatMap(key -> override(key, path.subList(1, path.size()), value));
    }

    @Override
    public Map<String, Object> schema() {
        Map<String, Object> properties = new LinkedHashMap<>();
        for (Key<?> key : keys()) {
            Map<String, Object> property = ValueTypes.schema("description", key.description());
            property.putAll(key.type().schema());
            properties.put(key.name(), property);
        }
        Map<String, Object> schema =
                ValueTypes.schema("type", List.of("object", "null"), "additionalProperties", false);
        if (!required.isEmpty()) {
            schema.put("required", required);
        }
        schema.put("properties", properties);
        return schema;
    }

    Set<String> names() {
        return keys.keySet();
    }

    public Optional<Key<?>> find(String typed) {
        Key<?> exact = keys.get(typed);
        return exact != null
                ? Optional.of(exact)
                : YamlNode.match(typed, keys.keySet()).map(keys::get);
    }

    private static <T> void read(Entry entry, Key<T> key, YamlNode value) {
        if (value.isDeferred()) {
            entry.defer(key, () -> key.type().read(value));
        } else {
            entry.put(key, key.type().read(value));
        }
    }

    private <T> Optional<Entry> override(Key<T> key, List<TypedName.Part> rest, YamlNode value) {
        return key.type().override(rest, value).map(read -> {
            Entry entry = new Entry(this, value.span());
            entry.markOverride();
            entry.put(key, read);
            return entry;
        });
    }
}
