package dev.keyheat.advice;

import dev.keyheat.access.Access;
import dev.keyheat.access.FurtherColumns;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.template.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Records drawn at random from some keys, and what they show of those keys' segments and further columns. */
final class Sample {
    private static final int SIZE = 8_000;
    private static final int MOST_SEGMENTS = 16;
    private static final int MOST_COLUMNS = 64;

    private final AccessIndex index;
    private final long keys;
    private final List<Draw> draws;
    private final List<Field> segments;
    private final List<Field> columns;

    private Sample(AccessIndex index, long keys, List<Draw> draws, long population) {
        this.keys = keys;
        this.index = index;
        this.draws = draws;
        int most = draws.stream().mapToInt(draw -> draw.segments().size()).max().orElse(0);
        segments = IntStream.rangeClosed(1, Math.min(most, MOST_SEGMENTS))
                .mapToObj(position -> Field.of(Source.Segments.of(position), draws, population, index))
                .toList();
        columns = index.columnNames().stream()
                .limit(MOST_COLUMNS)
                .map(name -> Field.of(new Source.Column(name), draws, population, index))
                .toList();
    }

    static Sample of(AccessIndex index, KeyRange keys) {
        return of(index, List.of(keys));
    }

    /** The ranges must not overlap. A scan's start need be no row, so scans are left out unless there is nothing else. */
    static Sample of(AccessIndex index, List<KeyRange> ranges) {
        long population =
                ranges.stream().mapToLong(keys -> records(index, keys)).sum();
        SplittableRandom random = new SplittableRandom(population);
        AccessIndex.Reader reader = index.reader();
        List<Draw> drawn = new ArrayList<>();
        for (KeyRange keys :
                ranges.stream().sorted(Comparator.comparingInt(KeyRange::from)).toList()) {
            int first = index.firstRecord(keys.from());
            int end = index.firstRecord(keys.to());
            IntStream records = population <= SIZE
                    ? IntStream.range(first, end)
                    : random.ints(1 + (long) SIZE * (end - first) / population, first, end)
                            .sorted()
                            .distinct();
            records.forEachOrdered(record -> drawn.add(draw(index, reader, record)));
        }
        List<Draw> rows = drawn.stream()
                .filter(draw -> draw.operation() != Operation.SCAN)
                .toList();
        long keys = ranges.stream().mapToLong(KeyRange::size).sum();
        return rows.isEmpty()
                ? new Sample(index, keys, drawn, population)
                : new Sample(index, keys, rows, population * rows.size() / drawn.size());
    }

    static int records(AccessIndex index, KeyRange keys) {
        return index.firstRecord(keys.to()) - index.firstRecord(keys.from());
    }

    /** Up to so many items, evenly spaced. */
    static <T> List<T> spread(List<T> items, int most) {
        int count = Math.min(most, items.size());
        return IntStream.range(0, count)
                .mapToObj(i -> items.get((int) ((2L * i + 1) * items.size() / (2L * count))))
                .toList();
    }

    /** Up to so many numbers of a range, each from its own part of it. Even steps could fall in with a fleet's rounds. */
    static IntStream scatter(int from, int size, int most) {
        int count = Math.min(size, most);
        SplittableRandom random = new SplittableRandom(from);
        return IntStream.range(0, count).map(i -> from + (int) (((long) i * size + random.nextInt(size)) / count));
    }

    static <T> double share(List<T> items, Predicate<T> test) {
        return items.isEmpty() ? 0 : (double) items.stream().filter(test).count() / items.size();
    }

    /** In key order; never empty. */
    List<Draw> draws() {
        return draws;
    }

    /** By position, the first at index 0. */
    List<Field> segments() {
        return segments;
    }

    List<Field> columns() {
        return columns;
    }

    /** A few records to show, writes if there are any. */
    List<Draw> examples() {
        List<Draw> writes = draws.stream()
                .filter(draw -> draw.operation() == Operation.WRITE)
                .toList();
        return spread(writes.isEmpty() ? draws : writes, 3);
    }

    /** The segment or column that best tells entities apart: an identifier whose many values each come again. */
    Optional<Field> entity() {
        return Stream.concat(segments.stream(), columns.stream().filter(column -> !isInKey(column)))
                .filter(field -> field.isIdentifier() && field.recurs())
                .max(Comparator.comparingLong(Field::values));
    }

    /** Whether a column only repeats what the key holds already. */
    boolean isInKey(Field column) {
        return share(spread(draws, 200), draw -> {
                    RowKey value = column.of(draw);
                    return value == null
                            || draw.segments().contains(value)
                            || (value.length() >= 4
                                    && Span.characters(draw.key()).contains(Span.characters(value)));
                })
                >= 0.95;
    }

    /** What to call a segment: by a column that holds the same, if there is one. */
    String nameOf(Field segment) {
        List<Draw> some = spread(draws, 50);
        return columns.stream()
                .filter(column -> share(some, draw -> Objects.equals(column.of(draw), segment.of(draw))) > 0.9)
                .findFirst()
                .orElse(segment)
                .name();
    }

    /** The first segment that has more than one value, or else the last. */
    Field firstVarying() {
        return segments.stream()
                .filter(field -> field.values() > 1)
                .findFirst()
                .orElse(segments.get(segments.size() - 1));
    }

    /** How many keys it was drawn from. */
    long keys() {
        return keys;
    }

    AccessIndex index() {
        return index;
    }

    private static Draw draw(AccessIndex index, AccessIndex.Reader reader, int record) {
        int rank = index.rankAt(record);
        Access access = reader.read(rank, record);
        FurtherColumns further = access.columns();
        Map<String, RowKey> columns = new HashMap<>();
        for (int c = 0; c < further.size(); c++) {
            columns.put(further.name(c), RowKey.of(further.buffer(c), further.offset(c), further.length(c)));
        }
        RowKey key = access.key();
        return new Draw(
                rank,
                record,
                access.time(),
                access.operation(),
                key,
                index.delimiter().split(key),
                columns);
    }
}
