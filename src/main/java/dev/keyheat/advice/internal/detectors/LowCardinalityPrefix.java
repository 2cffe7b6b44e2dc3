package dev.keyheat.advice.internal.detectors;

import dev.keyheat.access.Figures;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.internal.movement.Tail;
import dev.keyheat.advice.internal.movement.TailGroup;
import dev.keyheat.schema.internal.model.FieldKind;

/** A few prefixes, each with a moving tail, keep only that many nodes busy. */
public final class LowCardinalityPrefix extends TailDetector {
    public LowCardinalityPrefix() {
        super(Kind.LOW_CARDINALITY_PREFIX);
    }

    @Override
    Prose explain(TailGroup group, double share, String tablet) {
        if (group.leader().drive() == Tail.Drive.SERIES) {
            return Prose.of(
                    "{} start with the id of a brief series of rows, and only a few series are written at a time. So {} lands on {}, and is elsewhere before a split can help.",
                    keysOf(group),
                    TailLimit.load(share),
                    tablets(group, tablet));
        }
        // Prefixes that hold a date, or are each in use for a while, are more in all than at any one time.
        if (group.stems().size() > group.prefixes()) {
            return Prose.of(
                    "Only {} at a time come before the {}, such as {}. {}",
                    counted(group),
                    moving(group),
                    group.leader().stem(),
                    effect(group, tablet));
        }
        TailGroup busiest = group.busiest();
        int busy = busiest.stems().size();
        return 2 * busy > group.stems().size()
                ? Prose.of(
                        "Only {} come before the {} ({}{}). {}",
                        counted(group),
                        moving(group),
                        group.stems().size() < group.prefixes() ? "the busy ones are " : "",
                        listed(group),
                        effect(group, tablet))
                : Prose.of(
                        "Only {} come before the {}, and {} of them {} far busier than the rest ({}). {}",
                        counted(group),
                        moving(group),
                        busy,
                        busy == 1 ? "is" : "are",
                        listed(busiest),
                        effect(busiest, tablet));
    }

    private static String counted(TailGroup group) {
        return Figures.counted(
                group.prefixes(),
                group.leader().schema().firstVarying().kind() == FieldKind.SALT ? "salt bucket" : "prefix");
    }

    private static String moving(TailGroup group) {
        return group.leader().drive() == Tail.Drive.COUNTER ? "counter" : "time";
    }

    private static Prose listed(TailGroup group) {
        return Prose.list(group.stems().stream().sorted().toList(), 4);
    }

    private static Prose effect(TailGroup group, String tablet) {
        return Prose.of(
                group.stems().size() == 1
                        ? "It has one moving tail, so {} goes to one {}, however many nodes there are."
                        : "Each has one moving tail, so {} goes to that many {}s, however many nodes there are.",
                TailLimit.load(group.share()),
                tablet);
    }
}
