package dev.keyheat.advice.internal;

import dev.keyheat.access.Operation;
import dev.keyheat.access.internal.ScanColumnHints;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.contrast.Standout;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.contrast.internal.Contrast;
import dev.keyheat.contrast.internal.Draw;
import dev.keyheat.contrast.internal.Standouts;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Summary;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The accesses that a finding is about, where those are only one operation among all that its keys get. */
final class OwnAccesses {
    /** The same query crosses more or fewer rows with its tenant and with the time, but not by this factor. */
    private static final int FAR_SHORTER = 50;

    private OwnAccesses() {}

    /** None for a finding that is about all accesses of its area. */
    static Optional<Contrast> againstTheRest(Evidence evidence, Diagnosis diagnosis, Area area) {
        Kind kind = diagnosis.finding().kind();
        AccessIndex index = evidence.index();
        return switch (kind) {
            case WIDE_SCAN -> Optional.of(scansAgainstTheRest(index, area));
            case FAN_OUT, OVER_SALTED ->
                Optional.of(area)
                        .filter(own -> isOfScans(evidence, diagnosis))
                        .map(own -> scansAgainstTheRest(index, own));
            case READ_CHANGE, WRITE_CHANGE -> {
                IntPredicate isAlike = record -> index.operation(record).mutates() == (kind == Kind.WRITE_CHANGE);
                IntPredicate isInside = record -> area.holds(index, record);
                KeyRange all = index.whole().keys();
                yield Optional.of(Contrast.of(
                        index,
                        Draw.among(index, all, isAlike.and(isInside)),
                        Draw.among(index, all, isAlike.and(isInside.negate()))));
            }
            default -> Optional.empty();
        };
    }

    /** A query may also take a point read for each entity or bucket. */
    private static boolean isOfScans(Evidence evidence, Diagnosis query) {
        AccessIndex index = evidence.index();
        long scans = Summary.of(index, query.finding().extent(), 0, evidence.progress())
                .accesses(Operation.SCAN);
        return 2.0 * (double) scans > query.share().orElse(1) * (double) index.accesses();
    }

    /** Scans are few among the accesses of the keys that they cross, so only they are looked at, and not the short ones beside them. */
    private static Contrast scansAgainstTheRest(AccessIndex index, Area area) {
        IntPredicate isAScan = record -> index.operation(record) == Operation.SCAN && area.holds(index, record);
        IntUnaryOperator crossed = record -> index.crossedKeys(0, record).size();
        double least = lengthOfMostRows(area.keyExtent().stream()
                        .flatMapToInt(
                                keys -> IntStream.range(index.firstRecord(keys.from()), index.firstRecord(keys.to())))
                        .filter(isAScan)
                        .map(crossed))
                / FAR_SHORTER;
        IntPredicate isOne = record -> isAScan.test(record) && crossed.applyAsInt(record) >= least;
        KeyRange all = index.whole().keys();
        return Contrast.of(index, Draw.among(index, all, isOne), Draw.among(index, all, isOne.negate()));
    }

    /** The length of the scan that a crossed row belongs to, on average. */
    private static double lengthOfMostRows(IntStream lengths) {
        double[] sums = new double[2];
        lengths.forEach(length -> {
            sums[0] += length;
            sums[1] += (double) length * length;
        });
        return sums[1] / Math.max(1, sums[0]);
    }

    static List<Standout> callersOf(Contrast own) {
        return Standouts.of(own).stream()
                .filter(one -> one.role() == Standout.Role.WHO && !ScanColumnHints.include(one.column()))
                .toList();
    }
}
