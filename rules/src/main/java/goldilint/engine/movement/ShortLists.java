package goldilint.engine.movement;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A search makes millions of lists of one or two items, for which a stream costs more than the work. */
final class ShortLists {
    private ShortLists() {}

    static <T, R> List<R> map(List<T> items, Function<T, R> change) {
        List<R> changed = new ArrayList<>(items.size());
        for (int at = 0; at < items.size(); at++) {
            changed.add(change.apply(items.get(at)));
        }
        return changed;
    }
}
