package dev.keyheat.advice.internal.fixes;

import dev.keyheat.access.Figures;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Words the steps that need no new key into the recommendation, whose template and figures cannot show them. */
public final class OtherSteps {
    /** The title of a step that no template can take, and that would cost a second migration if it were left for later. */
    public static final String YEAR_FIRST = "Write the date with its year first";

    private OtherSteps() {}

    static Fix addTo(Fix recommendation, List<Finding> findings) {
        return withScans(
                withTheRest(withBetterSteps(withDates(recommendation, findings), findings), findings), findings);
    }

    private static Fix noting(Fix fix, String sentence) {
        return new Fix(fix.title(), fix.reason().then("{}", sentence), fix.trial());
    }

    private static Fix withDates(Fix fix, List<Finding> findings) {
        return describeDates(findings).map(dates -> noting(fix, dates)).orElse(fix);
    }

    /** A sentence on a date that the new key would carry along in an order that does not sort. */
    public static Optional<String> describeDates(List<Finding> findings) {
        return withNewKeys(findings)
                .flatMap(List::stream)
                .filter(own -> own.title().equals(YEAR_FIRST))
                .findFirst()
                .map(own -> "In the same migration, " + Candidate.inSentence(YEAR_FIRST)
                        + ", which the template does not do.");
    }

    /** The key is the other way out only if each finding that it is for has a better step. */
    private static boolean maySpareTheKey(List<Finding> findings) {
        return withNewKeys(findings).allMatch(fixes -> fixes.get(0).trial() == null);
    }

    private static Fix withBetterSteps(Fix fix, List<Finding> findings) {
        return describeBetterSteps(findings)
                .map(steps -> new Fix(
                        titleBehindABetterStep(fix, findings),
                        maySpareTheKey(findings)
                                ? Prose.of(
                                        "{} Otherwise, {}. {}", steps, Candidate.inSentence(fix.title()), fix.reason())
                                : fix.reason().then("{}", steps),
                        fix.trial()))
                .orElse(fix);
    }

    /** The fixes of each finding that has a replayed one. */
    private static Stream<List<Fix>> withNewKeys(List<Finding> findings) {
        return findings.stream().map(Finding::fixes).filter(OtherSteps::holdANewKey);
    }

    private static boolean holdANewKey(List<Fix> fixes) {
        return fixes.stream().anyMatch(own -> own.trial() != null);
    }

    /** Where the one finding with a new key has a better cure, a reader of the title alone must not start a migration. */
    private static String titleBehindABetterStep(Fix fix, List<Finding> findings) {
        List<Fix> firsts = withNewKeys(findings).map(fixes -> fixes.get(0)).toList();
        return firsts.size() == 1 && findings.stream().noneMatch(OtherSteps::hasOnlyOtherCures)
                ? firsts.get(0).title() + ", or else " + Candidate.inSentence(fix.title())
                : fix.title();
    }

    /** A sentence on whatever a finding ranks above its new key, such as a cache, since a new key is a migration. */
    public static Optional<String> describeBetterSteps(List<Finding> findings) {
        boolean ofAll = maySpareTheKey(findings);
        List<String> steps = IntStream.range(0, findings.size())
                .filter(at -> holdANewKey(findings.get(at).fixes())
                        && findings.get(at).fixes().get(0).trial() == null)
                .mapToObj(at -> ofAll
                        ? Candidate.inSentence(findings.get(at).fixes().get(0).title())
                        : numberedStep(findings, at))
                .distinct()
                .toList();
        return Optional.of((ofAll ? "Try this before any new key: " : "Some rows may need no new key if you first ")
                        + Figures.listed(steps, "and") + ".")
                .filter(sentence -> !steps.isEmpty());
    }

    /** A hotspot that no key cures stays in the replay, and the figures would puzzle without a word on it. */
    private static Fix withTheRest(Fix fix, List<Finding> findings) {
        return describeTheRest(findings)
                .map(rest -> new Fix(
                        titleWithTheRest(fix, findings),
                        fix.reason().then("The figures are for the new key alone. {}", rest),
                        fix.trial()))
                .orElse(fix);
    }

    /** A sentence on the hotspots that need a step which is no new key. */
    public static Optional<String> describeTheRest(List<Finding> findings) {
        return Optional.of(uncured(findings).stream()
                        .map(at -> numberedStep(findings, at))
                        .toList())
                .filter(steps -> !steps.isEmpty())
                .map(steps -> "The cluster stays held back until you also " + Figures.listed(steps, "and") + ".");
    }

    /** The step has its finding's number, since two steps on "the row" would seem to be about one. */
    private static String titleWithTheRest(Fix fix, List<Finding> findings) {
        List<Integer> uncured = uncured(findings);
        if (uncured.equals(List.of(0))) {
            return findings.get(0).fixes().get(0).title() + " (finding 1), and " + Candidate.inSentence(fix.title());
        }
        return fix.title() + ", and "
                + (uncured.size() == 1
                        ? numberedStep(findings, uncured.get(0))
                        : "take " + uncured.size() + " steps that need no new key");
    }

    private static List<Integer> uncured(List<Finding> findings) {
        return IntStream.range(0, findings.size())
                .filter(at -> hasOnlyOtherCures(findings.get(at)))
                .boxed()
                .toList();
    }

    private static String numberedStep(List<Finding> findings, int at) {
        return Candidate.inSentence(findings.get(at).fixes().get(0).title()) + " (finding " + (at + 1) + ")";
    }

    /** A new key for a queue or a history leaves its wasteful scans as they are, and a salt multiplies them. */
    private static Fix withScans(Fix fix, List<Finding> findings) {
        return IntStream.range(0, findings.size())
                .filter(at -> findings.get(at).kind() == Kind.WIDE_SCAN
                        && !findings.get(at).fixes().isEmpty())
                .mapToObj(at -> describeScans(fix, findings.get(at), at + 1))
                .flatMap(Optional::stream)
                .findFirst()
                .map(scans -> noting(fix, scans))
                .orElse(fix);
    }

    /** None where the recommended key serves the scans. */
    private static Optional<String> describeScans(Fix whole, Finding scans, int number) {
        String step = Candidate.inSentence(scans.fixes().get(0).title());
        return scans.fixes().stream()
                .filter(own -> own.trial() != null)
                .findFirst()
                .map(own -> Optional.of("The scans of finding " + number + " stay wide. If they matter more, " + step
                                + " instead, or in a second table.")
                        .filter(words -> Recommender.leavesWide(whole, own)))
                .orElse(Optional.of("The scans of finding " + number + " need a step of their own: " + step + "."));
    }

    /** Whether it is a hotspot whose fixes are all in words. */
    public static boolean hasOnlyOtherCures(Finding finding) {
        return finding.severity() == Severity.HOTSPOT
                && !finding.fixes().isEmpty()
                && finding.fixes().stream().allMatch(own -> own.trial() == null);
    }
}
