package dev.keyheat.advice.internal.queries;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Scan;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.trial.ScanLoad;
import dev.keyheat.advice.internal.trial.ScanLoad.Crossing;
import dev.keyheat.cluster.internal.Work;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A batch job that reads all of a row type as many scans, each of a piece of its own. None of them is wide by itself. */
public final class ScansInPieces implements Detector {
    private static final int FEWEST_PIECES = 3;

    /** A job that pages through the table takes so many rows at a time, or more. Those of one entity are as a rule fewer. */
    private static final int ROWS_OF_A_PAGE = 50;

    /** A job has at most some thousands of pieces in a log. More long scans than this are how the table is always read. */
    private static final int MOST_SCANS = 20_000;

    /** The part of the keys that one run covers, and of the long scans that are in such runs. Scans at random overlap far sooner. */
    private static final double NEARLY_ALL = 0.8;

    /** Of the rows that a job reads, only a few were first written within this part of its run from then. */
    private static final double SOON = 0.1;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        if (!Work.of(evidence.index()).countsRows()) {
            return List.of();
        }
        return evidence.table().rowTypes().stream()
                .filter(type -> evidence.scans(type).records() >= FEWEST_PIECES)
                // Pieces are looked for among long scans first, where the table's usual scans do not hide them.
                .flatMap(type ->
                        detect(evidence, type, LongScans.LEAST_ROWS)
                                .or(() -> detect(evidence, type, ROWS_OF_A_PAGE))
                                .stream())
                .filter(found -> !TableScans.isNamed(evidence, found, earlier))
                .toList();
    }

    private static Optional<Diagnosis> detect(Evidence evidence, RowType type, int leastRows) {
        AccessIndex index = evidence.index();
        List<Crossing> scans = upToTheNextPage(index, scansOf(index, type, leastRows));
        List<List<Crossing>> runs = runs(scans).stream()
                .filter(run -> coversInPieces(run, type) && !followsTheWriters(index, run))
                .toList();
        List<Crossing> pieces = runs.stream().flatMap(List::stream).toList();
        if (pieces.isEmpty() || pieces.size() < NEARLY_ALL * scans.size()) {
            return Optional.empty();
        }
        LongScans each = LongScans.of(evidence, pieces);
        double share =
                Math.min(1, pieces.size() * each.work() / evidence.replay().totalWork());
        boolean heavy = share >= TableScans.MOST_OF_THE_WORK && runs.size() >= TableScans.LEAST_FOR_A_WARNING;
        Prose summary = Prose.of(
                "{} is read in about {} pieces, as by a batch job{}. That is {} of the cluster's work. A scan is drawn where it starts, so it takes the map of rows scanned to see them.",
                TableScans.isOneAmongOthers(evidence, type, pieces)
                        ? Prose.of("All behind {}", type.name())
                        : "The whole table",
                Figures.whole(Math.round((double) pieces.size() / runs.size())),
                runs.size() == 1 ? "" : ", " + Lifetime.howOften(runs.size()),
                Figures.percent(share));
        Finding finding = new Finding(
                Kind.WIDE_SCAN,
                heavy ? Severity.WARNING : Severity.NOTE,
                summary,
                runs.stream().map(run -> starts(index, run)).toList(),
                null,
                List.of());
        return Optional.of(Diagnosis.of(
                                finding, search -> heavy ? List.of(each.runApart(), each.fewerRows()) : List.of())
                        .withShare((double) pieces.size() / (double) index.accesses()))
                .filter(found -> each.rows() >= leastRows);
    }

    /** A scan of one large tenant covers most keys by itself, and makes no job of the scans around it. */
    private static boolean coversInPieces(List<Crossing> run, RowType type) {
        LongSummaryStatistics keys = run.stream()
                .mapToLong(scan -> type.keys().within(KeySet.of(scan.keys())).size())
                .summaryStatistics();
        return keys.getCount() >= FEWEST_PIECES
                && keys.getSum() >= NEARLY_ALL * type.keys().size()
                && 2 * keys.getMax() <= keys.getSum();
    }

    /** A reader that keeps up with a stream has read every row in the end too, each soon after it was written. */
    private static boolean followsTheWriters(AccessIndex index, List<Crossing> run) {
        double soon = SOON * (double) starts(index, run).time().length();
        return Sampling.share(run, scan -> {
                    int first =
                            index.firstRecord(scan.keys().from() + scan.keys().size() / 2);
                    return index.operation(first) == Operation.WRITE
                            && (double) Math.abs(index.time(scan.record()) - index.time(first)) < soon;
                })
                >= NEARLY_ALL;
    }

    /** In time order; none if there are too many. A sample would miss them among the short ones. */
    private static List<Crossing> scansOf(AccessIndex index, RowType type, int leastRows) {
        AccessIndex.Reader reader = index.reader();
        int[] records = type.keys().ranges().stream()
                .flatMapToInt(keys -> IntStream.range(index.firstRecord(keys.from()), index.firstRecord(keys.to())))
                .filter(record -> mostRows(index, reader.scan(record), record) >= leastRows)
                .limit(MOST_SCANS + 1)
                .toArray();
        return records.length > MOST_SCANS
                ? List.of()
                : IntStream.of(records)
                        .boxed()
                        .sorted(Comparator.comparingLong(index::time))
                        .map(record -> ScanLoad.crossing(index, record))
                        .toList();
    }

    /** The log has only some of a table's keys, so a scan may return far more rows than it crosses of those. */
    private static long mostRows(AccessIndex index, @Nullable Scan scan, int record) {
        return scan == null
                ? 0
                : Math.max(scan.rowsReturned(), index.crossedKeys(0, record).size());
    }

    /** For the same reason, a limit seems to reach past the start of the next page. */
    private static List<Crossing> upToTheNextPage(AccessIndex index, List<Crossing> scans) {
        List<Crossing> pages = new ArrayList<>(scans);
        for (int at = 0; at + 1 < scans.size(); at++) {
            Crossing page = scans.get(at);
            int next = scans.get(at + 1).keys().from();
            if (next > page.keys().from()
                    && page.keys().contains(next)
                    && WideScan.scan(index, page).endKey() == null) {
                pages.set(
                        at, new Crossing(page.record(), new KeyRange(page.keys().from(), next), page.rows()));
            }
        }
        return pages;
    }

    /** A run ends where a scan comes back to keys that it has read. */
    private static List<List<Crossing>> runs(List<Crossing> scans) {
        List<List<Crossing>> runs = new ArrayList<>();
        BitSet read = new BitSet();
        for (Crossing scan : scans) {
            if (runs.isEmpty() || read.get(scan.keys().from() + scan.keys().size() / 2)) {
                runs.add(new ArrayList<>());
                read.clear();
            }
            runs.get(runs.size() - 1).add(scan);
            read.set(scan.keys().from(), scan.keys().to());
        }
        return runs;
    }

    private static Region starts(AccessIndex index, List<Crossing> run) {
        return new Region(
                run.stream().map(Crossing::keys).reduce(KeyRange::span).orElseThrow(),
                new TimeRange(
                        index.time(run.get(0).record()),
                        index.time(run.get(run.size() - 1).record()) + 1));
    }
}
