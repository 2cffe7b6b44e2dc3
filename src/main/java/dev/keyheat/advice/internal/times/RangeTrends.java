package dev.keyheat.advice.internal.times;

import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.ranges.RangeWords;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.stream.Stream;

/**
 * A large part of the keys brightens or fades while the rest does not, too gently for a hot or a quiet range. It is
 * always a note, and speaks only of a change that no other finding has a hand in.
 */
public final class RangeTrends implements Detector {
    /** A part must swing this much further than the rest of the table, or the eye sees the two as one. */
    private static final double APART = 1.3;

    /** A finding that has this part of some keys, or of their change, is about them. */
    private static final double A_HAND_IN_IT = 0.25;

    /** With more courses than this, the loads only wander, and two that mirror each other do so by chance. */
    private static final int MOST_NOTES = 2;

    /** Fewer parts may take their turns in key order by chance. */
    private static final int STEPS_OF_A_DIAGONAL = 5;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        List<Diagnosis> ofLoad =
                earlier.stream().filter(other -> isAboutLoad(evidence, other)).toList();
        List<OwnCourse> all = evidence.shapes().parts().stream()
                .filter(keys -> ofLoad.stream().noneMatch(other -> covers(other, keys)))
                .flatMap(keys -> OwnCourse.of(evidence, RangeWords.snapped(evidence, keys))
                        .filter(course -> standsApart(course) && !isAnEcho(course, ofLoad))
                        .limit(1))
                .sorted(Comparator.comparingInt(course -> -course.keys().size()))
                .toList();
        if (takeTurnsInKeyOrder(all)) {
            boolean bright = Sampling.share(all, course -> course.unusual().equals(course.high())) > 0.5;
            return List.of(note(bright ? Kind.SWEEP : Kind.QUIET_RANGE, PartWords.ofADiagonal(bright), all));
        }
        List<OwnCourse> left = new ArrayList<>(all);
        List<Diagnosis> found = new ArrayList<>();
        while (!left.isEmpty()) {
            OwnCourse first = left.remove(0);
            List<OwnCourse> alike = take(left, first, swing -> swing >= APART);
            List<OwnCourse> opposite = take(left, first, swing -> swing <= 1 / APART);
            found.add(note(
                    PartWords.of(first, alike, opposite),
                    Stream.of(List.of(first), alike, opposite)
                            .flatMap(List::stream)
                            .toList()));
        }
        return found.size() > MOST_NOTES ? List.of(note(PartWords.ofMany(all), all)) : found;
    }

    private static boolean takeTurnsInKeyOrder(List<OwnCourse> courses) {
        return courses.size() >= STEPS_OF_A_DIAGONAL
                && Lull.comeInKeyOrder(courses.stream().map(OwnCourse::asBlock).toList());
    }

    /** Takes out of a list the parts that swing in some way in the high times of another, as that does in theirs. */
    private static List<OwnCourse> take(List<OwnCourse> left, OwnCourse first, DoublePredicate swing) {
        List<OwnCourse> taken = left.stream()
                .filter(other -> swing.test(first.swingOf(KeySet.of(other.keys())))
                        && swing.test(other.swingOf(KeySet.of(first.keys()))))
                .toList();
        left.removeAll(taken);
        return taken;
    }

    /** Rows that are always used more than others, or that keep the rhythm of the whole table, may still rise and fall. */
    private static boolean isAboutLoad(Evidence evidence, Diagnosis other) {
        return switch (other.finding().kind()) {
            case SLOW_RANGE, FAILING_RANGE, LARGE_ROW, MUTABLE_KEY, UNREVERSED_DOMAIN, UNPADDED_NUMBER, OVERSIZED_KEY ->
                false;
            case PERIODIC ->
                !RangeWords.isWholeTable(evidence, other.finding().extent().keys());
            case HOT_RANGE ->
                other.finding().severity() != Severity.NOTE
                        || !Lifetime.of(evidence.index(), other.area()).isSteady();
            default -> true;
        };
    }

    /** A finding on a bright or a dark diagonal marks only some of its steps. */
    private static boolean covers(Diagnosis other, KeyRange keys) {
        KeySet marked = keysOf(other);
        Finding finding = other.finding();
        boolean diagonal = finding.kind() == Kind.SWEEP
                || (finding.kind() == Kind.QUIET_RANGE && finding.regions().size() >= STEPS_OF_A_DIAGONAL);
        return marked.within(KeySet.of(keys)).size() >= A_HAND_IN_IT * keys.size()
                || (diagonal && marked.extent().overlaps(keys));
    }

    /**
     * Whether it swings further than the rest, and in both halves of its keys, which one busy tenant would not make it do.
     * Peaks that come with those of the whole load have their note already.
     */
    private static boolean standsApart(OwnCourse course) {
        KeyRange keys = course.keys();
        KeySet rest = KeySet.of(course.evidence().index().whole().keys()).without(KeySet.of(keys));
        double own = course.swingOf(KeySet.of(keys));
        int middle = keys.from() + keys.size() / 2;
        return !rest.isEmpty()
                && course.swingOf(rest) <= (course.isSecondRhythm() ? 1 / APART : own / APART)
                && Stream.of(new KeyRange(keys.from(), middle), new KeyRange(middle, keys.to()))
                        .allMatch(half -> half.size() > 0 && course.swingOf(KeySet.of(half)) >= Math.sqrt(own));
    }

    /** Callers who wait on one hot row send less elsewhere, and those of a range that stops may turn to another. */
    private static boolean isAnEcho(OwnCourse course, List<Diagnosis> ofLoad) {
        return ofLoad.stream()
                        .mapToDouble(other -> Math.abs(course.gainOf(keysOf(other))))
                        .sum()
                >= A_HAND_IN_IT * course.gainOf(KeySet.of(course.keys()));
    }

    private static KeySet keysOf(Diagnosis other) {
        return new KeySet(other.area().regions().stream().map(Region::keys).toList());
    }

    private static Diagnosis note(Prose summary, List<OwnCourse> courses) {
        return note(courses.get(0).rhythm() == null ? Kind.TREND : Kind.PERIODIC, summary, courses);
    }

    private static Diagnosis note(Kind kind, Prose summary, List<OwnCourse> courses) {
        List<Region> regions =
                RangeWords.regions(courses.stream().map(OwnCourse::asBlock).toList());
        return Diagnosis.of(new Finding(kind, Severity.NOTE, summary, regions, null, List.of()));
    }
}
