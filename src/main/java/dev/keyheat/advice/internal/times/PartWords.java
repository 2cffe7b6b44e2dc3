package dev.keyheat.advice.internal.times;

import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeText;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Rhythm;
import dev.keyheat.advice.internal.evidence.Week;
import dev.keyheat.advice.internal.ranges.RangeWords;
import dev.keyheat.advice.internal.times.LoadCourse.Leg;
import java.util.List;

/** Says how a part of the table rises and falls. */
final class PartWords {
    private PartWords() {}

    /** For one part, and any others that go with it or against it. */
    static Prose of(OwnCourse first, List<OwnCourse> alike, List<OwnCourse> opposite) {
        Prose summary = course(first);
        if (!alike.isEmpty()) {
            summary = summary.then("So does that on {}.", rows(alike));
        }
        if (!opposite.isEmpty()) {
            summary = summary.then("That on {} goes the other way, as {}.", rows(opposite), causeOfTurns(first));
        } else {
            summary = first.isSecondRhythm()
                    ? summary.then("The rest of the table peaks at other times, as {}.", causeOfTurns(first))
                    : summary.then("The rest of the table does not follow.");
        }
        return summary.then(LullWords.FROM_THE_CLIENTS);
    }

    /** For parts that have little to do with each other. The first is the example. */
    static Prose ofMany(List<OwnCourse> courses) {
        return Prose.of(
                "{} parts of the table each rise and fall in their own way. {} {}",
                courses.size(),
                course(courses.get(0)),
                LullWords.FROM_THE_CLIENTS);
    }

    static Prose ofADiagonal(boolean bright) {
        return Prose.of(
                bright
                        ? "A broad, faint front of load drifts across the keys in order. The cause is the order of the work, not the key."
                        : "One range after another gets less load for a while, in key order, as in a rolling restart. "
                                + LullWords.FROM_THE_CLIENTS);
    }

    private static Prose course(OwnCourse first) {
        Evidence evidence = first.evidence();
        Prose load = Prose.of("load on {}", RangeWords.rows(evidence, first.keys()));
        Rhythm rhythm = first.rhythm();
        return rhythm == null
                ? TrendWords.course(evidence, load, first.legs(), first.high())
                : Prose.of(
                        "The {} swings between about {} and {}, every {}.",
                        load,
                        Figures.rate(rhythm.curve().rate(rhythm.trough())),
                        Figures.rate(
                                rhythm.curve().rate(rhythm.peak()),
                                rhythm.curve().rate(rhythm.trough())),
                        TimeText.utc(evidence.index().info().clock()).each(rhythm.length()));
    }

    private static String causeOfTurns(OwnCourse course) {
        Rhythm rhythm = course.rhythm();
        long log = course.evidence().index().bulk().time().length();
        boolean byDay = rhythm == null
                ? log >= Week.DAY / 2
                        && log <= Rhythm.LEAST_CYCLES * Week.DAY
                        && course.legs().stream().noneMatch(Leg::sudden)
                : rhythm.length() == Week.DAY;
        return byDay ? "in another time zone" : "when traffic is shifted between them";
    }

    private static Prose rows(List<OwnCourse> courses) {
        return RangeWords.rows(
                courses.get(0).evidence(),
                courses.stream().map(OwnCourse::asBlock).toList());
    }
}
