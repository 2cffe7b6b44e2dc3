package dev.keyheat.advice;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.cluster.HotRow;
import dev.keyheat.cluster.Period;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.index.Summary;
import dev.keyheat.template.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** One row outweighs a node's share, or a handful of rows are all the load there is. */
final class HotRows implements Detector {
    private static final int MOST_FINDINGS = 4;
    private static final int MOST_REGIONS = 200;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        Ground ground = new Ground(evidence.index());
        List<List<HotRow>> rows = evidence.replay().hotRows().stream()
                .collect(Collectors.groupingBy(HotRow::rank, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(periods -> !isPartOfTail(periods.get(0).rank(), ground, earlier))
                .sorted(Comparator.comparingLong(periods -> -accesses(periods)))
                .toList();
        if (rows.isEmpty()) {
            return fewRows(evidence);
        }
        int alone = rows.size() <= MOST_FINDINGS ? rows.size() : 0;
        List<Diagnosis> diagnoses = new ArrayList<>();
        rows.subList(0, alone).forEach(periods -> diagnoses.add(oneRow(evidence, periods)));
        if (alone == 0) {
            diagnoses.add(rowsInTurn(evidence, rows));
        }
        return diagnoses;
    }

    /** One row a second, each hot in its turn, is the tail's doing and has the tail's fixes. */
    private static boolean isPartOfTail(int rank, Ground ground, List<Diagnosis> earlier) {
        return ground.relay(rank).isPresent()
                && earlier.stream().flatMap(other -> other.blamed().stream()).anyMatch(keys -> keys.contains(rank));
    }

    private static Diagnosis oneRow(Evidence evidence, List<HotRow> periods) {
        AccessIndex index = evidence.index();
        int rank = periods.get(0).rank();
        double share = accesses(periods)
                / periods.stream()
                        .mapToDouble(row -> row.accesses() / row.share())
                        .sum();
        boolean always = periods.size() >= 0.9 * (evidence.replay().periods().size() + 1);
        Prose summary = Prose.of(
                        "The row {} takes {} of the load{}: {}.",
                        index.key(rank),
                        Figures.percent(share),
                        always
                                ? ""
                                : " for "
                                        + evidence.length(periods.stream()
                                                .mapToLong(row -> row.time().length())
                                                .sum()) + ", starting "
                                        + evidence.offset(periods.get(0).time().start()),
                        Figures.counted(accesses(periods), "access"))
                .then(
                        "A row is never split, so no cluster gets the work of more than {} nodes{}.",
                        Figures.oneDecimal(1 / share),
                        always ? "" : " meanwhile");
        return diagnose(evidence, summary, regions(periods), share);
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
                evidence.movement().rows().stream().filter(Spot::guilty).toList();
        List<Period> slow = evidence.orderMatters()
                ? Spot.guiltyOf(spots)
                : evidence.movement().slowWithoutSweep();
        if (slow.size() < 2) {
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
                evidence.toll(slow));
        return List.of(diagnose(
                evidence,
                summary,
                ranks.stream().map(rank -> new Region(KeyRange.of(rank), time)).toList(),
                spots.stream().mapToDouble(Spot::share).max().orElse(1.0 / evidence.nodes())));
    }

    private static Diagnosis diagnose(Evidence evidence, Prose summary, List<Region> regions, double share) {
        List<KeyRange> rows = regions.stream().map(Region::keys).distinct().toList();
        Sample own = Sample.of(evidence.index(), rows);
        RowKey key = evidence.index().key(rows.get(0).from());
        Finding finding = new Finding(
                Kind.HOT_ROW,
                Severity.HOTSPOT,
                summary.then("No salt or hash of the key helps: it would give the same row another name."),
                regions,
                new Dissection(own, key)
                        .mark(new Span(0, key.length()), "one row", true)
                        .anatomy(),
                List.of());
        return new Diagnosis(finding, rows, search -> fixes(search, own, key, share));
    }

    private static List<Fix> fixes(FixSearch search, Sample own, RowKey key, double share) {
        double reads = Sample.share(own.draws(), draw -> draw.operation() == Operation.READ);
        List<Fix> fixes = new ArrayList<>();
        if (reads >= 0.25) {
            fixes.add(Fix.withoutTrial(
                    "Cache the row",
                    "{} of its accesses are reads. Serve them from a cache near the readers; even one that is a"
                            + " second old takes nearly all of them.",
                    Figures.percent(reads)));
        }
        if (reads <= 0.75) {
            fixes.addAll(search.spreadIfPossible(own, shards(own, key, share)));
            fixes.add(Fix.withoutTrial(
                    "Batch the writes",
                    "{} of its accesses change it. Add them up in each writer, and write the sum now and then.",
                    Figures.percent(1 - reads)));
            fixes.add(Fix.withoutTrial(
                    "Write a row for each reading",
                    "If each write is an event, give it a row of its own, under the writer's id and then the time."));
        }
        return fixes;
    }

    private static FixSearch.Options shards(Sample own, RowKey key, double share) {
        KeyPlan plan = new KeyPlan(own, key);
        String whole = KeyPlan.field(new Source.Key());
        List<Candidate> byColumn = own.columns().stream()
                .filter(column -> column.isIdentifier() && column.recurs())
                .sorted(Comparator.comparingLong(column -> -column.values()))
                .limit(2)
                .map(column -> new Candidate(
                        "Split the row by " + column.name(),
                        Prose.of(
                                "That column has {} in this row. Each gets a row of its own, and a reader scans them all.",
                                column.cardinality()),
                        plan.join(whole, KeyPlan.field(column.source()))))
                .toList();
        return new FixSearch.Options(
                byColumn,
                shards -> new Candidate(
                        "Shard the row " + shards + " ways",
                        Prose.of("Each write goes to one shard at random, and a reader combines them all. The replay"
                                + " shards every row; in practice, shard only the hot ones."),
                        plan.join(whole, "{random:" + shards + "}")),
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
