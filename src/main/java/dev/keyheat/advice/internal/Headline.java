package dev.keyheat.advice.internal;

import dev.keyheat.access.Figures;
import dev.keyheat.access.internal.StoreChoice;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.Verdict;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.movement.Spot;
import dev.keyheat.cluster.Replay;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Summary;
import java.util.List;
import java.util.Locale;

/** The verdict in one line. */
final class Headline {
    private static final int DOMINANT_KEYS = 3;

    private Headline() {}

    static Prose of(Evidence evidence, List<Finding> findings) {
        String warnings = titles(findings, Severity.WARNING);
        Prose line = switch (evidence.verdict()) {
            case HOTSPOT -> Prose.of("Hotspot: {}.", titles(findings, Severity.HOTSPOT));
            case BURST -> Prose.of("One slow burst, and no lasting hotspot.");
            case HEALTHY -> Prose.of(warnings.isEmpty() ? "Healthy." : "No hotspot.");
            case TOO_LITTLE_DATA -> tooLittle(evidence);
        };
        if (evidence.replay().effectiveNodes().isPresent()) {
            String working =
                    Figures.oneDecimal(evidence.replay().effectiveNodes().getAsDouble());
            boolean one = working.equals("1.0");
            line = line.then(
                    "{} of {} {} the work{}.",
                    one ? "1" : working,
                    Figures.counted(evidence.nodes(), "node"),
                    one ? "does" : "do",
                    evidence.verdict() == Verdict.HEALTHY
                                    && !Spot.slowedPeriods(evidence.movement().sweeping())
                                            .isEmpty()
                            ? ", held back by a sweep and not by the key"
                            : "");
        }
        if (!warnings.isEmpty() && evidence.verdict() != Verdict.HOTSPOT) {
            line = line.then("Warning: {}.", warnings);
        }
        StoreChoice store = evidence.replay().storeChoice();
        return store.isNamed() || evidence.verdict() == Verdict.TOO_LITTLE_DATA
                ? line
                : line.then("Judged as {}.", store.store().inSentence());
    }

    private static Prose tooLittle(Evidence evidence) {
        AccessIndex index = evidence.index();
        long least = Replay.leastRecords(evidence.nodes());
        Prose line = Prose.of(
                "Too little data: a replay on {} needs {} or more, over at least two seconds{}.",
                Figures.counted(evidence.nodes(), "node"),
                Figures.counted(least, "record"),
                index.records() < least ? "; this log has " + Figures.whole(index.records()) : "");
        List<Prose> dominant = Summary.of(index, index.whole(), DOMINANT_KEYS, evidence.progress()).topKeys().stream()
                .filter(key -> key.accesses() > 1)
                .map(key -> Prose.of(
                        "{} ({})", index.key(key.rank()), Figures.percent((double) key.accesses() / index.accesses())))
                .toList();
        return dominant.isEmpty() ? line : line.then("Busiest: {}.", Prose.list(dominant, DOMINANT_KEYS));
    }

    private static String titles(List<Finding> findings, Severity severity) {
        List<String> titles = findings.stream()
                .filter(finding -> finding.severity() == severity)
                .map(finding -> finding.kind().title().toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
        return Figures.listed(titles, "and");
    }
}
