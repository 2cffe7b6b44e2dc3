package dev.keyheat.advice;

import dev.keyheat.access.Figures;

/** A few prefixes, each with a moving tail, keep only that many nodes busy. */
final class LowCardinalityPrefix extends TailDetector {
    LowCardinalityPrefix() {
        super(Kind.LOW_CARDINALITY_PREFIX);
    }

    @Override
    Prose explain(TailGroup group) {
        return Prose.of(
                "Only {} come before the {} ({}). Each has one moving tail, so {} goes to that many tablets, however"
                        + " many nodes there are.",
                Figures.counted(group.prefixes(), "prefix"),
                group.leader().drive() == Tail.Drive.COUNTER ? "counter" : "time",
                Prose.list(group.stems().stream().sorted().toList(), 4),
                load(group.share()));
    }
}
