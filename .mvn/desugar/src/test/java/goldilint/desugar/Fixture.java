package goldilint.desugar;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Each kind of lambda, method reference and record component, with what it gives. */
public final class Fixture implements Supplier<List<Object>> {
    private final String own = "own";

    private interface Greeter {
        default String greet() {
            Supplier<String> inInterface = () -> "hello " + name();
            return inInterface.get();
        }

        String name();
    }

    private record Empty() {}

    private record Every(boolean z, char c, byte b, short s, int i, long j, float f, double d, String text) {
        String nested() {
            return Stream.of(text).map(each -> each + i + j).findFirst().orElseThrow();
        }
    }

    @Override
    public List<Object> get() {
        long wide = 1L << 40;
        double half = own.length() / 6.0;
        BiFunction<Integer, String, String> capturing = (number, text) -> own + wide + half + number + text;
        Function<String, Integer> boxing = String::length;
        Function<Integer, Long> unboxing = Fixture::twice;
        ToLongFunction<Character> character = Fixture::twice;
        IntToDoubleFunction widening = Fixture::twice;
        LongSupplier generic = Stream.of(7).iterator()::next;
        Function<String, StringBuilder> constructor = StringBuilder::new;
        IntFunction<String[]> array = String[]::new;
        Function<List<String>, Integer> ofInterface = List::size;
        AtomicLong sum = new AtomicLong();
        Consumer<Long> dropsResult = sum::addAndGet;
        dropsResult.accept(wide);
        Supplier<Supplier<String>> capturingNothing = () -> () -> "constant";
        Greeter greeter = own::toString;
        List<Object> results = new ArrayList<>(Arrays.asList(
                capturing.apply(1, "x"),
                boxing.apply("four"),
                unboxing.apply(21),
                character.applyAsLong('A'),
                widening.applyAsDouble(3),
                generic.getAsLong(),
                constructor.apply("built").toString(),
                array.apply(2).length,
                ofInterface.apply(List.of("a")),
                sum.get(),
                greeter.greet(),
                Stream.generate(capturingNothing).limit(2).distinct().count(),
                new Empty().hashCode(),
                List.of(new Empty()).contains(new Empty()),
                every(0, "a").nested()));
        List<Every> records = List.of(
                every(0, "a"), every(0, "a"), every(-0.0, "a"), every(Double.NaN, "a"), every(0, "b"), every(0, null));
        for (Every record : records) {
            results.add(record.hashCode());
            records.forEach(other -> results.add(record.equals(other)));
            results.add(Arrays.<Object>asList(null, "other").indexOf(record));
        }
        return results;
    }

    private static Every every(double d, String text) {
        return new Every(true, 'c', (byte) -1, (short) 2, 3, 1L << 35, 0.5f, d, text);
    }

    private static long twice(long value) {
        return 2 * value;
    }
}
