package goldilint.engine.movement;

import goldilint.algebra.RowSource.Role;
import goldilint.algebra.TableUse;
import goldilint.catalog.Distribution;
import goldilint.catalog.Storage;
import goldilint.catalog.Table;
import goldilint.engine.Move;
import goldilint.engine.Move.Cause;
import goldilint.engine.Skew;
import goldilint.engine.movement.PoolStep.Grouping;
import goldilint.engine.movement.PoolStep.Joining;
import goldilint.engine.movement.PoolStep.KeyPair;
import goldilint.engine.movement.PoolStep.Loading;
import goldilint.engine.movement.PoolStep.LocalStep;
import goldilint.engine.movement.PoolStep.SetOperation;
import goldilint.engine.movement.PoolStep.StepRows;
import goldilint.engine.movement.PoolStep.TableRows;
import goldilint.finding.Lazy;
import goldilint.sim.distribution.HashedRows;
import goldilint.sim.distribution.MovementService;
import goldilint.source.MissingInput;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the cheapest moves for a plan. As Synapse's optimizer does, it keeps for each step the cheapest way to leave
 * the rows in each place, since a later step may want them there (Shankar and others, "Query Optimization in Microsoft
 * SQL Server PDW").
 *
 * @param guessedShare the part of a guessed number of rows that counts
 * @param known the statement's ways under earlier designs, so that only the steps above a changed table are planned again
 */
record MoveSearch(
        Function<Table, Distribution> distributionOf,
        double guessedShare,
        TableSkews skews,
        MovementService service,
        Map<PoolStep, Map<List<Distribution>, List<PlacedRows>>> known) {
    private static final int WAYS_KEPT = 6;

    /** Assumed: a grouping on this many columns is there to remove duplicates, and leaves many rows. */
    private static final int MANY_KEYS = 10;

    /**
     * Why rows move: the left side of each pair is theirs.
     *
     * @param unsized they are joined to rows of unknown number, which may be few enough to move in their place
     */
    private record Purpose(Cause cause, List<KeyPair> keys, List<Table> joinedTo, boolean unsized) {
        Purpose(Cause cause, List<KeyPair> keys, List<Table> joinedTo) {
            this(cause, keys, joinedTo, false);
        }

        static Purpose joining(List<KeyPair> keys, StepRows other) {
            return new Purpose(Cause.JOIN, keys, other.tables(), other.guess() == MissingInput.TABLE_SIZE);
        }
    }

    PlacedRows cheapest(PoolStep step) {
        return ways(step).get(0);
    }

    /** Cheapest first. */
    private List<PlacedRows> ways(PoolStep step) {
        if (step instanceof TableRows || step instanceof Loading) {
            return searched(step);
        }
        return known.computeIfAbsent(step, first -> new HashMap<>())
                .computeIfAbsent(ShortLists.map(step.out().tables(), distributionOf), unseen -> searched(step));
    }

    /** An input with all of its step's tables is planned again whenever that is, so keeping its ways would be of no use. */
    private List<PlacedRows> ways(PoolStep input, PoolStep step) {
        return input.out().tables().size() == step.out().tables().size() ? searched(input) : ways(input);
    }

    /** A move costs the same wherever its rows lay, so only the cheapest way of an input is ever moved. */
    private List<PlacedRows> searched(PoolStep step) {
        List<PlacedRows> ways = new ArrayList<>();
        if (step instanceof TableRows read) {
            return List.of(read(read));
        } else if (step instanceof Joining join) {
            List<PlacedRows> lefts = ways(join.left(), step);
            List<PlacedRows> rights = ways(join.right(), step);
            for (int left = 0; left < lefts.size(); left++) {
                for (int right = 0; right < rights.size(); right++) {
                    join(join, lefts.get(left), left == 0, rights.get(right), right == 0, ways);
                }
            }
        } else if (step instanceof Grouping grouping) {
            List<PlacedRows> inputs = ways(grouping.input(), step);
            EqualKeys equal = grouping.input().out().equal();
            Set<String> keys = new HashSet<>(equal.classesOf(grouping.keys()));
            Predicate<PlacedRows> together = input -> input.replicated()
                    || (!input.hashedOn().isEmpty()
                            && input.hashedOn().stream().map(equal::classOf).allMatch(keys::contains));
            inputs.stream().filter(together).forEach(input -> ways.add(over(grouping, input)));
            if (!together.test(inputs.get(0))) {
                regroup(grouping, inputs.get(0), ways);
            }
        } else if (step instanceof SetOperation set) {
            combine(set, ShortLists.map(set.branches(), branch -> ways(branch, step)), ways);
        } else if (step instanceof Loading load) {
            ways(load.input()).forEach(input -> ways.add(over(load, load(load, input))));
        } else if (step instanceof LocalStep local) {
            ways(local.input(), step)
                    .forEach(input -> ways.add(
                            local.gathers() ? over(local, input).withHashKeys(List.of()) : over(local, input)));
        }
        if (ways.size() == 1) {
            return List.of(ways.get(0));
        }
        ways.sort(Comparator.comparingDouble(PlacedRows::cost));
        Set<List<Object>> places = new HashSet<>();
        List<PlacedRows> kept = new ArrayList<>();
        for (PlacedRows way : ways) {
            if (kept.size() < WAYS_KEPT
                    && places.add(List.of(
                            way.replicated(),
                            way.displaced(),
                            ShortLists.map(way.hashedOn(), step.out().equal()::classOf)))) {
                kept.add(way);
            }
        }
        return List.copyOf(kept);
    }

    private static PlacedRows over(PoolStep step, PlacedRows input) {
        return PlacedRows.of(step, List.of(input), input);
    }

    /** A replicated table is changed through its master copy, which is spread over the distributions. */
    private PlacedRows read(TableRows read) {
        if (!(read.source() instanceof TableUse use) || use.table().storage() == Storage.EXTERNAL) {
            return new PlacedRows(read, List.of(), read.source() == null, List.of(), 1, false, read.changed(), 0, null);
        }
        Distribution distribution = distributionOf.apply(use.table());
        return new PlacedRows(
                read,
                List.of(),
                distribution.method() == Distribution.Method.REPLICATE && !read.changed(),
                distribution.columns().stream()
                        .map(column -> HashKey.idOf(use.id(), column))
                        .toList(),
                skews.of(use.table(), distribution).multiple(),
                false,
                read.changed(),
                0,
                null);
    }

    private void join(
            Joining join,
            PlacedRows left,
            boolean movesLeft,
            PlacedRows right,
            boolean movesRight,
            List<PlacedRows> ways) {
        BiConsumer<PlacedRows, PlacedRows> add = (one, other) -> ways.add(joined(join, one, other));
        // Every distribution would return a preserved row that finds no match there, so that side cannot be a copy.
        boolean copiesLeft = join.role() == Role.INNER;
        boolean copiesRight = !join.full();
        if ((left.replicated() && (copiesLeft || right.replicated()))
                || (right.replicated() && copiesRight)
                || isCollocated(left, right, join.on())) {
            add.accept(left, right);
            return;
        }
        List<KeyPair> mirrored = ShortLists.map(join.on(), KeyPair::mirrored);
        Purpose ofLeft = Purpose.joining(join.on(), join.right().out());
        Purpose ofRight = Purpose.joining(mirrored, join.left().out());
        List<KeyPair> leftOn = movesRight ? inPlace(left, join.on()) : List.of();
        List<KeyPair> rightOn = movesLeft ? inPlace(right, mirrored) : List.of();
        if (!leftOn.isEmpty()) {
            add.accept(left, shuffled(right, sides(leftOn, KeyPair::right), ofRight));
        }
        if (!rightOn.isEmpty()) {
            add.accept(shuffled(left, sides(rightOn, KeyPair::right), ofLeft), right);
        }
        if (movesLeft && movesRight && (!join.on().isEmpty() || join.full())) {
            for (List<KeyPair> on : hashable(join.on())) {
                add.accept(
                        shuffled(left, sides(on, KeyPair::left), ofLeft),
                        shuffled(right, sides(on, KeyPair::right), ofRight));
            }
        }
        if (movesRight && copiesRight) {
            add.accept(left, broadcast(right, ofRight));
        }
        if (movesLeft && copiesLeft) {
            add.accept(broadcast(left, ofLeft), right);
        }
    }

    /** The joined rows lie as those of the side that is no copy, or that lies less evenly. */
    private static PlacedRows joined(Joining join, PlacedRows left, PlacedRows right) {
        boolean inner = join.role() == Role.INNER;
        boolean asRight = left.replicated() || (inner && right.fullest() > left.fullest());
        PlacedRows like = asRight ? right : left;
        PlacedRows joined = PlacedRows.of(join, List.of(left, right), like);
        // An inner join drops the NULL keys, which may be what filled a distribution.
        List<KeyPair> hashed = inPlace(like, asRight ? ShortLists.map(join.on(), KeyPair::mirrored) : join.on());
        if (inner && hashed.size() == 1 && hashed.get(0).left().fullest() < like.fullest()) {
            return joined.withFullest(hashed.get(0).left().fullest());
        }
        return join.full() ? joined.withHashKeys(List.of()) : joined;
    }

    /** For each value that the rows are hashed on, an equality that compares it; empty unless all have one. */
    private static List<KeyPair> inPlace(PlacedRows rows, List<KeyPair> on) {
        List<KeyPair> found = new ArrayList<>();
        for (String hashed : rows.hashedOn()) {
            for (KeyPair pair : on) {
                if (serves(rows, hashed, pair.left())) {
                    found.add(pair);
                    break;
                }
            }
        }
        return found.size() == rows.hashedOn().size() ? found : List.of();
    }

    /** The columns of two hash keys must be equal in the same order. */
    private static boolean isCollocated(PlacedRows left, PlacedRows right, List<KeyPair> on) {
        int columns = left.hashedOn().size();
        boolean all = columns > 0 && columns == right.hashedOn().size();
        for (int at = 0; all && at < columns; at++) {
            all = false;
            for (KeyPair pair : on) {
                all = all
                        || (serves(left, left.hashedOn().get(at), pair.left())
                                && serves(right, right.hashedOn().get(at), pair.right()));
            }
        }
        return all;
    }

    private static boolean serves(PlacedRows rows, String hashed, HashKey joined) {
        return rows.step().out().equal().serves(hashed, joined.id());
    }

    /** All of some keys, or one column of them, which may serve a later step too. */
    private static List<List<KeyPair>> hashable(List<KeyPair> keys) {
        return keys.size() <= 1
                ? List.of(keys)
                : Stream.concat(
                                Stream.of(keys),
                                keys.stream()
                                        .filter(pair -> spreads(pair.left()))
                                        .limit(WAYS_KEPT)
                                        .map(List::of))
                        .toList();
    }

    /** Where nothing tells, it is taken to, since that raises no alarm. */
    private static boolean spreads(HashKey key) {
        return !key.columns().isEmpty() && (Double.isNaN(key.fullest()) || key.fullest() < Skew.EVEN);
    }

    private void regroup(Grouping grouping, PlacedRows input, List<PlacedRows> ways) {
        Purpose purpose = new Purpose(grouping.cause(), unpaired(grouping.keys()), List.of());
        PlacedRows partial = over(
                new LocalStep(
                        grouping.travelling(),
                        grouping.input(),
                        grouping.cause() == Cause.WINDOW ? null : "Partial Aggregate",
                        false),
                input);
        hashable(purpose.keys())
                .forEach(keys -> ways.add(over(grouping, shuffled(partial, sides(keys, KeyPair::left), purpose))));
    }

    /** The branches stay where they are, or all come to lie as one of them does. */
    private void combine(SetOperation set, List<List<PlacedRows>> branches, List<PlacedRows> ways) {
        List<PlacedRows> cheapest = branches.stream().map(each -> each.get(0)).toList();
        PlacedRows spread =
                cheapest.stream().filter(each -> !each.replicated()).findFirst().orElse(cheapest.get(0));
        int width = set.out().selected().size();
        if (!set.compares() || spread.replicated() || width == 0) {
            ways.add(PlacedRows.of(set, cheapest, spread).withHashKeys(List.of()));
        }
        Stream.concat(
                        branches.stream().flatMap(List::stream).map(MoveSearch::positions),
                        Stream.of(IntStream.range(0, set.compares() ? width : 0)
                                .boxed()
                                .toList()))
                .filter(positions -> !positions.isEmpty())
                .distinct()
                .limit(WAYS_KEPT)
                .forEach(positions -> {
                    List<PlacedRows> aligned = branches.stream()
                            .map(each -> aligned(set, each, positions))
                            .toList();
                    ways.add(PlacedRows.of(
                                    set,
                                    aligned,
                                    aligned.stream()
                                            .filter(each -> !each.replicated())
                                            .findFirst()
                                            .orElse(spread))
                            .withHashKeys(positions.stream()
                                    .map(at -> set.out().selected().get(at).id())
                                    .toList()));
                });
    }

    /** Where in its select list a branch has the values that it is hashed on; empty unless it has them all. */
    private static List<Integer> positions(PlacedRows branch) {
        StepRows rows = branch.step().out();
        List<String> selected =
                branch.hashedOn().isEmpty() ? List.of() : rows.equal().classesOf(rows.selected());
        List<Integer> found = branch.hashedOn().stream()
                .map(hashed -> selected.indexOf(rows.equal().classOf(hashed)))
                .toList();
        return found.contains(-1) ? List.of() : found;
    }

    private PlacedRows aligned(SetOperation set, List<PlacedRows> ways, List<Integer> positions) {
        List<HashKey> selected = ways.get(0).step().out().selected();
        if (selected.size() != set.out().selected().size()) {
            return ways.get(0);
        }
        List<HashKey> keys = positions.stream()
                .map(at -> selected.get(at).comparedWith(set.out().selected().get(at)))
                .toList();
        Purpose purpose = new Purpose(Cause.SET_OPERATOR, unpaired(keys), List.of());
        return ways.stream()
                .map(way -> isHashedOn(way, keys) ? way : shuffled(way, keys, purpose))
                .min(Comparator.comparingDouble(PlacedRows::cost))
                .orElseThrow();
    }

    private static boolean isHashedOn(PlacedRows rows, List<HashKey> keys) {
        return keys.size() == rows.hashedOn().size()
                && IntStream.range(0, keys.size())
                        .allMatch(at -> rows.step()
                                .out()
                                .equal()
                                .same(rows.hashedOn().get(at), keys.get(at).id()));
    }

    /** Rows are stored where they lie unless the table is hashed. Changed rows go back to where they came from. */
    private PlacedRows load(Loading load, PlacedRows input) {
        Distribution distribution = distributionOf.apply(load.target());
        Map<String, KeyPair> values = load.values();
        List<KeyPair> keys = values == null
                ? List.of()
                : distribution.columns().stream()
                        .map(values::get)
                        .filter(Objects::nonNull)
                        .toList();
        boolean stays = values == null
                ? !input.displaced()
                : distribution.method() != Distribution.Method.HASH
                        || input.step().out().sources().isEmpty()
                        || (keys.size() == distribution.columns().size()
                                && isHashedOn(input, sides(keys, KeyPair::left)));
        return stays
                ? input
                : shuffled(
                        input,
                        sides(keys, KeyPair::left),
                        skews.of(load.target(), distribution).multiple(),
                        new Purpose(Cause.LOAD, keys, List.of(load.target())));
    }

    /** With no key, all rows go to one distribution. Several keys spread at least as well as the best of them. */
    private PlacedRows shuffled(PlacedRows input, List<HashKey> keys, Purpose purpose) {
        double fullest = keys.isEmpty() ? HashedRows.DISTRIBUTIONS : Double.POSITIVE_INFINITY;
        for (HashKey key : keys) {
            fullest = Math.min(fullest, Double.isNaN(key.fullest()) ? 1 : key.fullest());
        }
        return shuffled(input, keys, fullest, purpose);
    }

    private PlacedRows shuffled(PlacedRows input, List<HashKey> keys, double fullest, Purpose purpose) {
        double bytes = rows(input, purpose) * input.step().out().rowBytes();
        Supplier<Move> move = () -> move(
                input.replicated() ? Move.Kind.TRIM : Move.Kind.SHUFFLE,
                input,
                purpose,
                1,
                service.shuffleSeconds(bytes, Math.max(fullest, input.fullest())));
        return input.afterMove(new PlacedRows.Moved(new Lazy<>(move), keys), false, fullest, bytes);
    }

    /** The costs in Microsoft's EXPLAIN examples price a broadcast as a shuffle to each distribution. */
    private PlacedRows broadcast(PlacedRows input, Purpose purpose) {
        double bytes = rows(input, purpose) * input.step().out().rowBytes();
        Supplier<Move> move = () ->
                move(Move.Kind.BROADCAST, input, purpose, service.computeNodes(), service.broadcastSeconds(bytes));
        return input.afterMove(
                new PlacedRows.Moved(new Lazy<>(move), List.of()), true, 1, bytes * HashedRows.DISTRIBUTIONS);
    }

    /** A few columns of unknown values may make very few groups, however many rows there are. */
    private double rows(PlacedRows input, Purpose purpose) {
        StepRows out = input.step().out();
        boolean groups = (purpose.cause() == Cause.GROUPING || purpose.cause() == Cause.DISTINCT)
                && purpose.keys().size() < MANY_KEYS;
        return out.guess() == null ? out.rows() : out.rows() * guessedShare * (groups ? guessedShare : 1);
    }

    private Move move(Move.Kind kind, PlacedRows input, Purpose purpose, int copies, double seconds) {
        StepRows rows = input.step().out();
        List<Move.KeyColumn> keys = new ArrayList<>();
        for (KeyPair pair : purpose.keys()) {
            for (Move.TableColumn column : pair.left().columns()) {
                List<Move.TableColumn> others =
                        purpose.joinedTo().isEmpty() ? List.of() : pair.right().columns();
                others.forEach(other -> keys.add(new Move.KeyColumn(column, other, pair.typesDiffer())));
                if (others.isEmpty()) {
                    keys.add(new Move.KeyColumn(column, null, false));
                }
            }
        }
        return new Move(
                kind,
                purpose.cause(),
                rows.tables(),
                keys,
                purpose.joinedTo(),
                copies * rows(input, purpose),
                copies * rows(input, purpose) * rows.rowBytes(),
                seconds,
                purpose.unsized() && kind != Move.Kind.BROADCAST ? MissingInput.TABLE_SIZE : rows.guess());
    }

    private static List<KeyPair> unpaired(List<HashKey> keys) {
        Set<String> ids = new HashSet<>();
        return keys.stream()
                .filter(key -> ids.add(key.id()))
                .map(key -> new KeyPair(key, key, false))
                .toList();
    }

    private static List<HashKey> sides(List<KeyPair> pairs, Function<KeyPair, HashKey> side) {
        return ShortLists.map(pairs, side);
    }
}
