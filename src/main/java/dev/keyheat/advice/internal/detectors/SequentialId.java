package dev.keyheat.advice.internal.detectors;

import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.internal.movement.TailGroup;

/** New keys count up or down, so each lands beside the one before. */
public final class SequentialId extends TailDetector {
    public SequentialId() {
        super(Kind.SEQUENTIAL_ID);
    }

    @Override
    Prose explain(TailGroup group, double share, String tablet) {
        return Prose.of(
                "{} count {}, so each new one lands beside the last: {} goes to the {} that holds the newest.",
                keysOf(group),
                group.leader().descending() ? "down" : "up",
                TailLimit.load(share),
                tablet);
    }
}
