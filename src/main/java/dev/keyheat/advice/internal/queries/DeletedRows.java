package dev.keyheat.advice.internal.queries;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Bisection;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.Verdict;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.trial.ScanLoad;
import dev.keyheat.advice.internal.trial.ScanLoad.Crossing;
import dev.keyheat.cluster.Replay;
import dev.keyheat.cluster.internal.Work;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.RowType;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/** Scans that start at the head of a queue, and step over all that was taken from it before they reach a row. */
final class DeletedRows {
    /** Stepping over fewer deleted rows than this takes about as long as the request itself. */
    private static final int LEAST_ROWS = 1_000;

    private static final int FEWEST_SCANS = 3;
    private static final int SCANS_LOOKED_AT = 100;
    private static final int KEYS_LOOKED_AT = 16;

    /** Some items stay in a queue for longer than those behind them. */
    private static final double NEARLY_ALL = 0.9;

    /** More lines than this run together in the picture. */
    private static final int MOST_HEADS = 16;

    private DeletedRows() {}

    /** None unless most of a row type's scans do so, in a store where a scan's rows are work. */
    static Optional<Diagnosis> aheadOfScans(Evidence evidence, RowType type) {
        AccessIndex index = evidence.index();
        ScanLoad scans = evidence.scans(type);
        if (!Work.of(index).countsRows()
                || index.accesses(Operation.DELETE) < LEAST_ROWS
                || scans.records() < FEWEST_SCANS) {
            return Optional.empty();
        }
        List<Crossing> looked = Sampling.spread(scans.sample(), SCANS_LOOKED_AT);
        List<KeyRange> deleted = looked.stream()
                .map(scan -> ahead(index, scan, type))
                .filter(keys -> keys.size() >= LEAST_ROWS)
                .toList();
        if (2 * deleted.size() <= looked.size()) {
            return Optional.empty();
        }
        KeyRange longest = Collections.max(deleted, Comparator.comparingInt(KeyRange::size));
        Finding finding = new Finding(
                Kind.WIDE_SCAN,
                Severity.WARNING,
                Prose.of(
                        "Most of {} start among rows that were deleted before, as at the head of a queue, and step over up to {} of them. A deleted"
                                + " row is read until the store compacts it away, so these scans get slower as the queue is used.",
                        Figures.counted(scans.count(), "scan"),
                        Figures.whole(longest.size())),
                heads(index, deleted),
                null,
                List.of());
        return Optional.of(Diagnosis.of(finding, search -> fixes(evidence, type)));
    }

    /** The lines that the scans draw where they start, the busiest first; or if those are many, all keys between them. */
    private static List<Region> heads(AccessIndex index, List<KeyRange> deleted) {
        Map<Integer, Long> starts =
                deleted.stream().collect(Collectors.groupingBy(KeyRange::from, TreeMap::new, Collectors.counting()));
        List<Region> lines = starts.keySet().stream()
                .sorted(Comparator.comparing(starts::get).reversed())
                .map(rank -> new Region(KeyRange.of(rank), index.time()))
                .toList();
        return lines.size() <= MOST_HEADS
                ? lines
                : List.of(lines.stream().reduce(Region::span).orElseThrow());
    }

    /** The scans' work lies on many nodes, and so can hide that the queue's own is on one. */
    private static List<Fix> fixes(Evidence evidence, RowType type) {
        double share = (double) type.accesses() / (double) evidence.index().accesses();
        boolean hidesATail = evidence.verdict() != Verdict.HOTSPOT
                && type.schema().firstVarying().kind().moves()
                && share * Replay.slowBelow(evidence.nodes()) > 1;
        Fix cursor = Candidate.inWords(
                "Start each scan behind the last row taken",
                "Have each reader keep the key that it has reached, one for each bucket under a salt. Start a little before it if writers can be late. That needs no new key.");
        return hidesATail
                ? List.of(
                        cursor,
                        Candidate.inWords(
                                "Then part the queue among buckets",
                                "Once the scans are short, its writes, scans and deletes all meet at one end, with {} of the requests. Put a bucket ahead of what counts up, and give each bucket readers of its own.",
                                Figures.percent(share)))
                : List.of(cursor);
    }

    /** The keys from a scan's start to the first row that is still there. A limit counts only rows that are. */
    private static KeyRange ahead(AccessIndex index, Crossing crossing, RowType type) {
        RowKey endKey = Objects.requireNonNull(index.scan(crossing.record())).endKey();
        int from = crossing.keys().from();
        int end = Math.max(
                from, Math.min(type.keys().extent().to(), endKey == null ? index.keys() : index.rankOf(endKey)));
        IntPredicate gone = rank -> isGone(index, rank, index.time(crossing.record()));
        KeyRange keys = new KeyRange(from, Bisection.first(from, end, gone.negate()));
        boolean whole = Sampling.share(
                        Sampling.scatter(from, keys.size(), KEYS_LOOKED_AT)
                                .boxed()
                                .toList(),
                        gone::test)
                >= NEARLY_ALL;
        return whole ? keys : new KeyRange(from, from);
    }

    private static boolean isGone(AccessIndex index, int rank, long time) {
        int first = index.firstRecord(rank);
        int last = Bisection.first(first, index.firstRecord(rank + 1), record -> index.time(record) >= time) - 1;
        return last >= first && index.operation(last) == Operation.DELETE;
    }
}
