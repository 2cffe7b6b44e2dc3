package dev.keyheat.advice.internal;

import dev.keyheat.access.Figures;
import dev.keyheat.access.internal.StoreChoice;
import dev.keyheat.access.internal.filter.Portion;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.Verdict;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.fixes.Score;
import dev.keyheat.advice.internal.movement.Spot;
import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.Replay;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Summary;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;

/** The verdict in one line. */
final class Headline {
    private static final int DOMINANT_KEYS = 3;

    private Headline() {}

    static Prose of(Evidence evidence, List<Finding> findings) {
        Optional<Finding> unfolding = findings.stream()
                .filter(finding -> isUnfolding(evidence, finding))
                .findFirst();
        boolean leads = unfolding.isPresent()
                && evidence.verdict() != Verdict.HOTSPOT
                && evidence.verdict() != Verdict.TOO_LITTLE_DATA;
        String warnings = titles(
                findings.stream()
                        .filter(finding ->
                                !leads || finding.kind() != unfolding.get().kind())
                        .toList(),
                Severity.WARNING);
        Prose line = switch (evidence.verdict()) {
            case HOTSPOT -> Prose.of("Hotspot: {}{}.", titles(findings, Severity.HOTSPOT), course(evidence, findings));
            case BURST ->
                leads ? since(evidence, unfolding.get()) : Prose.of("One slow burst, and no lasting hotspot.");
            case HEALTHY ->
                leads ? since(evidence, unfolding.get()) : Prose.of(warnings.isEmpty() ? "Healthy." : "No hotspot.");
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
                    evidence.verdict() == Verdict.HEALTHY ? excuse(evidence) : atWorst(evidence));
        }
        if (!warnings.isEmpty() && evidence.verdict() != Verdict.HOTSPOT) {
            line = line.then("Warning: {}.", warnings);
        }
        if (evidence.verdict() == Verdict.HOTSPOT) {
            // What has only just begun may be the brightest thing in the picture, though it holds no node back.
            Optional<Finding> recent = findings.stream()
                    .filter(finding -> finding.severity() == Severity.WARNING && isUnfolding(evidence, finding))
                    .findFirst();
            line = recent.isPresent() ? line.then("{}", since(evidence, recent.get())) : line;
        }
        if (evidence.verdict() == Verdict.HEALTHY && !leads) {
            // Keys that have gone dark call for no fix, but are the first thing that anyone sees.
            Optional<Finding> stop = findings.stream()
                    .filter(finding -> finding.kind() == Kind.QUIET_RANGE && isAStop(evidence, finding))
                    .findFirst();
            line = stop.isPresent()
                    ? line.then(
                            "Some keys have been quiet since {}.",
                            evidence.moment(stop.get().extent().time().start()))
                    : line;
        }
        Portion portion = evidence.index().info().portion();
        if (portion.share() < 1) {
            line = line.then(
                    "This covers only the {} of accesses that the filter keeps.", Figures.percent(portion.share()));
        }
        StoreChoice store = evidence.replay().storeChoice();
        return store.isNamed() || evidence.verdict() == Verdict.TOO_LITTLE_DATA
                ? line
                : line.then("Judged as {}.", store.store().inSentence());
    }

    /** With a comma in front. A hotspot that fills few periods leaves a good mean, which alone would belie the verdict. */
    private static String atWorst(Evidence evidence) {
        boolean looksWell = evidence.verdict() == Verdict.HOTSPOT
                && evidence.replay().effectiveNodes().orElse(0) >= Score.GOAL * evidence.nodes();
        OptionalDouble least = evidence.replay().periods().stream()
                .filter(Period::isSlow)
                .mapToDouble(Period::effectiveNodes)
                .min();
        return looksWell && least.isPresent()
                ? ", but only " + Figures.oneDecimal(least.getAsDouble()) + " at worst"
                : "";
    }

    /** Why a healthy key gets few nodes, with a comma in front; nothing if no period is slow. */
    private static String excuse(Evidence evidence) {
        if (!Spot.slowedPeriods(evidence.movement().sweeping()).isEmpty()) {
            return ", held back by a sweep and not by the key";
        }
        return evidence.table().rowTypes().stream()
                        .allMatch(type ->
                                evidence.movement().slowedByBatches(type).isEmpty())
                ? ""
                : ", held back by batches and not by the key";
    }

    /** Whether it is trouble that began during the log and has not ended. */
    private static boolean isUnfolding(Evidence evidence, Finding finding) {
        Lifetime life = lifetime(evidence, List.of(finding));
        return finding.severity() != Severity.NOTE && life.ongoing() && !life.fromTheStart();
    }

    private static boolean isAStop(Evidence evidence, Finding quiet) {
        Lifetime life = lifetime(evidence, List.of(quiet));
        return life.times() == 1 && life.ongoing() && !life.fromTheStart();
    }

    private static Prose since(Evidence evidence, Finding finding) {
        return Prose.of(
                "{} since {}, and still going.",
                finding.title(),
                evidence.moment(finding.extent().time().start()));
    }

    /** When the hotspots began or ended, unless they are there all through the log. */
    private static Prose course(Evidence evidence, List<Finding> findings) {
        List<Finding> hotspots = findings.stream()
                .filter(finding -> finding.severity() == Severity.HOTSPOT)
                .toList();
        Lifetime life = hotspots.isEmpty() ? null : lifetime(evidence, hotspots);
        boolean ongoing = hotspots.stream()
                .anyMatch(
                        finding -> finding.impact() != null && finding.impact().ongoing());
        if (life == null || (life.fromTheStart() && (ongoing || life.ongoing()))) {
            return Prose.of("");
        }
        return ongoing
                ? Prose.of(
                        ", since {} and still going",
                        evidence.moment(life.time().start()))
                : Prose.of(", until {}", evidence.moment(life.time().end()));
    }

    private static Lifetime lifetime(Evidence evidence, List<Finding> findings) {
        return Lifetime.of(
                evidence.index(),
                Area.of(findings.stream()
                        .flatMap(finding -> finding.regions().stream())
                        .toList()));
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
                .map(finding -> finding.title().toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
        return Figures.listed(titles, "and");
    }
}
