package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.padded;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Runs a generator of tables over the seeds that {@code -Dfirst} and {@code -Dtables} give, and prints its score. */
final class Seeds {
    /** A long run meets the odd borderline table, but the build's few must all be right. */
    private static final int TABLES_A_FAULT = 8;

    private Seeds() {}

    /** @param fault what is wrong with the advice on one table, if anything is */
    static void tryTables(String right, Function<SplittableRandom, Optional<String>> fault) {
        int first = Integer.getInteger("first", 0);
        int tables = Integer.getInteger("tables", 2);
        List<String> wrong = IntStream.range(first, first + tables)
                .boxed()
                .flatMap(seed ->
                        fault.apply(new SplittableRandom(seed)).map(text -> "\n  seed " + seed + ": " + text).stream())
                .toList();
        System.out.printf("%d of %d tables %s%s%n", tables - wrong.size(), tables, right, String.join("", wrong));

        assertThat(wrong).hasSizeLessThanOrEqualTo(tables / TABLES_A_FAULT);
    }

    /** So many keys in one of several spellings, in order. */
    static List<String> keys(int count, SplittableRandom random) {
        List<LongFunction<String>> spellings = List.of(
                row -> hex(mix(row), 12),
                row -> "org" + padded(row % 40, 2) + "/" + hex(mix(row), 8),
                row -> "u:" + Long.toString(mix(row) >>> 20, 36),
                row -> "sku-" + padded(mix(row) >>> 38, 8));
        return LongStream.range(0, count)
                .mapToObj(spellings.get(random.nextInt(spellings.size())))
                .sorted()
                .toList();
    }

    /** Some rows of a list of keys in order, for some milliseconds of a log. */
    static Region region(AccessIndex index, List<String> keys, int from, int rows, long start, long length) {
        return new Region(
                new KeyRange(index.rankOf(RowKey.of(keys.get(from))), index.rankOf(RowKey.of(keys.get(from + rows)))),
                new TimeRange(TestLog.START + start, TestLog.START + start + length));
    }

    /** To 3% of the keys and of the log. */
    static boolean isAt(Region planted, Region found, AccessIndex index) {
        int keys = Math.max(
                Math.abs(planted.keys().from() - found.keys().from()),
                Math.abs(planted.keys().to() - found.keys().to()));
        long millis = Math.max(
                Math.abs(planted.time().start() - found.time().start()),
                Math.abs(planted.time().end() - found.time().end()));
        return keys <= 0.03 * index.keys()
                && (double) millis <= 0.03 * (double) index.time().length();
    }
}
