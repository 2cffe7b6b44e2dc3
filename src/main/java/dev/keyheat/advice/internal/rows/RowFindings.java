package dev.keyheat.advice.internal.rows;

import dev.keyheat.access.Figures;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.evidence.SpellWords;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.fixes.Placeholder;
import dev.keyheat.advice.internal.fixes.RowRemedies;
import dev.keyheat.advice.internal.fixes.RowSplits;
import dev.keyheat.advice.internal.movement.Spot;
import dev.keyheat.advice.internal.sample.AnatomyBuilder;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.cluster.HotRow;
import dev.keyheat.cluster.Period;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.index.Summary;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the finding on one hot row or on several. A row is given as the periods in which it is hot. */
public final class RowFindings {
    private static final int MOST_REGIONS = 200;

    /** More rows than this, each with a time, make a list that nobody reads. */
    private static final int MOST_DATED = 5;

    /** A row that is hot in this part of the periods is hot all through the log. */
    public static final double NEARLY_ALWAYS = 0.9;

    private RowFindings() {}

    public static Diagnosis oneRow(Evidence evidence, List<HotRow> periods, @Nullable RelatedRows related) {
        AccessIndex index = evidence.index();
        int rank = rankOf(periods);
        double inPeriods = accesses(periods)
                / periods.stream()
                        .mapToDouble(row -> row.accesses() / row.share())
                        .sum();
        List<Region> hot = HotTimes.regions(periods);
        boolean always =
                periods.size() >= NEARLY_ALWAYS * (evidence.replay().periods().size() + 1);
        List<Region> whole = HotTimes.lineOf(evidence, hot);
        boolean hovers = !always
                && (HotTimes.isAsBusyOtherwise(evidence, hot)
                        || isLightOnAverage(evidence, Area.of(exactly(evidence, rank, hot))));
        List<TimeRange> storms = always || hovers || hot.size() == 1
                ? List.of()
                : evidence.busyTimes(KeySet.of(KeyRange.of(rank)), record -> true, index.time());
        if (storms.size() > 1) {
            return returningRow(evidence, rank, storms, related);
        }
        List<Region> regions = hovers ? whole : exactly(evidence, rank, hot);
        Area during = Area.of(hovers ? hot : regions);
        // The replay's share is of the work, and of whole periods, which a brief line fills only in part.
        double share = always
                ? inPeriods
                : Math.min(
                        1,
                        inPeriods
                                * evidence.measure(during).share()
                                / evidence.measure(Area.of(hot)).share());
        long millis = (long) TimeRanges.length(during.times());
        Prose summary = (hovers
                        ? Prose.of(
                                "The row {} takes {} of the accesses. It slows the cluster for {} in all, and then has {} of the work.",
                                index.key(rank),
                                Figures.percent(evidence.measure(Area.of(whole)).share()),
                                evidence.length(millis),
                                Figures.percent(share))
                        : Prose.of(
                                "The row {} takes {} of the load{}: {}.",
                                index.key(rank),
                                Figures.percent(share),
                                always ? "" : " for " + evidence.length(millis),
                                Figures.counted(
                                        always
                                                ? KeySet.of(KeyRange.of(rank)).accesses(index)
                                                : Math.round(evidence.measure(during)
                                                        .inside()
                                                        .accesses()),
                                        "access")))
                .then(
                        "A row is never split, so no cluster gets the work of more than {} nodes{}.",
                        Figures.oneDecimal(1 / share),
                        always ? "" : " meanwhile");
        return diagnose(evidence, summary, regions, share, related);
    }

    /** A row with a steady rate is hot only while the rest is light, as between the runs of a job. */
    private static boolean isLightOnAverage(Evidence evidence, Area line) {
        return Lifetime.of(evidence.index(), line).isSteady()
                && evidence.measure(line).share() * evidence.nodes() < 1;
    }

    /** Periods are long. The row's line in the picture knows the very moment at which it began. */
    private static List<Region> exactly(Evidence evidence, int rank, List<Region> hot) {
        TimeRange extent = hot.get(0).span(hot.get(hot.size() - 1)).time();
        List<Block> around = evidence.shapes().busy().stream()
                .filter(block -> block.keys().contains(rank) && block.time().overlaps(extent))
                .toList();
        // A row may light up within a range that is always bright, and its own line then says when.
        List<Region> exact = around.stream()
                .filter(block -> around.size() == 1
                        || !Lifetime.of(evidence.index(), block.area()).isSteady())
                .flatMap(block -> block.coincidesInTime(extent) ? block.times().stream() : within(hot, block))
                .map(time -> new Region(KeyRange.of(rank), time))
                .toList();
        return exact.isEmpty() ? hot : exact;
    }

    /** A line that fades slowly outlasts the heat, but still knows when that began. None for a block that is briefer than the heat. */
    private static Stream<TimeRange> within(List<Region> hot, Block line) {
        TimeRange lit = line.time();
        return hot.stream()
                .map(Region::time)
                .filter(time -> lit.length() > time.length())
                .flatMap(time -> TimeRanges.shared(time, lit).stream())
                .map(time -> HotTimes.fromTheStartOf(lit, time));
    }

    /** A storm fills only a part of a period, so its own times give its true height. */
    private static Diagnosis returningRow(
            Evidence evidence, int rank, List<TimeRange> storms, @Nullable RelatedRows related) {
        List<Region> regions =
                storms.stream().map(time -> new Region(KeyRange.of(rank), time)).toList();
        double share = evidence.measure(Area.of(regions)).share();
        Prose summary = Prose.of(
                "The row {} takes {} of the load while it is busy.{} A row is never split, so no cluster gets the work of more than {} nodes meanwhile.",
                evidence.index().key(rank),
                Figures.percent(share),
                SpellWords.returns(evidence, storms),
                Figures.oneDecimal(1 / share));
        return diagnose(evidence, summary, regions, share, related);
    }

    public static Diagnosis rowsTogether(Evidence evidence, RowsTogether rows) {
        double most = rows.heaviestShare(evidence);
        Prose summary = Prose.of(
                "{} are busy together for {}, and take {} of the load: {}. The first takes {} by itself, and a row is never split.",
                Figures.counted(rows.ranks().size(), "row"),
                evidence.length(rows.time().length()),
                Figures.percent(evidence.measure(Area.of(rows.regions())).share()),
                Prose.list(keys(evidence, rows.ranks()), 3),
                Figures.percent(most));
        return diagnose(evidence, summary, rows.regions(), most, null);
    }

    public static Diagnosis severalRows(Evidence evidence, List<List<HotRow>> rows, @Nullable RelatedRows related) {
        double most = rows.stream()
                .flatMap(List::stream)
                .mapToDouble(HotRow::share)
                .max()
                .orElseThrow();
        List<Region> hot = HotTimes.whileBusy(
                evidence,
                rows.stream()
                        .flatMap(row -> HotTimes.regions(row).stream())
                        .limit(MOST_REGIONS)
                        .toList());
        Prose summary = Prose.of(
                "{} each outweigh a node's share at some time, with up to {} of the load: {}. A row is never split.",
                Figures.counted(rows.size(), "row"),
                Figures.percent(most),
                withTheirStarts(evidence, rows));
        return diagnose(
                evidence,
                summary,
                related == null
                        ? hot
                        : related.regions(evidence.index(), hot).stream()
                                .limit(MOST_REGIONS)
                                .toList(),
                most,
                related);
    }

    /** Rows that take turns are listed in time order, each with the moment from which it is hot. */
    private static Prose withTheirStarts(Evidence evidence, List<List<HotRow>> rows) {
        List<Region> starts = rows.stream()
                .limit(MOST_DATED)
                .map(row ->
                        exactly(evidence, rankOf(row), HotTimes.regions(row)).get(0))
                .sorted(Comparator.comparingLong(start -> start.time().start()))
                .toList();
        return rows.size() > MOST_DATED
                        || starts.get(0)
                                .time()
                                .overlaps(starts.get(starts.size() - 1).time())
                ? Prose.list(keys(evidence, ranksOf(rows)), 3)
                : Prose.list(
                        starts.stream()
                                .map(start -> Prose.of(
                                        "{} from {}",
                                        evidence.index().key(start.keys().from()),
                                        evidence.moment(Math.max(
                                                start.time().start(),
                                                evidence.index()
                                                        .time(evidence.index()
                                                                .firstRecord(start.keys()
                                                                        .from()))))))
                                .toList(),
                        MOST_DATED);
    }

    /** No row is hot by itself, but there are too few to go round: eleven on ten nodes leave one node two. */
    public static List<Diagnosis> fewRows(Evidence evidence, IntPredicate explained) {
        List<Spot> spots = evidence.movement().rows().stream()
                .filter(spot -> spot.slows() && !explained.test(spot.centre()))
                .toList();
        List<Period> slow = evidence.orderMatters()
                ? Spot.slowedPeriods(spots)
                : evidence.movement().slowForTheKey();
        if (slow.size() < Evidence.SLOW_PERIODS_OF_A_HOTSPOT) {
            return List.of();
        }
        TimeRange time = slow.stream().map(Period::time).reduce(TimeRange::span).orElseThrow();
        AccessIndex index = evidence.index();
        List<Integer> ranks = evidence.orderMatters()
                ? spots.stream().map(Spot::centre).distinct().toList()
                : Summary.of(index, new Region(index.whole().keys(), time), evidence.nodes(), evidence.progress())
                        .topKeys()
                        .stream()
                        .map(Summary.KeyLoad::rank)
                        .toList();
        Prose summary = Prose.of(
                "The load is on too few rows at a time to share out evenly, such as {}, and a row is never split. {}",
                Prose.list(keys(evidence, ranks), 3),
                SpellWords.slowdown(evidence, slow));
        return List.of(diagnose(
                evidence,
                summary,
                HotTimes.whileBusy(
                        evidence,
                        ranks.stream()
                                .map(rank -> new Region(KeyRange.of(rank), time))
                                .toList()),
                spots.stream().mapToDouble(Spot::share).max().orElse(1.0 / evidence.nodes()),
                null));
    }

    /** For a row that calls for action all through the log, though it has too little of the load to make a period slow. */
    public static Diagnosis heavyRow(Evidence evidence, Region row, double share) {
        int rank = row.keys().from();
        Prose summary = Prose.of(
                "The row {} takes {} of the load{}. A row is never split, so no cluster gets the work of more than {} nodes.",
                evidence.index().key(rank),
                Figures.percent(share),
                share * evidence.nodes() > 1 ? ", which is more than one node's share" : "",
                Figures.oneDecimal(1 / share));
        RowsInTurn related =
                RowsInTurn.among(evidence.index(), evidence.table().at(rank), List.of(rank)).keySet().stream()
                        .findFirst()
                        .orElse(null);
        return diagnose(evidence, Severity.WARNING, summary, List.of(row), share, related);
    }

    private static Diagnosis diagnose(
            Evidence evidence,
            Severity severity,
            Prose summary,
            List<Region> regions,
            double share,
            @Nullable RelatedRows related) {
        KeySet rows = new KeySet(regions.stream().map(Region::keys).toList());
        int first = regions.get(0).keys().from();
        RowType type = evidence.table().at(first);
        RowKey key = evidence.index().key(first);
        Prose whole = summary.then("No salt or hash of the key helps: it would give the same row another name.");
        Finding finding = new Finding(
                Kind.HOT_ROW,
                severity,
                related == null ? whole : whole.then("{}", related.describe()),
                regions,
                new AnatomyBuilder(type.schema(), key)
                        .mark(new Span(0, key.length()), "one row", true)
                        .anatomy(),
                List.of());
        return new Diagnosis(finding, rows, search -> {
            Sample own = evidence.sample(type, rows);
            List<Fix> fixes = rows.size() == 1 && lacksItsId(evidence, type, key, regions)
                    ? RowRemedies.untilItIsMended(evidence, own, Area.of(regions))
                    : RowRemedies.fixes(
                            search,
                            evidence,
                            own,
                            Area.of(regions),
                            related instanceof RowsInTurn inTurn && !inTurn.dated() && inTurn.rest() == null,
                            () -> related == null
                                    ? RowSplits.atTheEnd(evidence.table(), own, share)
                                    : related.splits(evidence.table(), own, share));
            return Placeholder.lead(fixes, evidence.table(), type, key, key.length());
        });
    }

    private static Diagnosis diagnose(
            Evidence evidence, Prose summary, List<Region> regions, double share, @Nullable RelatedRows related) {
        return diagnose(evidence, Severity.HOTSPOT, summary, regions, share, related);
    }

    /** A word such as {@code unknown} may be meant, but not if its row only begins to be used during the log. */
    private static boolean lacksItsId(Evidence evidence, RowType type, RowKey key, List<Region> regions) {
        return Placeholder.isAMistake(type, key, key.length())
                || (Placeholder.isIn(type, key, key.length())
                        && !Lifetime.of(evidence.index(), Area.of(regions)).fromTheStart());
    }

    private static List<RowKey> keys(Evidence evidence, List<Integer> ranks) {
        return ranks.stream().map(evidence.index()::key).toList();
    }

    public static List<Integer> ranksOf(List<List<HotRow>> rows) {
        return rows.stream().map(RowFindings::rankOf).toList();
    }

    public static int rankOf(List<HotRow> periods) {
        return periods.get(0).rank();
    }

    public static long accesses(List<HotRow> periods) {
        return periods.stream().mapToLong(HotRow::accesses).sum();
    }
}
