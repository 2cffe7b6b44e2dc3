package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.padded;
import static org.assertj.core.api.Assertions.assertThat;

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
}
