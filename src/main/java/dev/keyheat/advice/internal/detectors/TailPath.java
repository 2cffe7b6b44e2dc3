package dev.keyheat.advice.internal.detectors;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.movement.TailGroup;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.List;
import java.util.stream.Stream;

/** Where a tail lies in the picture. */
final class TailPath {
    private TailPath() {}

    /** A light tail, or one beside much other work, crowds its tablet only now and then. The picture may show more of it. */
    static List<Region> of(Evidence evidence, TailGroup group) {
        List<Region> seen = group.regions(evidence.index());
        Stream<Region> further = evidence.shapes().diagonals().stream()
                .filter(diagonal -> seen.stream().anyMatch(diagonal.middle()::overlaps)
                        || (diagonal.isOfNewKeys(evidence.table())
                                && Sampling.share(
                                                seen,
                                                step -> diagonal.steps().stream()
                                                        .anyMatch(step::overlaps))
                                        > 0.5))
                .flatMap(diagonal -> diagonal.steps().stream())
                .filter(step -> seen.stream()
                        .noneMatch(own -> own.time().contains(step.time().start())));
        return Stream.concat(seen.stream(), further).toList();
    }

    /** A tail with no prefix of its own has just the keys on its path. */
    static KeySet keysAlong(List<Region> path, TailGroup group, AccessIndex index) {
        KeySet own = group.keys(index);
        return group.leader().ownsItsStem()
                ? own
                : KeySet.union(List.of(
                        own,
                        group.type()
                                .keys()
                                .within(new KeySet(
                                        path.stream().map(Region::keys).toList()))));
    }

    /** The parts of a path that lie in some times. Where that leaves none, as of a path of a few spots, all of it. */
    static List<Region> during(List<TimeRange> times, List<Region> path) {
        List<Region> parts = path.stream()
                .flatMap(step -> times.stream()
                        .flatMap(time -> TimeRanges.shared(time, step.time()).stream())
                        .map(time -> new Region(step.keys(), time)))
                .toList();
        return parts.isEmpty() ? path : parts;
    }
}
