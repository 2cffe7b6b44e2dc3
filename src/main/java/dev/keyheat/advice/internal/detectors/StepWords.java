package dev.keyheat.advice.internal.detectors;

import dev.keyheat.access.LogInfo;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.movement.Tail;
import dev.keyheat.advice.internal.movement.TailGroup;
import dev.keyheat.advice.internal.movement.TimeSteps;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;

/** Gives the cause of a tail whose leading value changes so seldom that splits catch up in between. */
final class StepWords {
    private StepWords() {}

    static Prose of(Evidence evidence, TailGroup group, TimeSteps steps) {
        LogInfo info = evidence.index().info();
        String tablet = info.placedAs().unit();
        return Prose.of(
                "{} At {} change, {} moves to {}, and stays there until the splits catch up.",
                group.leader().encoding().isTime()
                        ? Prose.of(
                                "{} start with a time that changes every {}.",
                                TailDetector.keysOf(group),
                                steps.describe(info.clock()))
                        : describeVersions(evidence, group, steps),
                steps.millis() > 0 ? "each" : "such a",
                TailLimit.load(shareOf(steps, evidence)),
                group.stems().size() == 1 || !TailDetector.blamesPrefix(group)
                        ? "one new " + tablet
                        : "a new " + tablet + " for each");
    }

    /** For steps of a value that is no time, such as a version, a snapshot or the number of a week. */
    private static Prose describeVersions(Evidence evidence, TailGroup group, TimeSteps steps) {
        Tail tail = group.leader();
        List<Region> inOrder = steps.blocks().stream()
                .filter(block -> evidence.index().key(block.keys().from()).startsWith(tail.stem()))
                .sorted(Comparator.comparingLong(block -> block.time().start()))
                .toList();
        IntFunction<RowKey> prefix = step -> {
            RowKey key = evidence.index()
                    .key(inOrder.get(Math.min(step, inOrder.size() - 1)).keys().from());
            KeySchema schema = tail.schema().fitting(key);
            KeyField version = schema.fieldAt(key, tail.moving().start());
            return key.slice(0, schema.span(version, key).end());
        };
        return Prose.of(
                "Keys start with a value that all requests share, and that changes {}: {} gives way to {}.",
                steps.millis() > 0
                        ? "about every "
                                + steps.describe(evidence.index().info().clock())
                        : "once in this log",
                prefix.apply(0),
                prefix.apply(1));
    }

    /**
     * That of each new value for one step. A change falls within a tick, whose spot therefore has only a part of what moves; and
     * the rows of old values may be read for long after.
     */
    private static double shareOf(TimeSteps steps, Evidence evidence) {
        List<Region> fresh = steps.blocks().stream()
                .filter(block ->
                        evidence.replay().periodAt(block.time().start()).isPresent())
                .map(block -> steps.millis() == 0 || block.time().length() <= steps.millis()
                        ? block
                        : new Region(
                                block.keys(),
                                new TimeRange(block.time().start(), block.time().start() + steps.millis())))
                .toList();
        return evidence.measure(Area.of(fresh.isEmpty() ? steps.blocks() : fresh))
                .share();
    }
}
