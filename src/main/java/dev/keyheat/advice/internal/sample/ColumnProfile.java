package dev.keyheat.advice.internal.sample;

import dev.keyheat.access.Clock;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.schema.internal.layout.TimeFinder;
import dev.keyheat.schema.internal.layout.Values;
import dev.keyheat.schema.internal.model.Cardinality;
import dev.keyheat.schema.internal.model.Span;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a sample shows of one further column.
 *
 * @param presence the share of records that have it
 * @param repeats whether a good part of its values come more than once
 */
public record ColumnProfile(String name, Look look, Cardinality cardinality, double presence, boolean repeats) {
    /** What most of its values look like. */
    public enum Look {
        TIME,
        /** Whole numbers of a few digits, such as a speed or a size. */
        SHORT_NUMBER,
        /** Whole numbers of one width, too long for a reading. */
        CODE,
        MEASUREMENT,
        FREE_TEXT,
        NAME
    }

    private static final int VALUES_LOOKED_AT = 60;

    /** A few values of a column are often missing or odd, so its look is that of the larger part. */
    private static final double MOST = 0.6;

    private static final double NEARLY_ALL = 0.9;

    /** A key needs a value in at least this part of the writes. */
    private static final double LEAST_PRESENCE = 0.5;

    /** Retries repeat a few ids of requests. A column with no more values than this part of the records repeats by nature. */
    private static final double REPEATING = 0.8;

    /** Readings of so many digits, all of one width, are rare; serial numbers are like that. */
    private static final int DIGITS_OF_A_CODE = 7;

    /** So many callers are an app's own servers, and more are its users. */
    private static final int MOST_SERVERS = 100;

    /** Up to so many callers have names such as "checkout", and own no rows. */
    private static final int MOST_PROGRAMS = 16;

    private static final Pattern WHOLE_NUMBER = Pattern.compile("\\d+");

    /** A number or a pair of them, or an amount with its currency or unit. */
    private static final Pattern MEASUREMENT = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?([,; ]+-?\\d+\\.\\d+)?"
            + "|(" + Span.characters(RowKey.of("€|£|¥")) + "|\\$)\\d[\\d,.]*"
            + "|-?[\\d,.]+ ?(?i:%|[kmgt]i?b|[mnu]s|kg|km|usd|eur)");

    private static final Pattern FREE_TEXT = Pattern.compile("(?s).{101,}|(\\S+ ){3}.*|[{\\[].*");

    /** Whether its name leaves open if it says what a row is about, or what served the request. */
    public boolean isAmbiguous() {
        return ColumnRole.of(name) == ColumnRole.AMBIGUOUS;
    }

    /** Whether it is named as a sort of event is, which a reader who has a row's id does not know. */
    public boolean namesASort() {
        return ColumnRole.namesASort(name);
    }

    /** Whether it names so many users or devices that their load is no one caller's loop. */
    public boolean namesACrowd() {
        return ColumnRole.namesAParty(name) && presence >= LEAST_PRESENCE && cardinality.values() > MOST_SERVERS;
    }

    /** Whether anyone would ask for the history of one of its values. A few regions or programs each have too much of the table. */
    public boolean mayNameEntities() {
        return cardinality.values() > MOST_PROGRAMS || ColumnRole.of(name) == ColumnRole.ENTITY;
    }

    /** Whether it only says which of an app's own programs sent a request. */
    public boolean namesAFewCallers() {
        ColumnRole role = ColumnRole.of(name);
        return (role == ColumnRole.PASSING || role == ColumnRole.PLUMBING) && cardinality.values() <= MOST_PROGRAMS;
    }

    /** Whether a hot row may get a piece for each value. One for each of ever more callers leaves a reader no bound on what it must combine. */
    public boolean mayPartARow() {
        return switch (ColumnRole.of(name)) {
            case ENTITY, UNKNOWN, AMBIGUOUS -> true;
            case PASSING -> cardinality.values() <= MOST_SERVERS;
            case PERSONAL, PLUMBING, OUTCOME, SECRET -> false;
        };
    }

    /** A sentence for a fix that puts it in a key, with a space in front; empty unless it is personal data. */
    public String caution() {
        return ColumnRole.of(name) == ColumnRole.PERSONAL
                ? " It is personal data, which keys carry into logs and monitoring, so use an id that stands for it."
                : "";
    }

    /** @param column the column's value in each of the draws, or null where it has none */
    static ColumnProfile of(
            String name, @Nullable RowKey[] column, List<SampledRecord> draws, long population, Clock clock) {
        List<Integer> holders = IntStream.range(0, column.length)
                .filter(at -> column[at] != null)
                .boxed()
                .toList();
        List<Integer> some = Sampling.spread(holders, VALUES_LOOKED_AT);
        Values values = new Values(
                some.stream()
                        .map(at -> Span.characters(Objects.requireNonNull(column[at])))
                        .toList(),
                clock == Clock.WALL
                        ? some.stream().mapToLong(at -> draws.get(at).time()).toArray()
                        : null);
        double presence = (double) holders.size() / draws.size();
        List<RowKey> present =
                holders.stream().map(at -> Objects.requireNonNull(column[at])).toList();
        long holding = Math.round(population * presence);
        Cardinality cardinality = Cardinality.of(present, holding);
        return new ColumnProfile(
                name, look(values), cardinality, presence, cardinality.values() <= REPEATING * holding);
    }

    /** Whether a reader could know it and look a row up by it. A column of short numbers must say so by its name. */
    public boolean isIdentifier() {
        boolean named = look == Look.SHORT_NUMBER && ColumnRole.namesAnId(name);
        return cardinality.values() > 1
                && ColumnRole.of(name).mayBeInAKey()
                && comesAgain()
                && presence >= LEAST_PRESENCE
                && (look == Look.NAME || look == Look.CODE || named);
    }

    /** A log may be too short for most of a million users to come twice, but a user does come again. */
    private boolean comesAgain() {
        return cardinality.recurs()
                || (ColumnRole.of(name).compareTo(ColumnRole.PASSING) < 0 && (repeats || ColumnRole.namesAParty(name)));
    }

    private static Look look(Values values) {
        List<String> texts = values.present();
        if (!texts.isEmpty() && TimeFinder.areTimes(values)) {
            return Look.TIME;
        } else if (Sampling.share(texts, WHOLE_NUMBER.asMatchPredicate()) > NEARLY_ALL) {
            int width = texts.get(0).length();
            boolean oneWidth = texts.stream().allMatch(text -> text.length() == width);
            return oneWidth && width >= DIGITS_OF_A_CODE ? Look.CODE : Look.SHORT_NUMBER;
        } else if (Sampling.share(texts, MEASUREMENT.asMatchPredicate()) > MOST) {
            return Look.MEASUREMENT;
        }
        return Sampling.share(texts, FREE_TEXT.asMatchPredicate()) > MOST ? Look.FREE_TEXT : Look.NAME;
    }
}
