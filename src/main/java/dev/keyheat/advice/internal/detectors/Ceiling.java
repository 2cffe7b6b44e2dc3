package dev.keyheat.advice.internal.detectors;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.Verdict;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.fixes.Placeholder;
import dev.keyheat.advice.internal.keys.TailKey;
import dev.keyheat.advice.internal.movement.TailGroup;
import dev.keyheat.advice.internal.rows.RowFindings;
import dev.keyheat.advice.internal.sample.AnatomyBuilder;
import dev.keyheat.cluster.Replay;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.index.Summary;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A design that is fine on this cluster, but could not fill one three times as large, or a day longer. */
public final class Ceiling implements Detector {
    private static final int GROWTH = 3;

    /** A year and a month. A shorter time in front is an hour or a minute, and would have changed. */
    private static final int SHORTEST_DATE = "yyyyMM".length();

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        boolean healthy = evidence.verdict() == Verdict.HEALTHY;
        double limit = 1 / Replay.slowBelow(GROWTH * evidence.nodes());
        List<Diagnosis> diagnoses = new ArrayList<>();
        for (RowType type : evidence.notableRowTypes()) {
            // A row type that has a hotspot of its own needs no word on a limit further off.
            if (earlier.stream()
                            .anyMatch(
                                    other -> !other.blamed().within(type.keys()).isEmpty())
                    || (!healthy && !evidence.table().hasSeveral())) {
                continue;
            }
            evidence.tailGroups().stream()
                    .filter(group -> group.type().equals(type) && group.leader().share() > limit)
                    .filter(group -> TailLimit.isThroughout(evidence, group))
                    // A staircase has a note of its own, which marks all its steps.
                    .filter(group -> evidence.timeSteps(type).isEmpty())
                    .findFirst()
                    .ifPresent(group -> diagnoses.add(tails(evidence, group)));
        }
        if (healthy && diagnoses.isEmpty()) {
            row(evidence, limit).ifPresent(diagnoses::add);
        }
        if (healthy && evidence.orderMatters()) {
            evidence.notableRowTypes()
                    .forEach(type -> leadingDate(evidence, type).ifPresent(diagnoses::add));
        }
        return diagnoses;
    }

    private static Diagnosis tails(Evidence evidence, TailGroup group) {
        TailKey key = new TailKey(group, evidence.sample(group.type()), evidence.table());
        List<Region> path = TailPath.of(evidence, group);
        TimeRange time = path.stream().reduce(Region::span).orElseThrow().time();
        Prose summary = group.stems().size() > 1 && group.prefixes() > 1
                ? Prose.of(
                        "Each of {} has one moving tail, and the busiest takes {}.",
                        group.countPrefixes("prefix"),
                        TailLimit.load(group.leader().share()))
                : Prose.of(
                        "{} keep moving on at one end, which takes {}.",
                        TailDetector.keysOf(group),
                        TailLimit.load(group.share()));
        Finding finding = new Finding(
                Kind.CEILING,
                Severity.NOTE,
                summary.then(
                        "{} Before it sets the limit, {}.",
                        TailLimit.describe(evidence, group.leader().share(), List.of(time)),
                        Placeholder.isIn(
                                        group.type(),
                                        group.leader().example(),
                                        group.leader().moving().start())
                                ? "give these requests a real id, since theirs looks like a stand-in for a missing one"
                                : key.oldSalt().isPresent()
                                        ? "use more salt buckets"
                                        : "put a field with more values ahead of the part that moves"),
                path,
                TailDetector.anatomy(group),
                List.of());
        return Diagnosis.of(finding);
    }

    private static Optional<Diagnosis> row(Evidence evidence, double limit) {
        if (evidence.orderMatters() && evidence.movement().rows().isEmpty()) {
            return Optional.empty();
        }
        AccessIndex index = evidence.index();
        int rank = Summary.of(index, index.whole(), 1, evidence.progress())
                .topKeys()
                .get(0)
                .rank();
        Region row = new Region(KeyRange.of(rank), index.time());
        Summary own = Summary.of(index, row, 0, evidence.progress());
        double share = (double) (own.accesses() - own.accesses(Operation.SCAN)) / index.accesses();
        // A row that is busy for only a while has a finding of its own, which says when.
        boolean passing = evidence.shapes().busy().stream()
                .anyMatch(block -> block.keys().contains(rank)
                        && !Lifetime.of(index, block.area()).isThroughout());
        if (share <= limit || passing) {
            return Optional.empty();
        } else if (share * evidence.nodes() >= TailLimit.OVER_A_NODES_SHARE
                || Placeholder.isSurelyAMistake(
                        evidence.table().at(rank),
                        index.key(rank),
                        index.key(rank).length())) {
            return Optional.of(RowFindings.heavyRow(evidence, row, share));
        }
        Prose summary = Prose.of(
                "The busiest row, {}, takes {} of the load. {} Before it sets the limit, {}.",
                index.key(rank),
                Figures.percent(share),
                TailLimit.ceiling(evidence, share, "a row is never split, so no cluster"),
                2 * own.accesses(Operation.READ) > own.accesses() ? "cache the row" : "batch its writes, or shard it");
        return Optional.of(
                Diagnosis.of(new Finding(Kind.CEILING, Severity.NOTE, summary, List.of(row), null, List.of())));
    }

    private static Optional<Diagnosis> leadingDate(Evidence evidence, RowType type) {
        KeySchema schema = type.schema();
        return schema.fields().stream()
                .takeWhile(field -> !field.varies())
                .filter(field -> field.encoding().isDate() && field.example().length() >= SHORTEST_DATE)
                .filter(field -> type.keys().size() > 1)
                .findFirst()
                .map(date -> Diagnosis.of(new Finding(
                        Kind.CEILING,
                        Severity.NOTE,
                        Prose.of(
                                "Every key{} starts with the date {}, which never changes in this log. When it does, all writes"
                                        + " move to one new {} at once, and stay slow until that is split. Put the date"
                                        + " behind an identifier to avoid that.",
                                evidence.table().hasSeveral() && type.name().length() > 0
                                        ? Prose.of(" behind {}", type.name())
                                        : "",
                                date.example(),
                                evidence.replay().storeChoice().store().unit()),
                        evidence.table().sections().holding(type).stream()
                                .map(keys -> new Region(keys, evidence.index().time()))
                                .toList(),
                        new AnatomyBuilder(schema, schema.example())
                                .blame(date, "date")
                                .anatomy(),
                        List.of())));
    }
}
