package dev.keyheat.advice.internal.ranges;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.evidence.Measurement;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.advice.internal.shapes.Shapes;
import dev.keyheat.cluster.internal.Work;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.contrast.internal.Tally;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.internal.KeyRanges;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Neighbouring rows that are far larger than the rest, and so shine in the picture of bytes. */
public final class LargeRanges implements Detector {
    /** With less of all bytes, a range is no brighter in that picture than its neighbours. */
    private static final double LEAST_SHARE = 0.02;

    /** Nor is one whose accesses move less than this many times the mean of the rest. */
    private static final double LEAST_FACTOR = 3;

    /** A mean is up to this many times the usual size, which lies under the median. Rates of bytes wander by less. */
    private static final double MORE_BYTES = 2;

    /** With this part of the accesses, nothing is left for a block to outshine. */
    private static final double NEARLY_ALL = 0.9;

    /** Rows that get this many times as large at once have met a change in the code, however small they still are. */
    private static final double JUMP = 10;

    /** Up to this size, a row adds under a quarter to the work of a request. */
    private static final double BYTES_OF_AN_ORDINARY_ROW = 4_000;

    /** One access in a hundred may be a scan, and move most of the bytes. */
    private static final int RECORDS_TRIED = 2_000;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        List<Diagnosis> ofBytes = earlier.stream()
                .filter(other -> other.finding().kind() == Kind.LARGE_ROW)
                .toList();
        return RangeWords.findingsOf(
                        evidence,
                        evidence.shapes().large().stream()
                                .flatMap(block -> UnevenBlocks.byPrefix(evidence, block, Tally::meanBytes))
                                .filter(block ->
                                        shines(evidence.measure(block.area()).inside(), evidence.whole())
                                                && !isOnlyWhatIsLeft(evidence, block))
                                .filter(block -> ofBytes.stream()
                                        .noneMatch(other -> !other.blamed()
                                                .within(KeySet.of(block.keys()))
                                                .isEmpty()))
                                .filter(block -> !Coverage.isSameAsAnother(evidence, block.area(), earlier)
                                        && !areExplainedScans(evidence, block, earlier)
                                        && !areScansOfASweep(evidence, block, earlier))
                                .toList())
                .stream()
                .filter(blocks -> !areOrdinary(evidence, blocks))
                .map(blocks -> diagnose(evidence, blocks))
                .toList();
    }

    /** Row types differ in size as a matter of course, and so do the scans of long and short histories. */
    private static boolean areOrdinary(Evidence evidence, List<Block> blocks) {
        Area area = Area.of(RangeWords.regions(blocks));
        double each = evidence.measure(area).inside().meanBytes().orElse(0);
        return areMovedByScans(evidence.index(), blocks.get(0))
                ? each < Work.BYTES_A_REQUEST
                : each < BYTES_OF_AN_ORDINARY_ROW
                        && Lifetime.of(evidence.index(), area).isSteady()
                        && blocks.stream().allMatch(block -> RangeWords.isARowType(evidence, block.keys()));
    }

    /**
     * The mean access of the whole table is also larger while its small ones stop, and beside a time in which requests fail and
     * move nothing. Then no more bytes move than at other times, or each access no more than is usual.
     */
    private static boolean isOnlyWhatIsLeft(Evidence evidence, Block block) {
        Tally inside = evidence.measure(block.area()).inside();
        double millis = TimeRanges.length(block.times());
        double otherMillis = (double) evidence.index().bulk().time().length() - millis;
        return RangeWords.isWholeTable(evidence, block.keys())
                && (inside.bytes() * otherMillis
                                < MORE_BYTES * evidence.whole().without(inside).bytes() * millis
                        || inside.meanBytes().orElse(0) < MORE_BYTES * Shapes.usualBytes(evidence.index()));
    }

    /** Scans that have a finding, or that follow a tail, move many rows each, and those are no larger for that. */
    private static boolean areExplainedScans(Evidence evidence, Block block, List<Diagnosis> earlier) {
        return areMovedByScans(evidence.index(), block)
                && (Coverage.liesAmongNamedScans(block.area(), earlier)
                        || earlier.stream()
                                .anyMatch(other -> other.isTail()
                                        && Coverage.holdsMost(evidence.index(), other.area(), block.area())));
    }

    /** Whether scans move most of a block's bytes. */
    private static boolean areMovedByScans(AccessIndex index, Block block) {
        Area area = block.area();
        Map<Boolean, Long> bytes = KeyRanges.someRecords(index, block.keys(), RECORDS_TRIED)
                .filter(record -> area.holds(index, record))
                .boxed()
                .collect(Collectors.partitioningBy(
                        record -> index.operation(record) == Operation.SCAN, Collectors.summingLong(index::bytes)));
        return bytes.getOrDefault(true, 0L) > bytes.getOrDefault(false, 0L);
    }

    private static boolean areScansOfASweep(Evidence evidence, Block block, List<Diagnosis> earlier) {
        // The thin paths of many workers make one block.
        return earlier.stream()
                        .map(Diagnosis::finding)
                        .anyMatch(other -> other.kind() == Kind.SWEEP
                                && (Coverage.coversMost(Area.of(other.regions()), block.area())
                                        || (other.extent().keys().overlaps(block.keys())
                                                && block.coincidesInTime(
                                                        other.extent().time()))))
                && evidence.scansStandOut(block.area());
    }

    private static Fix undoTheGrowth(Measurement measured) {
        return Candidate.inWords(
                "Find out what made them grow",
                "At other times an access to the same rows moves {}. Look for a release that then began to write or to read more, and consider rolling it back.",
                Figures.bytes(measured.usual().meanBytes().orElse(0)));
    }

    private static boolean shines(Tally inside, Tally whole) {
        return inside.bytes() >= LEAST_SHARE * whole.bytes()
                && inside.accesses() < NEARLY_ALL * whole.accesses()
                && inside.meanBytes().orElse(0)
                        >= LEAST_FACTOR * whole.without(inside).meanBytes().orElse(0);
    }

    private static Diagnosis diagnose(Evidence evidence, List<Block> blocks) {
        Area area = Area.of(RangeWords.regions(blocks));
        Tally inside = evidence.measure(area).inside();
        double share = inside.bytes() / evidence.whole().bytes();
        double each = inside.meanBytes().orElse(0);
        boolean scans = evidence.scansStandOut(area) || areMovedByScans(evidence.index(), blocks.get(0));
        Measurement measured = evidence.measure(area);
        boolean grew = measured.overTime()
                && !Lifetime.of(evidence.index(), area).fromTheStart()
                && each >= JUMP * measured.usual().meanBytes().orElse(each);
        boolean heavy = (each >= LargeRows.LEAST_BYTES || grew)
                && share >= LargeRows.LEAST_SHARE
                && !scans
                && !LargeRows.areObjects(evidence);
        Prose summary = Prose.of(
                "{} moves {} on average, where {}. That is {} of the bytes in {} of the requests.{}{}",
                RangeWords.isWholeTable(evidence, blocks.get(0).keys())
                        ? "For a part of the log, an access to any row"
                        : Prose.of(
                                blocks.stream()
                                                .allMatch(block ->
                                                        RangeWords.isOneScanStart(evidence.index(), block.keys()))
                                        ? "A run of {}"
                                        : "An access to {}",
                                RangeWords.rows(evidence, blocks)),
                Figures.bytes(each),
                2 * inside.accesses() > (double) evidence.index().accesses()
                        ? "the others move "
                                + Figures.bytes(evidence.whole()
                                        .without(inside)
                                        .meanBytes()
                                        .orElse(0))
                        : LargeRows.describeUsual(Shapes.usualBytes(evidence.index())),
                Figures.percent(share),
                Figures.percent(inside.accesses() / (double) evidence.index().accesses()),
                RangeWords.returns(evidence, blocks),
                heavy
                        ? ""
                        : scans
                                ? " Scans move many rows each, so the rows themselves may be no larger."
                                : LargeRows.areObjects(evidence)
                                        ? " S3 limits requests, whatever their size."
                                        : " That shows in the picture of bytes, but is too little to call for a change.");
        Finding finding = new Finding(
                Kind.LARGE_ROW,
                heavy ? Severity.WARNING : Severity.NOTE,
                summary,
                RangeWords.regions(blocks),
                null,
                List.of());
        return heavy
                ? new Diagnosis(
                        finding,
                        RangeWords.keys(blocks),
                        search -> Stream.concat(
                                        grew ? Stream.of(undoTheGrowth(measured)) : Stream.empty(),
                                        LargeRows.fixes(evidence, area, false).stream())
                                .toList())
                : Diagnosis.of(finding);
    }
}
