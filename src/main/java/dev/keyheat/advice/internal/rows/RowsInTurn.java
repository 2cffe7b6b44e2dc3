package dev.keyheat.advice.internal.rows;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.keyheat.access.Clock;
import dev.keyheat.access.RowKey;
import dev.keyheat.advice.internal.fixes.FixSearch;
import dev.keyheat.advice.internal.fixes.RowSplits;
import dev.keyheat.advice.internal.keys.KeyPlan;
import dev.keyheat.advice.internal.movement.KeyHistory;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.schema.internal.model.TableSchema;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hot rows that others will follow: today's counters, or the auctions that are about to close. A fix that names these rows
 * would last only until then.
 *
 * @param stem what their keys have ahead of the field that changes from one row to the next
 * @param dated whether that field is the current day or hour
 * @param rest what their keys have behind it; null if they stand for all the rows behind the stem
 */
public record RowsInTurn(
        RowType type,
        RowKey stem,
        KeyField changing,
        boolean dated,
        @Nullable RowKey rest) implements RelatedRows {
    /** A date that names no zone is read as UTC, and may be this far from the log's clock. */
    private static final Duration ZONE_OFFSET = Duration.ofHours(14);

    /** With more rows behind a stem for each hot one, a rule for the stem would shard many that are calm. */
    private static final int MOST_ROWS_FOR_EACH = 32;

    /** A row whose pace would fit all its accesses into this part of the log is passing. So many of those, at different times, are no accident. */
    private static final double PASSING = 0.25;

    private static final int FEWEST_PASSING = 3;

    /** A passing row with this part of a hot one's load is of the same sort, though no period found it hot. */
    private static final double NEARLY_AS_BUSY = 0.5;

    /**
     * Groups some hot rows of one row type: by stem where that has few other rows, and otherwise those that differ only
     * in the field that changes. A row that stays, or has no other like it among many calm ones, is left out.
     */
    public static Map<RowsInTurn, List<Integer>> among(AccessIndex index, RowType type, List<Integer> ranks) {
        List<Integer> passing = passing(index, ranks);
        Map<Integer, RowsInTurn> inTurn = new LinkedHashMap<>();
        ranks.forEach(rank -> ofTheTime(index, type, rank)
                .or(() -> ofAnother(index, type, rank, passing))
                .ifPresent(row -> inTurn.put(rank, row)));
        Map<RowsInTurn, Long> hotByStem =
                inTurn.values().stream().collect(groupingBy(RowsInTurn::wholeStem, counting()));
        Map<RowsInTurn, List<Integer>> groups = new LinkedHashMap<>();
        inTurn.forEach((rank, row) -> {
            int rows = type.keys()
                    .within(KeySet.of(index.keysWithPrefix(row.stem)))
                    .size();
            boolean few = rows <= MOST_ROWS_FOR_EACH * hotByStem.getOrDefault(row.wholeStem(), 0L);
            groups.computeIfAbsent(few || row.hasNothingToPickBy() ? row.wholeStem() : row, first -> new ArrayList<>())
                    .add(rank);
        });
        groups.entrySet()
                .removeIf(
                        group -> group.getKey().rest != null && group.getValue().size() == 1);
        return groups;
    }

    @Override
    public String describe() {
        return (dated
                        ? "When the time in the key moves on, a new row takes over."
                        : "Each of these rows is hot only for a while, and then another takes over.")
                + (rest == null
                        ? ""
                        : " A template can name only this log's rows, so have your code pick them by the rest of the key.");
    }

    @Override
    public FixSearch.Options splits(TableSchema table, Sample own, double share) {
        if (rest != null) {
            return RowSplits.atTheEnd(table, own, share);
        }
        KeyPlan plan = KeyPlan.forPrefixes(own.index(), table, type, type.schema(), List.of(stem));
        return RowSplits.aheadOf(
                plan, plan.places().aheadOf(changing), dated ? "time" : "part that changes", own, share);
    }

    /** A passing row is hot for a part of a period at either end, and may be for no whole one. */
    @Override
    public List<Region> regions(AccessIndex index, List<Region> hot) {
        if (dated || rest != null) {
            return hot;
        }
        KeyHistory history = new KeyHistory(index);
        double least = NEARLY_AS_BUSY
                * hot.stream()
                        .mapToDouble(row -> history.load(row.keys().from()))
                        .min()
                        .orElseThrow();
        IntStream alike = type.keys().within(KeySet.of(index.keysWithPrefix(stem))).ranges().stream()
                .flatMapToInt(keys -> IntStream.range(keys.from(), keys.to()))
                .filter(rank -> history.load(rank) >= least && isPassing(index, rank));
        return IntStream.concat(hot.stream().mapToInt(row -> row.keys().from()), alike)
                .distinct()
                .mapToObj(rank -> new Region(KeyRange.of(rank), history.mostOfLife(rank)))
                .toList();
    }

    /** Whether only the field that changes tells these rows from others. */
    private boolean hasNothingToPickBy() {
        return !dated
                && type.schema().fields().stream().skip(changing.index() + 1L).noneMatch(KeyField::varies);
    }

    private RowsInTurn wholeStem() {
        return new RowsInTurn(type, stem, changing, dated, null);
    }

    private static Optional<RowsInTurn> ofTheTime(AccessIndex index, RowType type, int rank) {
        RowKey key = index.key(rank);
        List<Span> spans = type.schema().spans(key);
        Instant used = Instant.ofEpochMilli(index.time((index.firstRecord(rank) + index.firstRecord(rank + 1)) >>> 1));
        for (int at = 0; at < spans.size() && index.info().clock() == Clock.WALL; at++) {
            KeyField field = type.schema().fields().get(at);
            OptionalLong time = field.encoding().millis(spans.get(at).of(key));
            if (time.isPresent() && isCurrent(Instant.ofEpochMilli(time.getAsLong()), used)) {
                return Optional.of(at(type, key, field, true));
            }
        }
        return Optional.empty();
    }

    /** A week or an auction is no time that can be read, but the row that takes over shows which field changes. */
    private static Optional<RowsInTurn> ofAnother(AccessIndex index, RowType type, int rank, List<Integer> passing) {
        RowKey key = index.key(rank);
        Stream<Integer> others = passing.contains(rank)
                ? passing.stream().filter(other -> other != rank)
                : new KeyHistory(index).neighbourInTurn(rank).stream().boxed().filter(type.keys()::contains);
        return others.filter(
                        other -> !type.schema().spans(key).isEmpty() && new KeyHistory(index).takeTurns(rank, other))
                .map(other -> key.sharedLength(index.key(other)))
                .max(Comparator.naturalOrder())
                .map(shared -> at(type, key, type.schema().fieldAt(key, shared), false));
    }

    private static List<Integer> passing(AccessIndex index, List<Integer> ranks) {
        List<Integer> passing =
                ranks.stream().filter(rank -> isPassing(index, rank)).toList();
        return passing.size() < FEWEST_PASSING ? List.of() : passing;
    }

    private static boolean isPassing(AccessIndex index, int rank) {
        return (double) new KeyHistory(index).briefestThird(rank)
                < PASSING / 3 * (double) index.bulk().time().length();
    }

    private static RowsInTurn at(RowType type, RowKey key, KeyField changing, boolean dated) {
        Span span = type.schema().span(changing, key);
        return new RowsInTurn(type, key.slice(0, span.start()), changing, dated, key.slice(span.end(), key.length()));
    }

    /** Whether a time starts the minute, hour, day or month in which its row is used. A finer one is that of an event. */
    private static boolean isCurrent(Instant time, Instant used) {
        ZonedDateTime start = time.atZone(ZoneOffset.UTC);
        boolean month = start.getDayOfMonth() == 1 && start.toLocalTime().equals(LocalTime.MIDNIGHT);
        Instant end = (month ? start.plusMonths(1) : start.plusDays(1)).toInstant();
        return time.equals(time.truncatedTo(ChronoUnit.MINUTES))
                && used.isAfter(time.minus(ZONE_OFFSET))
                && used.isBefore(end.plus(ZONE_OFFSET));
    }
}
