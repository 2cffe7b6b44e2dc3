package dev.keyheat.advice.internal.queries;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.TimeText;
import dev.keyheat.access.internal.Rounding;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Anatomy;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Query;
import dev.keyheat.advice.ReadCost;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.Trial;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.keys.KeyPlan;
import dev.keyheat.advice.internal.sample.AnatomyBuilder;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.rekey.internal.siblings.SplitQueries;
import dev.keyheat.schema.internal.model.KeySchema;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.LongSummaryStatistics;

/**
 * What some split queries cost their table.
 *
 * @param count how many queries were found
 * @param requests those of all the queries
 * @param size the requests of the median query
 * @param time from the first query to the last
 */
record QueryLoad(Evidence evidence, SplitQueries split, long count, long requests, int size, TimeRange time) {
    /** Once or twice is an export or a repair, and no query that the table exists to serve. */
    private static final int FEWEST_QUERIES = 3;

    /** With less of the table's requests than this, no fix would repay the work. */
    private static final double LEAST_SHARE = 0.01;

    /** Queries that come at random are seldom more than this many mean intervals apart. */
    private static final int LONGEST_WAIT = 5;

    /** Those that come often enough to matter. A store that places keys by hash has no ranges to bring together. */
    static List<QueryLoad> notable(Evidence evidence) {
        if (!evidence.orderMatters()) {
            return List.of();
        }
        return SplitQueries.of(evidence.index(), evidence.progress()).stream()
                .map(split -> of(evidence, split))
                .filter(load -> load.count >= FEWEST_QUERIES && load.share() >= LEAST_SHARE)
                .toList();
    }

    private static QueryLoad of(Evidence evidence, SplitQueries split) {
        AccessIndex index = evidence.index();
        int[] sizes = split.queries().stream()
                .mapToInt(query -> query.length)
                .sorted()
                .toArray();
        LongSummaryStatistics starts = split.queries().stream()
                .mapToLong(query -> index.time(query[0]))
                .summaryStatistics();
        return new QueryLoad(
                evidence,
                split,
                split.count(index),
                split.requests(index),
                sizes[sizes.length / 2],
                new TimeRange(starts.getMin(), starts.getMax() + 1));
    }

    /** Of all the table's requests. */
    double share() {
        return Math.min(1, requests / split.searchedShare() / evidence.index().accesses());
    }

    /** The row type's share of the table's requests, if each query took just one. */
    double shareWithoutThem() {
        double saved = (requests - count) / split.searchedShare();
        return Math.max(0, split.type().accesses() - saved)
                / Math.max(1, evidence.index().accesses() - saved);
    }

    /** The milliseconds from the first request of the median query to its last. */
    long length() {
        return (long) Sampling.median(split.queries().stream()
                .map(query ->
                        Arrays.stream(query).mapToLong(evidence.index()::time).summaryStatistics())
                .mapToDouble(times -> (double) (times.getMax() - times.getMin())));
    }

    /** {@code 64 scans} or {@code 64 reads}. */
    String describeSize() {
        return Figures.counted(size, split.operation().label());
    }

    /** How often the query runs, and its share. */
    Prose describeCost() {
        return Prose.of("It runs {}, and makes {} of the table's requests.", howOften(), Figures.percent(share()));
    }

    Sample sample() {
        return evidence.sample(split.type());
    }

    KeyPlan plan() {
        return new KeyPlan(evidence.index(), evidence.table(), split.type());
    }

    Finding finding(Kind kind, Severity severity, Prose summary, String fieldLabel) {
        KeySchema schema = split.type().schema();
        Anatomy anatomy = new AnatomyBuilder(schema, schema.example())
                .blame(split.field(), fieldLabel)
                .anatomy();
        return new Finding(kind, severity, summary, List.of(region()), anatomy, List.of());
    }

    /** Whether a new key keeps every row, and spares the cluster work as well as at least a third of the requests. */
    boolean isCheaperUnder(Trial trial) {
        ReadCost cost = trial.readCost(split.operation() == Operation.SCAN ? Query.LOGGED_SCANS : Query.POINT);
        ReadCost.Cost before = cost.before();
        ReadCost.Cost after = cost.after();
        return trial.mergedKeys() == 0
                && trial.workEach() < 1
                && before != null
                && after != null
                && 3 * after.requests() <= 2 * before.requests();
    }

    private double meanInterval() {
        return (time.length() - 1.0) / (count - 1);
    }

    private String howOften() {
        double interval = meanInterval();
        if (interval == 0 || !evidence.index().info().clock().hasRates()) {
            return Figures.counted(count, "time");
        }
        long perSecond = Math.round(1_000 / interval);
        long rounded = Rounding.toTwoDigits(interval);
        return perSecond > 1
                ? "about " + Figures.whole(perSecond) + " times a second"
                : "about every "
                        + TimeText.utc(evidence.index().info().clock())
                                .each(Math.max(
                                        1_000, rounded < 60_000 ? rounded : 10_000 * Math.round(interval / 10_000)));
    }

    /** The time before the first query and after the last belongs to them, as far as it is just the wait for another. */
    private Region region() {
        AccessIndex index = evidence.index();
        IntSummaryStatistics records =
                split.queries().stream().flatMapToInt(Arrays::stream).summaryStatistics();
        int last = records.getMax();
        KeyRange keys = KeyRange.of(index.rankAt(records.getMin())).span(index.crossedKeys(index.rankAt(last), last));
        long wait = (long) Math.ceil(LONGEST_WAIT * meanInterval());
        return new Region(
                keys,
                split.searchedShare() < 1
                        ? index.time()
                        : new TimeRange(
                                time.start() - wait <= index.time().start()
                                        ? index.time().start()
                                        : time.start(),
                                time.end() + wait >= index.time().end()
                                        ? index.time().end()
                                        : time.end()));
    }
}
