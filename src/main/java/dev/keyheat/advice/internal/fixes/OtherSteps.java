package dev.keyheat.advice.internal.fixes;

import dev.keyheat.access.Figures;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Words the steps that need no new key into the recommendation, whose template and figures cannot show them. */
public final class OtherSteps {
    private OtherSteps() {}

    static Fix addTo(Fix recommendation, List<Finding> findings) {
        return withScans(withTheRest(withBetterSteps(recommendation, findings), findings), findings);
    }

    private static Fix withBetterSteps(Fix fix, List<Finding> findings) {
        return describeBetterSteps(findings)
                .map(steps -> new Fix(
                        titleBehindABetterStep(fix, findings),
                        Prose.of("{} Otherwise, {}. {}", steps, Candidate.inSentence(fix.title()), fix.reason()),
                        fix.trial()))
                .orElse(fix);
    }

    /** Where the one finding with a new key has a better cure, a reader of the title alone must not start a migration. */
    private static String titleBehindABetterStep(Fix fix, List<Finding> findings) {
        List<Fix> firsts = findings.stream()
                .map(Finding::fixes)
                .filter(fixes -> fixes.stream().anyMatch(own -> own.trial() != null))
                .map(fixes -> fixes.get(0))
                .toList();
        return firsts.size() == 1 && findings.stream().noneMatch(OtherSteps::hasOnlyOtherCures)
                ? firsts.get(0).title() + ", or else " + Candidate.inSentence(fix.title())
                : fix.title();
    }

    /** A sentence on whatever a finding ranks above its new key, such as a cache, since a new key is a migration. */
    public static Optional<String> describeBetterSteps(List<Finding> findings) {
        List<String> steps = findings.stream()
                .map(Finding::fixes)
                .filter(fixes -> fixes.stream().anyMatch(own -> own.trial() != null)
                        && fixes.get(0).trial() == null)
                .map(fixes -> Candidate.inSentence(fixes.get(0).title()))
                .distinct()
                .toList();
        return steps.isEmpty()
                ? Optional.empty()
                : Optional.of("Try this before any new key: " + Figures.listed(steps, "and") + ".");
    }

    /** A hotspot that no key cures stays in the replay, and the figures would puzzle without a word on it. */
    private static Fix withTheRest(Fix fix, List<Finding> findings) {
        List<Integer> uncured = IntStream.range(0, findings.size())
                .filter(at -> hasOnlyOtherCures(findings.get(at)))
                .boxed()
                .toList();
        if (uncured.isEmpty()) {
            return fix;
        }
        IntFunction<String> step =
                at -> Candidate.inSentence(findings.get(at).fixes().get(0).title());
        List<String> steps = uncured.stream()
                .map(at -> step.apply(at) + " (finding " + (at + 1) + ")")
                .toList();
        return new Fix(
                uncured.equals(List.of(0))
                        ? findings.get(0).fixes().get(0).title() + ", and " + Candidate.inSentence(fix.title())
                        : fix.title() + ", and "
                                + (steps.size() == 1
                                        ? step.apply(uncured.get(0))
                                        : "take " + steps.size() + " steps that need no new key"),
                fix.reason()
                        .then(
                                "The figures are for the new key alone. The cluster stays held back until you also {}.",
                                Figures.listed(steps, "and")),
                fix.trial());
    }

    /** A new key for a queue or a history leaves its wasteful scans as they are, and a salt multiplies them. */
    private static Fix withScans(Fix fix, List<Finding> findings) {
        return IntStream.range(0, findings.size())
                .filter(at -> findings.get(at).kind() == Kind.WIDE_SCAN
                        && !findings.get(at).fixes().isEmpty()
                        && findings.get(at).fixes().stream().allMatch(own -> own.trial() == null))
                .mapToObj(at -> new Fix(
                        fix.title(),
                        fix.reason()
                                .then(
                                        "The scans of finding {} need a step of their own: {}.",
                                        at + 1,
                                        Candidate.inSentence(
                                                findings.get(at).fixes().get(0).title())),
                        fix.trial()))
                .findFirst()
                .orElse(fix);
    }

    private static boolean hasOnlyOtherCures(Finding finding) {
        return finding.severity() == Severity.HOTSPOT
                && !finding.fixes().isEmpty()
                && finding.fixes().stream().allMatch(own -> own.trial() == null);
    }
}
