package dev.keyheat.advice.internal.queries;

import dev.keyheat.access.Access;
import dev.keyheat.access.Figures;
import dev.keyheat.access.Scan;
import dev.keyheat.access.internal.Store;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.trial.ScanLoad;
import dev.keyheat.advice.internal.trial.ScanLoad.Crossing;
import dev.keyheat.cluster.internal.Work;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Scans whose cost lies in the rows that they go on to cross, and not in the range that they make bright by starting there.
 *
 * @param rows what one of them crosses, on average
 * @param work the same of its work, in requests for one row
 * @param paged whether each asks for more rows from the same start than the one before
 */
public record LongScans(double rows, double work, boolean paged, Store store) {
    /** A scan of fewer rows than this is a page of results, which is what scans are for. */
    static final int LEAST_ROWS = 1_000;

    /** Scans have left a range if they cross so many times its keys. */
    private static final int TIMES_THE_RANGE = 2;

    /** Of limits in no order, half are greater than the one before. */
    private static final double MOSTLY_GROWING = 0.75;

    private static final int FEWEST_PAGES = 10;

    /** None unless such scans are most of the accesses of some regions, and their rows count as work in this store. */
    public static Optional<LongScans> startingIn(Evidence evidence, List<Region> regions) {
        AccessIndex index = evidence.index();
        if (!Work.of(index).countsRows()) {
            return Optional.empty();
        }
        Area area = Area.of(regions);
        KeySet keys = new KeySet(regions.stream().map(Region::keys).toList());
        ScanLoad load = ScanLoad.of(index, keys, evidence.progress());
        List<Crossing> inside = load.sample().stream()
                .filter(scan -> area.holds(index, scan.record()))
                .toList();
        if (inside.isEmpty()) {
            return Optional.empty();
        }
        double scans = (double) load.count() * inside.size() / load.sample().size();
        return Optional.of(of(evidence, inside))
                .filter(found -> 2 * scans > evidence.measure(area).inside().accesses())
                .filter(found -> found.areLong() && found.rows >= (double) TIMES_THE_RANGE * keys.size());
    }

    /** The means of one or more scans. */
    static LongScans of(Evidence evidence, List<Crossing> scans) {
        AccessIndex index = evidence.index();
        Work work = Work.of(index);
        return new LongScans(
                mean(scans, scan -> rowsOf(index, scan)),
                mean(scans, scan -> work.each(scan.keys().from(), scan.record())),
                arePaged(index, scans),
                evidence.replay().storeChoice().store());
    }

    /** A job that pages by offset reads all the earlier pages again for each. It may start over now and then. */
    private static boolean arePaged(AccessIndex index, List<Crossing> scans) {
        List<Crossing> inOrder =
                scans.stream().sorted(Comparator.comparingInt(Crossing::record)).toList();
        long growing = IntStream.range(1, inOrder.size())
                .filter(at -> inOrder.get(at).keys().from()
                                == inOrder.get(at - 1).keys().from()
                        && limitOf(index, inOrder.get(at)) > limitOf(index, inOrder.get(at - 1)))
                .count();
        return growing >= Math.max(FEWEST_PAGES, MOSTLY_GROWING * scans.size());
    }

    private static long limitOf(AccessIndex index, Crossing crossing) {
        Scan scan = index.scan(crossing.record());
        return scan == null ? Access.UNKNOWN : scan.limit();
    }

    boolean areLong() {
        return rows >= LEAST_ROWS;
    }

    /** With no filter, a scan crosses just the rows that it returns. */
    static double rowsOf(AccessIndex index, Crossing crossing) {
        Scan scan = index.scan(crossing.record());
        return scan != null && scan.filter().isEmpty() && scan.rowsReturned() != Access.UNKNOWN
                ? (double) scan.rowsReturned()
                : crossing.rows();
    }

    private static double mean(List<Crossing> scans, ToDoubleFunction<Crossing> figure) {
        return scans.stream().mapToDouble(figure).average().orElseThrow();
    }

    public Prose describe() {
        return Prose.of(
                "It is bright because scans start there. On average one goes on across at least {} rows, which is the work of {} reads of one row.",
                Figures.whole(Math.round(rows)),
                Figures.whole(Math.round(work)));
    }

    public List<Fix> fixes() {
        return List.of(fewerRows(), runApart());
    }

    Fix fewerRows() {
        return paged
                ? Candidate.inWords(
                        "Page by key",
                        "Each starts at the same key and asks for more rows than the last, as paging by offset does. Start each page just behind the last key of the one before.")
                : Candidate.inWords(
                        "Read fewer rows",
                        "They read the same rows again and again. Keep the last result and scan"
                                + " only what has changed, or keep running totals as the rows are written.");
    }

    Fix runApart() {
        String apart = store == Store.HBASE
                ? "scan a snapshot, which takes nothing from the region servers"
                : "give them an app profile that uses Data Boost, or that goes to a cluster of their own";
        return Candidate.inWords("Run them apart", "If they need every row, as an export does, {}.", apart);
    }
}
