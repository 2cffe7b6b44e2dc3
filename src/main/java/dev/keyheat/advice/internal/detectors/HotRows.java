package dev.keyheat.advice.internal.detectors;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Cache;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.fixes.FixSearch;
import dev.keyheat.advice.internal.fixes.KeyPlan;
import dev.keyheat.advice.internal.movement.KeyHistory;
import dev.keyheat.advice.internal.movement.Spot;
import dev.keyheat.advice.internal.sample.AnatomyBuilder;
import dev.keyheat.advice.internal.sample.Sample;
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
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One row outweighs a node's share, or a handful of rows are all the load there is. */
public final class HotRows implements Detector {
    private static final int MOST_FINDINGS = 4;
    private static final int MOST_REGIONS = 200;

    /** With more hot rows than this, the next will be another, so the whole row type is sharded. */
    private static final int MOST_ROWS_NAMED = 8;

    /** A row that is hot in this part of the periods is hot all through the log. */
    private static final double NEARLY_ALWAYS = 0.9;

    /** Reads, or writes, that are less of a row's load than this are not worth a fix of their own. */
    private static final double NOTABLE_SHARE = 0.25;

    private static final int MOST_COLUMNS_TRIED = 2;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        KeyHistory history = new KeyHistory(evidence.index());
        KeySet large = KeySet.union(earlier.stream()
                .filter(other -> other.finding().kind() == Kind.LARGE_ROW
                        && other.finding().severity() == Severity.HOTSPOT)
                .map(Diagnosis::blamed)
                .toList());
        List<List<HotRow>> rows = evidence.replay().hotRows().stream()
                .collect(Collectors.groupingBy(HotRow::rank, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(periods -> !isPartOfTail(periods.get(0).rank(), history, earlier)
                        && !large.contains(periods.get(0).rank()))
                .sorted(Comparator.comparingLong(periods -> -accesses(periods)))
                .toList();
        if (rows.isEmpty()) {
            boolean explained = earlier.stream()
                    .map(Diagnosis::finding)
                    .anyMatch(other -> other.kind() == Kind.HOT_SLOT && other.severity() == Severity.HOTSPOT);
            return explained || !large.isEmpty() ? List.of() : fewRows(evidence);
        }
        List<Diagnosis> diagnoses = new ArrayList<>();
        for (RowType type : evidence.table().rowTypes()) {
            List<List<HotRow>> own = rows.stream()
                    .filter(periods -> type.keys().contains(periods.get(0).rank()))
                    .toList();
            if (own.size() > MOST_FINDINGS) {
                diagnoses.add(rowsInTurn(evidence, own));
            } else {
                own.forEach(periods -> diagnoses.add(oneRow(evidence, periods)));
            }
        }
        return diagnoses;
    }

    /** One row a second, each hot in its turn, is the tail's doing and has the tail's fixes. */
    private static boolean isPartOfTail(int rank, KeyHistory history, List<Diagnosis> earlier) {
        return history.neighbourInTurn(rank).isPresent()
                && earlier.stream().anyMatch(other -> other.blamed().contains(rank));
    }

    private static Diagnosis oneRow(Evidence evidence, List<HotRow> periods) {
        AccessIndex index = evidence.index();
        int rank = periods.get(0).rank();
        double share = accesses(periods)
                / periods.stream()
                        .mapToDouble(row -> row.accesses() / row.share())
                        .sum();
        boolean always =
                periods.size() >= NEARLY_ALWAYS * (evidence.replay().periods().size() + 1);
        Prose summary = Prose.of(
                        "The row {} takes {} of the load{}: {}.",
                        index.key(rank),
                        Figures.percent(share),
                        always
                                ? ""
                                : " for "
                                        + evidence.length(periods.stream()
                                                .mapToLong(row -> row.time().length())
                                                .sum()),
                        Figures.counted(accesses(periods), "access"))
                .then(
                        "A row is never split, so no cluster gets the work of more than {} nodes{}.",
                        Figures.oneDecimal(1 / share),
                        always ? "" : " meanwhile");
        List<Region> hot = regions(periods);
        // Periods are long. The row's line in the picture knows the very moment at which it began.
        List<Region> exact = evidence.shapes().busy().stream()
                .filter(block -> block.keys().contains(rank)
                        && block.coincidesInTime(
                                hot.get(0).span(hot.get(hot.size() - 1)).time()))
                .flatMap(block -> block.times().stream().map(time -> new Region(KeyRange.of(rank), time)))
                .toList();
        return diagnose(evidence, summary, exact.isEmpty() ? hot : exact, share);
    }

    private static Diagnosis rowsInTurn(Evidence evidence, List<List<HotRow>> rows) {
        double most = rows.stream()
                .flatMap(List::stream)
                .mapToDouble(HotRow::share)
                .max()
                .orElseThrow();
        Prose summary = Prose.of(
                "{} each outweigh a node's share at some time, with up to {} of the load: {}. A row is never split.",
                Figures.counted(rows.size(), "row"),
                Figures.percent(most),
                Prose.list(
                        keys(
                                evidence,
                                rows.stream().map(row -> row.get(0).rank()).toList()),
                        3));
        return diagnose(
                evidence,
                summary,
                rows.stream()
                        .flatMap(row -> regions(row).stream())
                        .limit(MOST_REGIONS)
                        .toList(),
                most);
    }

    /** No row is hot by itself, but there are too few to go round: eleven on ten nodes leave one node two. */
    private static List<Diagnosis> fewRows(Evidence evidence) {
        List<Spot> spots =
                evidence.movement().rows().stream().filter(Spot::slows).toList();
        List<Period> slow = evidence.orderMatters()
                ? Spot.slowedPeriods(spots)
                : evidence.movement().slowWithoutSweep();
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
                evidence.describeSlowdown(slow));
        return List.of(diagnose(
                evidence,
                summary,
                ranks.stream().map(rank -> new Region(KeyRange.of(rank), time)).toList(),
                spots.stream().mapToDouble(Spot::share).max().orElse(1.0 / evidence.nodes())));
    }

    private static Diagnosis diagnose(Evidence evidence, Prose summary, List<Region> regions, double share) {
        KeySet rows = new KeySet(regions.stream().map(Region::keys).toList());
        int first = regions.get(0).keys().from();
        RowType type = evidence.table().at(first);
        RowKey key = evidence.index().key(first);
        Finding finding = new Finding(
                Kind.HOT_ROW,
                Severity.HOTSPOT,
                summary.then("No salt or hash of the key helps: it would give the same row another name."),
                regions,
                new AnatomyBuilder(type.schema(), key)
                        .mark(new Span(0, key.length()), "one row", true)
                        .anatomy(),
                List.of());
        return new Diagnosis(
                finding, rows, search -> fixes(search, evidence, evidence.sample(type, rows), Area.of(regions), share));
    }

    private static List<Fix> fixes(FixSearch search, Evidence evidence, Sample own, Area area, double share) {
        double reads = Sampling.share(own.draws(), draw -> draw.operation() == Operation.READ);
        List<Fix> fixes = new ArrayList<>();
        if (reads >= NOTABLE_SHARE) {
            fixes.add(Cache.of(evidence.index(), area)
                    .asFix(
                            evidence,
                            own.keys().size() == 1,
                            evidence.measure(area).share()));
        }
        if (1 - reads >= NOTABLE_SHARE) {
            fixes.addAll(search.spreadIfPossible(own, shards(evidence, own, share)));
            fixes.add(Candidate.inWords(
                    "Batch the writes",
                    "{} of its accesses change it. Add them up in each writer, and write the sum now and then.",
                    Figures.percent(1 - reads)));
            fixes.add(Candidate.inWords(
                    "Write a row for each reading",
                    "If each write is an event, give it a row of its own, under the writer's id and then the time."));
        }
        return fixes;
    }

    private static FixSearch.Options shards(Evidence evidence, Sample own, double share) {
        AccessIndex index = evidence.index();
        KeyPlan plan = own.keys().size() > MOST_ROWS_NAMED
                ? new KeyPlan(index, evidence.table(), own.type())
                : KeyPlan.forRows(
                        index,
                        own.type(),
                        own.keys().ranges().stream()
                                .flatMap(keys ->
                                        IntStream.range(keys.from(), keys.to()).mapToObj(index::key))
                                .toList());
        List<Candidate> byColumn = own.identifiers().stream()
                .limit(MOST_COLUMNS_TRIED)
                .map(column -> new Candidate(
                        "Split the row by " + column.name(),
                        Prose.of(
                                "That column has {} in this row. Each gets a row of its own, and a reader scans them all.",
                                column.cardinality().describe()),
                        plan.spell(plan.from(0), plan.column(column.name())),
                        Candidate.Approach.LEADS_WITH_ID))
                .toList();
        return new FixSearch.Options(
                byColumn,
                List.of(shards -> new Candidate(
                        "Shard the row " + shards + " ways",
                        Prose.of("Each write goes to one shard at random, and a reader combines them all."),
                        plan.spell(plan.from(0), plan.randomSalt(shards)),
                        Candidate.Approach.SALTS,
                        shards)),
                share);
    }

    /** One region for each run of periods. */
    private static List<Region> regions(List<HotRow> periods) {
        List<Region> regions = new ArrayList<>();
        for (HotRow row : periods) {
            Region region = new Region(KeyRange.of(row.rank()), row.time());
            int last = regions.size() - 1;
            boolean follows =
                    last >= 0 && regions.get(last).time().end() == row.time().start();
            regions.add(follows ? regions.remove(last).span(region) : region);
        }
        return regions;
    }

    private static List<RowKey> keys(Evidence evidence, List<Integer> ranks) {
        return ranks.stream().map(evidence.index()::key).toList();
    }

    private static long accesses(List<HotRow> periods) {
        return periods.stream().mapToLong(HotRow::accesses).sum();
    }
}
