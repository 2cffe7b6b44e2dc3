package dev.keyheat.advice.internal.ranges;

import dev.keyheat.access.Access;
import dev.keyheat.access.Figures;
import dev.keyheat.access.Scan;
import dev.keyheat.access.internal.Store;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.advice.internal.trial.ScanLoad;
import dev.keyheat.advice.internal.trial.ScanLoad.Crossing;
import dev.keyheat.cluster.internal.Work;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * Scans that make a range bright only because they start there. Their cost lies in the rows that they go on to cross.
 *
 * @param rows what one of them crosses, on average
 * @param work the same of its work, in requests for one row
 */
record LongScans(double rows, double work, Store store) {
    /** A scan of fewer rows than this is a page of results, which is what scans are for. */
    private static final int LEAST_ROWS = 1_000;

    /** Scans have left a range if they cross so many times its keys. */
    private static final int TIMES_THE_RANGE = 2;

    /** None unless such scans are most of the accesses of some blocks, and their rows count as work in this store. */
    static Optional<LongScans> startingIn(Evidence evidence, List<Block> blocks) {
        AccessIndex index = evidence.index();
        Work work = Work.of(index);
        if (!work.countsRows()) {
            return Optional.empty();
        }
        Area area = Area.of(RangeWords.regions(blocks));
        KeySet keys = RangeWords.keys(blocks);
        ScanLoad load = ScanLoad.of(index, keys, evidence.progress());
        List<Crossing> inside = load.sample().stream()
                .filter(scan -> area.holds(index, scan.record()))
                .toList();
        if (inside.isEmpty()) {
            return Optional.empty();
        }
        double scans = (double) load.count() * inside.size() / load.sample().size();
        double rows = mean(inside, scan -> rowsOf(index, scan));
        double each = mean(inside, scan -> work.each(index.rankAt(scan.record()), scan.record()));
        return 2 * scans > evidence.measure(area).inside().accesses()
                        && rows >= Math.max(LEAST_ROWS, (double) TIMES_THE_RANGE * keys.size())
                ? Optional.of(new LongScans(
                        rows, each, evidence.replay().storeChoice().store()))
                : Optional.empty();
    }

    /** With no filter, a scan crosses just the rows that it returns. */
    private static double rowsOf(AccessIndex index, Crossing crossing) {
        Scan scan = index.scan(crossing.record());
        return scan != null && scan.filter().isEmpty() && scan.rowsReturned() != Access.UNKNOWN
                ? (double) scan.rowsReturned()
                : crossing.rows();
    }

    private static double mean(List<Crossing> scans, ToDoubleFunction<Crossing> figure) {
        return scans.stream().mapToDouble(figure).average().orElseThrow();
    }

    Prose describe() {
        return Prose.of(
                "It is bright because scans start there. On average one goes on across at least {} rows, which is the work of {} reads of one row.",
                Figures.whole(Math.round(rows)),
                Figures.whole(Math.round(work)));
    }

    List<Fix> fixes() {
        Fix fewerRows = Candidate.inWords(
                "Read fewer rows",
                "They start at much the same place, and so read the same rows again and again. Keep the last result and scan"
                        + " only what has changed, or keep running totals as the rows are written.");
        String apart = store == Store.HBASE
                ? "scan a snapshot, which takes nothing from the region servers"
                : "give them an app profile that uses Data Boost, or that goes to a cluster of their own";
        return List.of(
                fewerRows,
                Candidate.inWords("Run them apart", "If they need every row, as an export does, {}.", apart));
    }
}
