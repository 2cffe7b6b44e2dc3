package dev.keyheat.advice.internal.ranges;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Rounding;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.evidence.SpellWords;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Names some keys in a sentence. */
public final class RangeWords {

    /** A reader takes in a few findings of one kind. More shapes than this are listed in one. */
    public static final int MOST_FINDINGS = 4;

    private static final int MOST_LISTED = 3;
    private static final String MARKS = ".-_/:@";

    /** Ranges take turns if, on average, fewer than so many stand out at once. */
    private static final double ONE_AT_A_TIME = 1.2;

    /** Ranges come together if each stands out for this part of a spell in which any does. */
    private static final double MOSTLY_TOGETHER = 0.75;

    /** Two ranges that share this part of their records are one in the picture. */
    private static final double NEARLY_THE_SAME = 0.85;

    private RangeWords() {}

    /** {@code the row "a"}, {@code the 300 rows under "a#"} or {@code the 300 rows from "a" to "b"}. */
    public static Prose rows(Evidence evidence, KeyRange keys) {
        AccessIndex index = evidence.index();
        RowKey first = index.key(keys.from());
        if (keys.size() == 1) {
            return Prose.of(isOneRow(index, keys) ? "the row {}" : "the scan from {}", first);
        } else if (isWholeTable(evidence, keys)) {
            return Prose.of("the rows of the whole table");
        }
        String count = Figures.whole(keys.size());
        RowKey last = index.key(keys.to() - 1);
        return prefixes(evidence.table().at(keys.from()).schema(), first, first.sharedLength(last))
                .filter(prefix -> index.keysWithPrefix(prefix).equals(keys))
                .findFirst()
                .map(prefix -> Prose.of("the {} rows under {}", count, prefix))
                .orElseGet(() -> Prose.of("the {} rows from {} to {}", count, first, last));
    }

    /** {@code 15% of the load}, and {@code meanwhile} if the area is only a part of the log's time. */
    public static String share(Evidence evidence, Area area) {
        return Figures.percent(evidence.measure(area).share()) + " of the load"
                + (Lifetime.of(evidence.index(), area).isSteady() ? "" : " meanwhile");
    }

    /** The keys of the prefix that some roughly outlined ones nearly match, or else those as they are. */
    public static KeyRange snapped(Evidence evidence, KeyRange rough) {
        AccessIndex index = evidence.index();
        ToIntFunction<KeyRange> records = keys -> index.firstRecord(keys.to()) - index.firstRecord(keys.from());
        ToDoubleFunction<KeyRange> match = keys -> {
            int both = records.applyAsInt(keys.span(rough));
            return (double) (records.applyAsInt(keys) - both + records.applyAsInt(rough)) / both;
        };
        int middle = index.rankAt(index.firstRecord(rough.from()) + records.applyAsInt(rough) / 2);
        RowKey key = index.key(middle);
        return prefixes(evidence.table().at(middle).schema(), key, key.length())
                .map(index::keysWithPrefix)
                .filter(keys -> match.applyAsDouble(keys) >= NEARLY_THE_SAME)
                .max(Comparator.comparingDouble(match))
                .orElse(rough);
    }

    /** A sentence, with a space before it, that ends in some keys; nothing if those are the whole table. */
    public static Prose unlessAll(Evidence evidence, String start, KeyRange keys) {
        return isWholeTable(evidence, keys) ? Prose.of("") : Prose.of(" {} {}.", start, rows(evidence, keys));
    }

    /** Those of up to some length that end ahead of a field, and then those that end in a mark within one, as a subnet does. */
    private static Stream<RowKey> prefixes(KeySchema schema, RowKey key, int longest) {
        IntStream marks = IntStream.iterate(schema.isBinary() ? 0 : longest, end -> end > 0, end -> end - 1)
                .filter(end -> MARKS.indexOf(key.byteAt(end - 1)) >= 0);
        return IntStream.concat(schema.spans(key).stream().mapToInt(Span::start), marks)
                .mapToObj(end -> key.slice(0, end));
    }

    /** The first few of some blocks' keys. */
    public static Prose rows(Evidence evidence, List<Block> blocks) {
        List<KeyRange> all = blocks.stream().map(Block::keys).distinct().toList();
        // A range within another would read as more rows.
        List<KeyRange> ranges = all.stream()
                .filter(keys -> keys.size() == 1
                        || all.stream()
                                .noneMatch(other ->
                                        !other.equals(keys) && other.span(keys).equals(other)))
                .toList();
        if (Recurrence.holds(evidence, blocks)) {
            return Prose.of(
                    "{} and the same rows under {} of the time",
                    rows(evidence, ranges.get(0)),
                    Figures.counted(ranges.size() - 1, "other value"));
        }
        long rows =
                ranges.stream().filter(keys -> isOneRow(evidence.index(), keys)).count();
        if (ranges.size() > 1
                && ranges.stream().allMatch(keys -> keys.size() == 1)
                && (rows == 0 || rows == ranges.size())) {
            return Prose.of(
                    rows == 0 ? "the scans from {}" : "the rows {}",
                    Prose.list(
                            ranges.stream()
                                    .map(keys -> evidence.index().key(keys.from()))
                                    .toList(),
                            MOST_LISTED));
        }
        // Each wide range takes a line to spell out, and the picture shows them all.
        return ranges.size() > MOST_LISTED && ranges.stream().allMatch(keys -> keys.size() > 1)
                ? Prose.of("{} (such as {})", Figures.counted(ranges.size(), "range"), rows(evidence, ranges.get(0)))
                : Prose.list(ranges.stream().map(keys -> rows(evidence, keys)).toList(), MOST_LISTED);
    }

    /** Scans that all start at one key read a range. */
    static boolean isOneRow(AccessIndex index, KeyRange keys) {
        return keys.size() == 1
                && index.operation((index.firstRecord(keys.from()) + index.firstRecord(keys.to())) >>> 1)
                        != Operation.SCAN;
    }

    static boolean isOneScanStart(AccessIndex index, KeyRange keys) {
        return keys.size() == 1 && !isOneRow(index, keys);
    }

    /** Whether they are nearly all the rows of one name. */
    static boolean isARowType(Evidence evidence, KeyRange keys) {
        return keys.size() >= NEARLY_THE_SAME * namesakes(evidence, keys).size();
    }

    /** See {@link TableSchema#namesakesOf}. */
    static KeySet namesakes(Evidence evidence, KeyRange keys) {
        return evidence.table().namesakesOf((keys.from() + keys.to()) >>> 1, evidence.index());
    }

    public static boolean isWholeTable(Evidence evidence, KeyRange keys) {
        return Block.isWholeTable(keys, evidence.index());
    }

    /** A sentence on how often a block comes or how its width changes, with a space before it; nothing if it comes once and stays as it is. */
    public static Prose returns(Evidence evidence, List<Block> blocks) {
        if (blocks.size() == 1) {
            return blocks.get(0).steps().isEmpty()
                    ? SpellWords.returns(evidence, blocks.get(0).times())
                    : changeOfWidth(blocks.get(0).steps());
        }
        return takeTurns(evidence, blocks)
                ? Prose.of(" They take turns, for about {} each.", evidence.length((long)
                        Sampling.median(lengths(blocks))))
                : comeTogether(evidence, blocks)
                        ? SpellWords.returns(evidence, Area.of(regions(blocks)).times())
                        : Prose.of(" They do not all come at once.");
    }

    /** Whether the times at which any of them stands out are about as long as those of each, so that one sentence can give them. */
    private static boolean comeTogether(Evidence evidence, List<Block> blocks) {
        List<TimeRange> any = Area.of(regions(blocks)).times();
        return any.size() == 1
                || Recurrence.holds(evidence, blocks)
                || Sampling.median(lengths(blocks))
                        >= MOSTLY_TOGETHER * Sampling.median(any.stream().mapToDouble(TimeRange::length));
    }

    /** A sentence on how a block widens or narrows, with a space before it. */
    public static Prose changeOfWidth(List<Region> steps) {
        int first = steps.get(0).keys().size();
        int last = steps.get(steps.size() - 1).keys().size();
        int widest = steps.stream().mapToInt(step -> step.keys().size()).max().orElseThrow();
        if (2 * Math.max(first, last) <= widest) {
            return Prose.of(
                    " It spreads from about {} rows to {}, and then narrows to {}.",
                    rounded(first),
                    rounded(widest),
                    rounded(last));
        }
        return first < last
                ? Prose.of(
                        " It spreads, as a rollout by id would: from about {} rows at first to {}.",
                        rounded(first),
                        rounded(widest))
                : Prose.of(" It narrows, from about {} rows to {} in the end.", rounded(widest), rounded(last));
    }

    /** The edges of a step are those of the picture's bands, so two digits are all that is known. */
    private static String rounded(int rows) {
        return Figures.whole(Rounding.toTwoDigits(rows));
    }

    /** Whether several ranges stand out one at a time, and are not just the same rows under each new date. */
    public static boolean takeTurns(Evidence evidence, List<Block> blocks) {
        double together = TimeRanges.length(Area.of(regions(blocks)).times());
        return lengths(blocks).sum() < ONE_AT_A_TIME * together && !Recurrence.holds(evidence, blocks);
    }

    private static DoubleStream lengths(List<Block> blocks) {
        return blocks.stream().flatMap(block -> block.times().stream()).mapToDouble(TimeRange::length);
    }

    /** Each block alone or with those that it recurs as; or if there are too many, all together. */
    public static List<List<Block>> findingsOf(Evidence evidence, List<Block> blocks) {
        List<List<Block>> groups = Recurrence.groups(evidence, blocks);
        return groups.size() > MOST_FINDINGS ? List.of(blocks) : groups;
    }

    public static List<Region> regions(List<Block> blocks) {
        return blocks.stream().flatMap(block -> block.regions().stream()).toList();
    }

    static KeySet keys(List<Block> blocks) {
        return new KeySet(blocks.stream().map(Block::keys).toList());
    }

    static Kind kind(Evidence evidence, List<Block> blocks) {
        return blocks.stream().allMatch(block -> isOneRow(evidence.index(), block.keys()))
                ? Kind.HOT_ROW
                : Kind.HOT_RANGE;
    }
}
