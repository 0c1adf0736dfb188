package goldilint.sql.parse;

import goldilint.algebra.Hint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One hint as written.
 *
 * @param block the query block that a leading {@code @block} argument names
 * @param undefined it holds an undefined variable
 */
public record HintText(
        String name,
        @Nullable String block,
        List<Argument> arguments,
        boolean undefined,
        boolean misplaced,
        Hint.Written written) {
    /**
     * A name, number or keyword.
     *
     * @param path the parts of a dotted name
     */
    public record Argument(List<String> path, @Nullable String block) {
        public String text() {
            return String.join(".", path);
        }
    }
}
