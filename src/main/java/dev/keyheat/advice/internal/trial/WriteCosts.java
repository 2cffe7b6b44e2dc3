package dev.keyheat.advice.internal.trial;

import dev.keyheat.access.Figures;
import dev.keyheat.advice.WriteCost;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.template.Filter;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.Part;
import dev.keyheat.template.internal.FilterKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Works out what a new key asks of writers. */
final class WriteCosts {
    private static final int KEYS_MEASURED = 2_000;

    private WriteCosts() {}

    /** @param keys those that the template changes */
    static WriteCost of(AccessIndex index, KeySet keys, NewRows rows, KeyTemplate template) {
        int[] ranks = someRows(index, keys);
        return new WriteCost(
                Arrays.stream(ranks)
                        .map(rank -> index.key(rank).length())
                        .average()
                        .orElse(0),
                Arrays.stream(ranks).map(rows::keyLength).average().orElse(0),
                duties(template));
    }

    private static int[] someRows(AccessIndex index, KeySet keys) {
        int[] ranks = keys.ranges().stream()
                .flatMapToInt(range -> {
                    int measured = (int)
                            Math.max(1, Math.min(range.size(), (long) KEYS_MEASURED * range.size() / keys.size()));
                    return IntStream.range(0, measured)
                            .map(i -> range.from() + (int) ((long) i * range.size() / measured));
                })
                .toArray();
        // A key that only starts scans is a bound, and often a short one.
        int[] rows = Arrays.stream(ranks)
                .filter(rank -> RowRuns.firstPoint(index, rank) >= 0)
                .toArray();
        return rows.length > 0 ? rows : ranks;
    }

    private static String duties(KeyTemplate template) {
        List<String> duties = new ArrayList<>();
        if (!template.columns().isEmpty()) {
            duties.add("know " + String.join(" and ", template.columns()));
        }
        if (template.usesTime()) {
            duties.add("add the time to each key");
        }
        for (Part part : template.parts()) {
            if (part instanceof Part.Field field) {
                // A salt's byte is part of computing the salt.
                field.filters().stream()
                        .filter(filter -> field.saltBuckets() == 0 || !(filter instanceof Filter.ToBytes))
                        .map(WriteCosts::duty)
                        .forEach(duties::add);
            } else if (part instanceof Part.RandomSalt) {
                duties.add("draw a bucket at random");
            }
        }
        return duties.isEmpty()
                ? "Writers build it from parts that they already have."
                : "Writers must " + Figures.listed(duties.stream().distinct().toList(), "and") + ".";
    }

    private static String duty(Filter filter) {
        return switch (FilterKind.of(filter)) {
            case SALT -> "compute a CRC-32 for each key";
            case PAD -> "pad the number with zeros";
            case REVERSE -> "reverse the id";
            case REVERSE_DOMAIN -> "reverse the domain";
            case SLICE -> "cut the old key into its fields";
            case HASH -> "hash the id";
            case TO_BYTES, FROM_BYTES, FLIP_SIGN, DESCENDING -> "encode the number the new way";
            case REVERSE_TIME, FORMAT, EPOCH -> "spell the time the new way";
        };
    }
}
