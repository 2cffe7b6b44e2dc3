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
    Prose explain(TailGroup group, String tablet) {
        if (group.leader().drive() == Tail.Drive.SERIES) {
            return Prose.of(
                    "{} start with the id of a brief series of rows, and only a few series are written at a time. So {} lands on {}, and is elsewhere before a split can help.",
                    keysOf(group),
                    load(group.share()),
                    tablets(group, tablet));
        }
        boolean salted = group.leader().schema().firstVarying().kind() == FieldKind.SALT;
        // Prefixes that hold a date, or are each in use for a while, are more in all than at any one time.
        boolean inTurn = group.stems().size() > group.prefixes();
        boolean uneven =
                !inTurn && 2 * group.busiest().stems().size() <= group.stems().size();
        TailGroup named = uneven ? group.busiest() : group;
        String prefixes = Figures.counted(group.prefixes(), salted ? "salt bucket" : "prefix");
        String moving = group.leader().drive() == Tail.Drive.COUNTER ? "counter" : "time";
        Prose stems = Prose.list(named.stems().stream().sorted().toList(), 4);
        Prose few = uneven
                ? Prose.of(
                        "Only {} come before the {}, and {} of them {} far busier than the rest ({}).",
                        prefixes,
                        moving,
                        named.stems().size(),
                        named.stems().size() == 1 ? "is" : "are",
                        stems)
                : inTurn
                        ? Prose.of(
                                "Only {} at a time come before the {}, such as {}.",
                                prefixes,
                                moving,
                                group.leader().stem())
                        : Prose.of("Only {} come before the {} ({}).", prefixes, moving, stems);
        return named.stems().size() == 1
                ? few.then(
                        "It has one moving tail, so {} goes to one {}, however many nodes there are.",
                        load(named.share()),
                        tablet)
                : few.then(
                        "Each has one moving tail, so {} goes to that many {}s, however many nodes there are.",
                        load(named.share()),
                        tablet);
    }
}
