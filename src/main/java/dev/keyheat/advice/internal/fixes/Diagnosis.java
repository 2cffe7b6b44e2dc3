package dev.keyheat.advice.internal.fixes;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.time.TimeRanges;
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
import org.jspecify.annotations.Nullable;

/**
 * A finding that has no fixes yet, since they take replays, and the way to get them.
 *
 * @param blamed the keys whose load causes it, which are left out when fixes for another hotspot are compared
 * @param area the accesses that it is about
 * @param share its part of the load, where it is about only some of the accesses of its regions
 */
public record Diagnosis(
        Finding finding, KeySet blamed, Area area, Function<FixSearch, List<Fix>> remedy, OptionalDouble share) {
    private static final Set<Kind> TAILS =
            Set.of(Kind.TIMESTAMP_FIRST, Kind.SEQUENTIAL_ID, Kind.LOW_CARDINALITY_PREFIX, Kind.HOT_PREFIX);

    /** The kinds that say when the load comes, and as a rule are about all keys alike. */
    public static final Set<Kind> ABOUT_TIMES = Set.of(Kind.PERIODIC, Kind.BURST, Kind.TREND);

    public Diagnosis(Finding finding, KeySet blamed, Area area, Function<FixSearch, List<Fix>> remedy) {
        this(finding, blamed, area, remedy, OptionalDouble.empty());
    }

    /** One that is about the accesses of its regions. */
    public Diagnosis(Finding finding, KeySet blamed, Function<FixSearch, List<Fix>> remedy) {
        this(finding, blamed, Area.of(finding.regions()), remedy);
    }

    public static Diagnosis of(Finding finding, Function<FixSearch, List<Fix>> remedy) {
        return new Diagnosis(finding, KeySet.NONE, remedy);
    }

    /** All the accesses of some keys at some times. */
    public static Area areaOf(KeySet keys, List<TimeRange> times) {
        return Area.of(keys.ranges().stream()
                .flatMap(range -> times.stream().map(time -> new Region(range, time)))
                .toList());
    }

    /** One that calls for no change. */
    public static Diagnosis of(Finding finding) {
        return of(finding, search -> List.of());
    }

    /** Whether it is about load that keeps moving on to new keys. */
    public boolean isTail() {
        return TAILS.contains(finding.kind());
    }

    /** The same with a longer summary, and its impact. */
    public Diagnosis measured(Prose summary, @Nullable Impact impact) {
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
                area,
                remedy,
                share);
    }

    /** The same with one more sentence. */
    public Diagnosis noting(String sentence) {
        return measured(finding.summary().then(sentence), finding.impact());
    }

    public Diagnosis withShare(double own) {
        return new Diagnosis(finding, blamed, area, remedy, OptionalDouble.of(own));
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

    /** The parts of its area that lie in some time. */
    public List<Region> during(TimeRange time) {
        return area().regions().stream()
                .flatMap(region ->
                        TimeRanges.shared(region.time(), time)
                                .map(shared -> new Region(region.keys(), shared))
                                .stream())
                .toList();
    }
}
