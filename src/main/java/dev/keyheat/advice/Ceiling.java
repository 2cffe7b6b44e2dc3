package dev.keyheat.advice;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.cluster.Replay;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.index.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A design that is fine on this cluster, but could not fill one three times as large, or a day longer. */
final class Ceiling implements Detector {
    private static final int GROWTH = 3;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        if (evidence.verdict() != Verdict.HEALTHY) {
            return List.of();
        }
        double limit = 1 / Replay.slowBelow(GROWTH * evidence.nodes());
        List<Diagnosis> diagnoses = new ArrayList<>();
        evidence.tailGroups().stream()
                .filter(group -> group.leader().share() > limit)
                .filter(group ->
                        2 * group.leader().spots().size() >= evidence.movement().ticksLookedAt())
                .findFirst()
                .ifPresent(group -> diagnoses.add(tails(evidence, group)));
        if (diagnoses.isEmpty()) {
            row(evidence, limit).ifPresent(diagnoses::add);
        }
        if (evidence.orderMatters()) {
            leadingDate(evidence).ifPresent(diagnoses::add);
        }
        return diagnoses;
    }

    private static Diagnosis tails(Evidence evidence, TailGroup group) {
        AccessIndex index = evidence.index();
        Sample own = Sample.of(index, group.keys(index));
        TailRemedies remedies = new TailRemedies(group, own);
        long most = Math.round(1 / group.leader().share());
        Prose summary = group.stems().size() > 1
                ? Prose.of(
                        "Each of {} has one moving tail, and the busiest takes {}.",
                        Figures.counted(group.prefixes(), "prefix"),
                        TailDetector.load(group.leader().share()))
                : Prose.of(
                        "{} keep moving on at one end, which takes {}.",
                        TailDetector.keysOf(group),
                        TailDetector.load(group.share()));
        Finding finding = new Finding(
                Kind.CEILING,
                Severity.NOTE,
                summary.then(
                        "That is fine on {}, but no cluster gets the work of more than about {}. Before it grows that"
                                + " far, {}.",
                        Figures.counted(evidence.nodes(), "node"),
                        most,
                        remedies.replacesSalt()
                                ? "use more salt buckets"
                                : "put a field with more values ahead of the part that moves"),
                group.regions(index),
                TailDetector.anatomy(evidence, group, own),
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
        if (share <= limit) {
            return Optional.empty();
        }
        Prose summary = Prose.of(
                "The busiest row, {}, takes {} of the load. That is fine on {}, but a row is never split, so no cluster"
                        + " gets the work of more than about {}.",
                index.key(rank),
                Figures.percent(share),
                Figures.counted(evidence.nodes(), "node"),
                Math.round(1 / share));
        return Optional.of(
                Diagnosis.of(new Finding(Kind.CEILING, Severity.NOTE, summary, List.of(row), null, List.of())));
    }

    private static Optional<Diagnosis> leadingDate(Evidence evidence) {
        Sample sample = evidence.sample();
        RowKey key = sample.examples().get(0).key();
        int shared = evidence.index()
                .key(0)
                .sharedLength(evidence.index().key(evidence.index().keys() - 1));
        for (Span segment : Span.segments(key, evidence.index().delimiter())) {
            Span date = ClockReader.dateAround(key, segment.start());
            if (date.length() >= 7 && date.end() <= shared && evidence.index().keys() > 1) {
                Prose summary = Prose.of(
                        "Every key starts with the date {}, which never changes in this log. When it does, all writes"
                                + " move to one new tablet at once, and stay slow until that is split. Put the date"
                                + " behind an identifier to avoid that.",
                        date.of(key));
                Anatomy anatomy =
                        new Dissection(sample, key).mark(date, "date", true).anatomy();
                return Optional.of(Diagnosis.of(new Finding(
                        Kind.CEILING,
                        Severity.NOTE,
                        summary,
                        List.of(evidence.index().whole()),
                        anatomy,
                        List.of())));
            }
        }
        return Optional.empty();
    }
}
