package dev.keyheat.advice.internal.detectors;

import dev.keyheat.access.RowKey;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.internal.evidence.Measurement;
import dev.keyheat.advice.internal.movement.Tail;
import dev.keyheat.advice.internal.movement.TailGroup;
import java.util.List;

/** There are prefixes enough, but one of them is far busier than the rest, and all its load is at its tail. */
public final class HotPrefix extends TailDetector {
    public HotPrefix() {
        super(Kind.HOT_PREFIX);
    }

    /** Behind a time that seldom changes, splits take a part of a prefix's load off its crowded tablet. */
    @Override
    double shareOf(TailGroup group, Measurement ofItsKeys) {
        return Math.max(group.share(), ofItsKeys.share());
    }

    @Override
    Prose explain(TailGroup group, double share, String tablet) {
        List<RowKey> stems = group.stemsOfAnyDate();
        boolean one = stems.size() == 1;
        return Prose.of(
                "Of {}, {}{} {} {}. The {} comes right behind the prefix, so that load stays at one moving end of {}"
                        + " range, which no split can share out.",
                group.countPrefixes("prefix"),
                Prose.list(stems, 3),
                stems.size() < group.stems().size() ? ", under one date after another," : "",
                one ? "takes" : "take",
                TailLimit.load(share),
                group.leader().drive() == Tail.Drive.COUNTER ? "counter" : "time",
                one ? "its" : "each one's");
    }
}
