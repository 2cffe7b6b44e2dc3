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
        boolean salted = group.leader().schema().firstVarying().kind() == FieldKind.SALT;
        return Prose.of(
                "Only {} come before the {} ({}). Each has one moving tail, so {} goes to that many {}s, however"
                        + " many nodes there are.",
                Figures.counted(group.prefixes(), salted ? "salt bucket" : "prefix"),
                group.leader().drive() == Tail.Drive.COUNTER ? "counter" : "time",
                Prose.list(group.stems().stream().sorted().toList(), 4),
                load(group.share()),
                tablet);
    }
}
