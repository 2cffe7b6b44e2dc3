package dev.keyheat.advice.internal.detectors;

import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.internal.movement.Tail;
import dev.keyheat.advice.internal.movement.TailGroup;
import java.util.Optional;

/** The first field that varies follows the clock, so all writers meet in one place. */
public final class TimestampFirst extends TailDetector {
    public TimestampFirst() {
        super(Kind.TIMESTAMP_FIRST);
    }

    @Override
    Prose explain(TailGroup group, double share, String tablet) {
        Tail tail = group.leader();
        String start = switch (tail.drive()) {
            case TIME -> tail.descending() ? "a reversed time" : tail.isATimeOfDay() ? "the time of day" : "the time";
            case SHARED_VALUE -> "a value that all writers share at each moment";
            case ORDERED_ID, COUNTER, SERIES ->
                tail.field().kind().moves()
                        ? "an id that is ordered by time, though it shows no date"
                        : "an id that comes in order, from a clock or from a job that copies rows";
        };

        Prose prose = Prose.of(
                "{} start with {}, so {} lands on {}, and moves on before a split can help.",
                keysOf(group),
                start,
                TailLimit.load(share),
                tablets(group, tablet));
        if (group.prefixes() > 1 && group.stems().size() > 1) {
            prose = prose.then("The prefixes ahead of it take turns, and so spread nothing.");
        }
        return tail.descending() ? prose.then("Reversing only moves the hot end to the top.") : prose;
    }

    @Override
    Optional<Prose> explainFewRows(TailGroup group) {
        return group.leader().drive() == Tail.Drive.TIME
                ? Optional.of(Prose.of(
                        "{} start with the time, so {} goes to a few current rows, until the next take over.",
                        keysOf(group),
                        TailLimit.load(group.share())))
                : Optional.empty();
    }
}
