package dev.keyheat.advice.internal.times;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.LoadCurve;
import dev.keyheat.advice.internal.evidence.Rhythm;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.advice.internal.times.LoadCourse.Leg;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the load of some keys rises and falls.
 *
 * @param legs none if it has a rhythm
 * @param high the times in which it is nearer to its top than to its bottom
 */
record OwnCourse(Evidence evidence, KeyRange keys, @Nullable Rhythm rhythm, List<Leg> legs, List<TimeRange> high) {
    /** The means of the upper and the lower half of a wave that just shows in the picture. */
    private static final double LEAST_SWING = 1.5;

    /** A curve leaves out its last step, which the log's end cuts short. That is at most this part of the log, and no low time. */
    private static final double LEFT_OVER = 0.02;

    /** Its rhythm and then its trend, where those show. Beneath a rhythm of the whole load, a trend is one of whole cycles. */
    static Stream<OwnCourse> of(Evidence evidence, KeyRange keys) {
        LoadCurve curve = evidence.curve(keys);
        Optional<Rhythm> own =
                Rhythm.of(curve, Optional.empty()).filter(rhythm -> rhythm.busy() >= LEAST_SWING * rhythm.quiet());
        List<Leg> legs = evidence.rhythm()
                .map(whole -> LoadCourse.beneathARhythm(evidence, curve, whole.length()))
                .orElseGet(() -> LoadCourse.of(evidence, curve, List.of()));
        return Stream.concat(
                        own.stream().map(rhythm -> new OwnCourse(evidence, keys, rhythm, List.of(), rhythm.rises())),
                        Stream.of(new OwnCourse(evidence, keys, null, legs, LoadCourse.busyTimes(legs))))
                .filter(course -> !course.high.isEmpty() && !course.low().isEmpty());
    }

    /** Whether it is a rhythm, in a table whose whole load has one too. */
    boolean isSecondRhythm() {
        return rhythm != null && evidence.rhythm().isPresent();
    }

    List<TimeRange> low() {
        TimeRange log = evidence.index().bulk().time();
        return TimeRanges.between(high, log).stream()
                .filter(time -> time.end() < log.end() || (double) time.length() > LEFT_OVER * (double) log.length())
                .toList();
    }

    /** Of its high and its low times, those that are less of the log. */
    List<TimeRange> unusual() {
        return TimeRanges.length(high) <= TimeRanges.length(low()) ? high : low();
    }

    /** Its keys in its unusual times. */
    Block asBlock() {
        return new Block(keys, unusual(), swingOf(KeySet.of(keys)));
    }

    /** How many times as busy some keys are in its high times as in its low ones. */
    double swingOf(KeySet some) {
        return rate(some, high) / rate(some, low());
    }

    /** How many more accesses a second they then get. */
    double gainOf(KeySet some) {
        return rate(some, high) - rate(some, low());
    }

    private double rate(KeySet some, List<TimeRange> times) {
        return evidence.rate(Diagnosis.areaOf(some, times));
    }
}
