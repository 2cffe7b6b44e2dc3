package dev.keyheat.advice.internal.detectors;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.keyheat.access.Clock;
import dev.keyheat.access.RowKey;
import dev.keyheat.advice.internal.fixes.FixSearch;
import dev.keyheat.advice.internal.fixes.KeyPlan;
import dev.keyheat.advice.internal.fixes.RowRemedies;
import dev.keyheat.advice.internal.movement.KeyHistory;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.index.AccessIndex;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Hot rows whose key holds the current day or hour, such as today's counters. Others take their place when that time
 * is over, so a fix that names these rows would last only until then.
 *
 * @param stem what their keys have ahead of the time
 * @param time the field that holds it
 * @param rest what their keys have behind it; null if they stand for all the rows behind the stem
 */
record DatedRows(
        RowType type, RowKey stem, KeyField time, @Nullable RowKey rest) implements RelatedRows {
    /** A date that names no zone is read as UTC, and may be this far from the log's clock. */
    private static final Duration ZONE_OFFSET = Duration.ofHours(14);

    /** With more rows behind a stem for each hot one, a rule for the stem would shard many that are calm. */
    private static final int MOST_ROWS_FOR_EACH = 32;

    /**
     * Groups some hot rows of one row type: by stem where that has few other rows, and otherwise those that differ only
     * in the time. A row with no current time, or with no other like it among many calm ones, is left out.
     */
    static Map<DatedRows, List<Integer>> among(AccessIndex index, RowType type, List<Integer> ranks) {
        Map<Integer, DatedRows> dated = new LinkedHashMap<>();
        ranks.forEach(rank -> of(index, type, rank).ifPresent(row -> dated.put(rank, row)));
        Map<DatedRows, Long> hotByStem = dated.values().stream().collect(groupingBy(DatedRows::wholeStem, counting()));
        Map<DatedRows, List<Integer>> groups = new LinkedHashMap<>();
        dated.forEach((rank, row) -> {
            int rows = type.keys()
                    .within(KeySet.of(index.keysWithPrefix(row.stem)))
                    .size();
            boolean few = rows <= MOST_ROWS_FOR_EACH * hotByStem.getOrDefault(row.wholeStem(), 0L);
            groups.computeIfAbsent(few ? row.wholeStem() : row, first -> new ArrayList<>())
                    .add(rank);
        });
        groups.entrySet()
                .removeIf(
                        group -> group.getKey().rest != null && group.getValue().size() == 1);
        return groups;
    }

    @Override
    public String describe() {
        return "When the time in the key moves on, a new row takes over."
                + (rest == null
                        ? ""
                        : " A template can name only this log's rows, so have your code pick them by the rest of the key.");
    }

    @Override
    public FixSearch.Options splits(TableSchema table, Sample own, double share) {
        if (rest != null) {
            return RowRemedies.atTheEnd(table, own, share);
        }
        KeyPlan plan = KeyPlan.forPrefixes(own.index(), table, type, type.schema(), List.of(stem));
        return RowRemedies.aheadOfTheTime(plan, plan.placeAheadOf(time, table), own, share);
    }

    private DatedRows wholeStem() {
        return new DatedRows(type, stem, time, null);
    }

    private static Optional<DatedRows> of(AccessIndex index, RowType type, int rank) {
        RowKey key = index.key(rank);
        List<Span> spans = type.schema().spans(key);
        Instant used = Instant.ofEpochMilli(index.time((index.firstRecord(rank) + index.firstRecord(rank + 1)) >>> 1));
        for (int at = 0; at < spans.size() && index.info().clock() == Clock.WALL; at++) {
            KeyField field = type.schema().fields().get(at);
            OptionalLong time = field.encoding().millis(spans.get(at).of(key));
            if (time.isPresent() && isCurrent(Instant.ofEpochMilli(time.getAsLong()), used)) {
                return Optional.of(at(type, key, field));
            }
        }
        // A week or a season is no time that can be read, but its rows take turns all the same.
        return new KeyHistory(index)
                .neighbourInTurn(rank).stream()
                        .filter(other -> type.keys().contains(other) && !spans.isEmpty())
                        .mapToObj(other -> type.schema().fieldAt(key, key.sharedLength(index.key(other))))
                        .map(field -> at(type, key, field))
                        .findFirst();
    }

    private static DatedRows at(RowType type, RowKey key, KeyField time) {
        Span span = type.schema().span(time, key);
        return new DatedRows(type, key.slice(0, span.start()), time, key.slice(span.end(), key.length()));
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
