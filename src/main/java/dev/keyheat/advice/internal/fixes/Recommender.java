package dev.keyheat.advice.internal.fixes;

import dev.keyheat.access.Figures;
import dev.keyheat.advice.Advice;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Query;
import dev.keyheat.advice.ReadCost;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.Trial;
import dev.keyheat.advice.internal.trial.Trials;
import dev.keyheat.cluster.Replay;
import dev.keyheat.template.TemplateException;
import dev.keyheat.template.internal.Rule;
import dev.keyheat.template.internal.Rules;
import dev.keyheat.template.internal.Scope;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Joins the best fix of every finding into one template for the whole table, and replays that. */
public final class Recommender {
    private Recommender() {}

    /** None if no finding has a fix that changes a key. The findings are worst first. */
    public static Optional<Fix> join(List<Finding> findings, Trials trials, Replay before, Set<Query> kept) {
        return joinKeys(findings, trials, before, kept).map(fix -> OtherSteps.addTo(fix, findings));
    }

    private static Optional<Fix> joinKeys(List<Finding> findings, Trials trials, Replay before, Set<Query> kept) {
        List<Fix> joined = new ArrayList<>();

        BitSet ofHotspots = new BitSet();
        for (Finding finding : findings) {
            Fix best = finding.fixes().stream()
                    .filter(fix -> fix.trial() != null)
                    .findFirst()
                    .orElse(null);
            if (best == null) {
                continue;
            }
            // A row type gets one new key: that for its worst finding, unless a later one's cures that as well.
            boolean hotspot = finding.severity() == Severity.HOTSPOT;
            List<Scope> taken = joined.stream().map(Recommender::scopeOf).toList();
            int same = taken.indexOf(scopeOf(best));
            if (isForOtherKeys(scopeOf(best), taken)) {
                ofHotspots.set(joined.size(), hotspot);
                joined.add(best);
            } else if (same >= 0
                    && ofHotspots.get(same)
                    && !hotspot
                    && curesAsWell(best, joined.get(same), before, kept)) {
                joined.set(
                        same,
                        new Fix(best.title(), best.reason().then("That ends the hotspot as well."), best.trial()));
                ofHotspots.clear(same);
            }
        }
        if (joined.size() < 2) {
            return joined.stream().findFirst();
        }
        try {
            Trial trial = trials.of(
                    Rules.joined(joined.stream().map(Recommender::rulesOf).toList())
                            .template());
            Trial first = trialOf(joined.get(0));
            long intended =
                    joined.stream().mapToLong(fix -> trialOf(fix).mergedKeys()).sum();
            boolean sound = trial.mergedKeys() <= intended
                    && trial.gain(before).orElse(1)
                            >= Score.ABOUT_AS_GOOD * first.gain(before).orElse(1);
            return Optional.of(sound ? together(joined, trial) : joined.get(0));
        } catch (TemplateException tooLarge) {
            return Optional.of(joined.get(0));
        }
    }

    /** Whether another key wins back the nodes that a hotspot's own fix does, and makes no query dearer that must stay cheap. */
    private static boolean curesAsWell(Fix other, Fix own, Replay before, Set<Query> kept) {
        double gain = trialOf(own).gain(before).orElse(0);
        return !rulesOf(other).equals(rulesOf(own))
                && !servesTheScansAsWell(own, other)
                && !Score.of(trialOf(other), 1).isHotspot()
                && trialOf(other).gain(before).orElse(0) >= Score.ABOUT_AS_GOOD * gain
                && Stream.concat(Stream.of(Query.LOGGED_SCANS), kept.stream())
                        .allMatch(query -> Score.ABOUT_AS_GOOD * requests(other, query) <= requests(own, query));
    }

    /** Whether a key makes the logged scans as cheap as another that is made for them. */
    private static boolean servesTheScansAsWell(Fix fix, Fix other) {
        ReadCost.Cost own = trialOf(fix).readCost(Query.LOGGED_SCANS).after();
        ReadCost.Cost best = trialOf(other).readCost(Query.LOGGED_SCANS).after();
        ReadCost.Cost logged = trialOf(other).readCost(Query.LOGGED_SCANS).before();
        return own != null
                && best != null
                && logged != null
                && best.rowsCrossed() < Score.ABOUT_AS_GOOD * logged.rowsCrossed()
                && Score.ABOUT_AS_GOOD * own.rowsCrossed() <= best.rowsCrossed()
                && Score.ABOUT_AS_GOOD * own.requests() <= best.requests();
    }

    /** Whether the logged scans cross far more rows under the recommended key than under another, which it does not hold. */
    static boolean leavesWide(Fix whole, Fix other) {
        ReadCost.Cost own = trialOf(whole).readCost(Query.LOGGED_SCANS).after();
        ReadCost.Cost best = trialOf(other).readCost(Query.LOGGED_SCANS).after();
        return own != null
                && best != null
                && own.rowsCrossed() > 2 * best.rowsCrossed()
                && !rulesOf(whole).list().contains(rulesOf(other).list().get(0));
    }

    private static double requests(Fix fix, Query query) {
        ReadCost.Cost cost = trialOf(fix).readCost(query).after();
        return cost == null ? 0 : cost.requests();
    }

    /** Whether the recommendation holds one of a hotspot's fixes, or another key for the same rows that leaves no hotspot. */
    public static boolean answers(Advice advice, Finding hotspot) {
        Fix whole = advice.recommendation();
        if (whole == null) {
            return false;
        }
        List<Scope> cured = Score.of(trialOf(whole), 1).isHotspot()
                ? List.of()
                : rulesOf(whole).list().stream().map(Rule::scope).toList();
        return hotspot.fixes().stream()
                .filter(fix -> fix.trial() != null)
                .anyMatch(fix -> includes(advice, fix) || cured.contains(scopeOf(fix)));
    }

    /** Whether a fix's new key is the one that some advice recommends for its keys. */
    public static boolean includes(Advice advice, Fix fix) {
        Fix whole = advice.recommendation();
        return whole != null
                && fix.trial() != null
                && rulesOf(whole).list().contains(rulesOf(fix).list().get(0));
    }

    private static Fix together(List<Fix> fixes, Trial trial) {
        List<Prose> steps = fixes.stream().map(Recommender::step).toList();
        Prose all = steps.stream()
                .reduce((one, next) -> Prose.of("{} {}", one, next))
                .orElseThrow();
        return new Fix("Make " + Figures.counted(fixes.size(), "change") + " together", all, trial);
    }

    private static Prose step(Fix fix) {
        Scope scope = scopeOf(fix);
        String title = Candidate.inSentence(fix.title());
        return scope.equals(Scope.OTHERS)
                ? Prose.of("For the other keys, {}.", title)
                : Prose.of("For {}, {}.", Prose.list(scope.keys(), 2), title);
    }

    private static boolean isForOtherKeys(Scope scope, List<Scope> taken) {
        return taken.stream().noneMatch(scope::sharesAClaimWith);
    }

    private static Scope scopeOf(Fix fix) {
        return rulesOf(fix).list().get(0).scope();
    }

    private static Rules rulesOf(Fix fix) {
        return trialOf(fix).template().rules();
    }

    private static Trial trialOf(Fix fix) {
        return Objects.requireNonNull(fix.trial());
    }
}
