package dev.keyheat.advice.internal.fixes;

import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Impact;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.template.TemplateException;
import dev.keyheat.template.internal.KeyTooLongException;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;

/**
 * A finding that has no fixes yet, since they take replays, and the way to get them.
 *
 * @param blamed the keys whose load causes it, which are left out when fixes for another hotspot are compared
 * @param share its part of the load, where it is about only some of the accesses of its regions
 */
public record Diagnosis(Finding finding, KeySet blamed, Function<FixSearch, List<Fix>> remedy, OptionalDouble share) {
    private static final Set<Kind> TAILS =
            Set.of(Kind.TIMESTAMP_FIRST, Kind.SEQUENTIAL_ID, Kind.LOW_CARDINALITY_PREFIX, Kind.HOT_PREFIX);

    public Diagnosis(Finding finding, KeySet blamed, Function<FixSearch, List<Fix>> remedy) {
        this(finding, blamed, remedy, OptionalDouble.empty());
    }

    public static Diagnosis of(Finding finding, Function<FixSearch, List<Fix>> remedy) {
        return new Diagnosis(finding, KeySet.NONE, remedy);
    }

    /** One that calls for no change. */
    public static Diagnosis of(Finding finding) {
        return of(finding, search -> List.of());
    }

    /** Whether it is about load that keeps moving on to new keys. */
    public boolean isTail() {
        return TAILS.contains(finding.kind());
    }

    /** The accesses that it is about: those of its blamed keys while it lasts, or else those of its regions. */
    public Area area() {
        return areaOf(finding, blamed);
    }

    /** See {@link #area}. */
    public static Area areaOf(Finding finding, KeySet blamed) {
        TimeRange time = finding.extent().time();
        boolean tail = !blamed.isEmpty()
                && !Set.of(Kind.HOT_ROW, Kind.HOT_RANGE, Kind.LARGE_ROW).contains(finding.kind());
        return Area.of(
                tail
                        ? blamed.ranges().stream()
                                .map(keys -> new Region(keys, time))
                                .toList()
                        : finding.regions());
    }

    /** The same with a longer summary, and its impact. */
    public Diagnosis measured(Prose summary, Impact impact) {
        return new Diagnosis(
                new Finding(
                        finding.kind(),
                        finding.severity(),
                        summary,
                        finding.regions(),
                        finding.anatomy(),
                        finding.fixes(),
                        impact),
                blamed,
                remedy,
                share);
    }

    public Diagnosis withShare(double own) {
        return new Diagnosis(finding, blamed, remedy, OptionalDouble.of(own));
    }

    public Finding withFixes(FixSearch search) {
        List<Fix> fixes;
        try {
            fixes = remedy.apply(search);
        } catch (TemplateException | KeyTooLongException tooLarge) {
            fixes = List.of(Candidate.inWords(
                    "Shorten the key first", "These keys are so long that no new key for them could be replayed."));
        }
        return new Finding(
                finding.kind(),
                finding.severity(),
                finding.summary(),
                finding.regions(),
                finding.anatomy(),
                fixes,
                finding.impact());
    }
}
