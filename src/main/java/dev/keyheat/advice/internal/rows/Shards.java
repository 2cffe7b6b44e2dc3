package dev.keyheat.advice.internal.rows;

import dev.keyheat.access.RowKey;
import dev.keyheat.advice.internal.fixes.FixSearch;
import dev.keyheat.advice.internal.fixes.RowSplits;
import dev.keyheat.advice.internal.keys.KeyPlan;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Hot rows that differ only in a number which runs from 0 or 1 up, and that share their load evenly, as too few shards of
 * one counter or list do.
 *
 * @param ahead what their keys have ahead of the number
 * @param rows all of them, hot or nearly so
 * @param certain false where the number could as well be that of a sensor or a site
 */
public record Shards(RowType type, RowKey ahead, List<RowKey> rows, boolean certain) implements RelatedRows {
    /** A number of more than three digits is an id. */
    private static final int HIGHEST = 999;

    private static final Pattern NUMBER = Pattern.compile("(?<!\\d)\\d{1,3}(?!\\d)");
    private static final Pattern NAMED = Pattern.compile("(?is).*(?:shard|bucket|slot|stripe)[\\W_]?");

    /** Shards that are picked at random differ in their loads by less than this factor. */
    private static final double EVEN = 1.25;

    /** Groups those of some hot rows of one row type that are shards. */
    public static Map<Shards, List<Integer>> among(AccessIndex index, RowType type, List<Integer> ranks) {
        Map<Shards, List<Integer>> groups = new LinkedHashMap<>();
        ranks.forEach(rank -> numbersIn(type.schema(), index.key(rank))
                .flatMap(number -> of(index, type, rank, number).stream())
                .reduce((earlier, later) -> earlier.certain && !later.certain ? earlier : later)
                .ifPresent(shards -> groups.computeIfAbsent(shards, first -> new ArrayList<>())
                        .add(rank)));
        return groups;
    }

    /** Where a number stands in a key, and the ways in which others may be written there. */
    private record Place(Span span, List<IntFunction<String>> spellings) {}

    /** Digits with or without padding, and the last byte of each binary integer. */
    private static Stream<Place> numbersIn(KeySchema schema, RowKey key) {
        Stream<Place> digits = NUMBER.matcher(Span.characters(key))
                .results()
                .map(number -> new Place(
                        new Span(number.start(), number.end()),
                        List.of(padded(number.group().length()), padded(1))));
        Stream<Place> bytes = schema.fields().stream()
                .filter(field -> field.encoding() instanceof Encoding.BigEndian && schema.value(field, key) != null)
                .map(field -> schema.span(field, key).end())
                .map(end -> new Place(new Span(end - 1, end), List.of(Character::toString)));
        return Stream.concat(digits, bytes);
    }

    private static IntFunction<String> padded(int digits) {
        return value -> String.format(Locale.ROOT, "%0" + digits + "d", value);
    }

    private static Optional<Shards> of(AccessIndex index, RowType type, int rank, Place place) {
        Span number = place.span;
        RowKey key = index.key(rank);
        List<Integer> ranks = place.spellings.stream()
                .map(spelling -> numbered(index, key, number, spelling))
                .filter(found -> found.contains(rank))
                .findFirst()
                .orElse(List.of());
        if (ranks.size() < 2 || !areEven(index, ranks)) {
            return Optional.empty();
        }
        RowKey ahead = key.slice(0, number.start());
        KeyField field = type.schema().fieldAt(key, number.start());
        // Three sensors with even loads are no shards, unless a word says so or every entity has the same few.
        boolean certain = NAMED.matcher(Span.characters(ahead)).matches()
                || (field.mayBeSalt() && !field.equals(type.schema().firstVarying()));
        return Optional.of(
                new Shards(type, ahead, ranks.stream().map(index::key).toList(), certain));
    }

    /** The ranks of the keys that have 0 or 1 and each next number in place of a key's own. */
    private static List<Integer> numbered(AccessIndex index, RowKey key, Span number, IntFunction<String> spelling) {
        String text = Span.characters(key);
        List<Integer> ranks = new ArrayList<>();
        for (int value = 0; value <= HIGHEST; value++) {
            String written = spelling.apply(value);
            RowKey other = Span.bytes(text.substring(0, number.start()) + written + text.substring(number.end()));
            int rank = index.rankOf(other);
            if (rank < index.keys() && index.key(rank).equals(other)) {
                ranks.add(rank);
            } else if (value > 0) {
                break;
            }
        }
        return ranks;
    }

    private static boolean areEven(AccessIndex index, List<Integer> ranks) {
        LongSummaryStatistics loads = ranks.stream()
                .mapToLong(rank -> KeySet.of(KeyRange.of(rank)).accesses(index))
                .summaryStatistics();
        return (double) loads.getMax() <= EVEN * (double) loads.getMin();
    }

    @Override
    public String describe() {
        return certain
                ? "These look like " + rows.size() + " shards of one row, which are too few."
                : "If the " + rows.size() + " rows that differ only in a number are shards of one, they are too few.";
    }

    @Override
    public FixSearch.Options splits(TableSchema table, Sample own, double share) {
        AccessIndex index = own.index();
        if (!certain) {
            return RowSplits.atTheEnd(table, own, share);
        }
        KeyPlan plan = index.keysWithPrefix(ahead).size() == rows.size()
                ? KeyPlan.forPrefixes(index, table, type, type.schema(), List.of(ahead))
                : KeyPlan.forRows(index, type, rows);
        return RowSplits.moreShards(plan, rows.size(), share);
    }
}
