package dev.keyheat.export.internal.page;

import dev.keyheat.advice.Advice;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Severity;
import dev.keyheat.contrast.Standout;
import dev.keyheat.heatmap.Annotations;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.heatmap.Look;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.heatmap.Picture;
import dev.keyheat.heatmap.internal.page.Caption;
import dev.keyheat.heatmap.internal.page.Poster;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import dev.keyheat.index.internal.SameKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What makes a heatmap stand alone: its verdict, and a caption for each mark and note on it. */
public final class ExplainedMap {
    /** Who is behind a finding comes first among what stands out, and a caption has room for little more. */
    private static final int MOST_STANDOUTS = 2;

    private ExplainedMap() {}

    /** Findings and notes that are out of view get no caption. */
    public static Poster of(Heatmap map, Annotations annotations, Advised advised) {
        Advice advice = advised.advice();
        Look look = map.look();
        Grid grid = map.grid();
        List<Annotations.Mark> marks = IntStream.range(0, advice.findings().size())
                .mapToObj(at -> inView(advice.findings().get(at), advised.index(), grid)
                        .map(region -> new Annotations.Mark(at + 1, region)))
                .flatMap(Optional::stream)
                .toList();
        Stream<Caption> notes = annotations.notes().stream()
                .filter(note -> note.extent().in(grid.index()).overlaps(grid.region()))
                .map(note -> Caption.of(note, look.keys(), look.times(grid)));
        Stream<Caption> findings = marks.stream()
                .map(mark -> caption(
                        mark.number(), advice.findings().get(mark.number() - 1), advised.index(), grid.metric(), look));
        return Picture.of(map, annotations.withMarks(marks))
                .poster()
                .explained(
                        advice.headline().in(look.zone()).show(look.keys()),
                        Stream.concat(findings, notes).toList());
    }

    private static Optional<Region> inView(Finding finding, AccessIndex index, Grid grid) {
        return Stream.concat(Stream.of(finding.landmark()), finding.regions().stream())
                .filter(region -> region.time().overlaps(grid.windows().time()))
                .flatMap(region -> SameKeys.in(grid.index(), index, region).stream())
                .filter(grid.region()::overlaps)
                .findFirst();
    }

    private static Caption caption(int number, Finding finding, AccessIndex index, Metric shown, Look look) {
        List<String> paragraphs =
                new ArrayList<>(List.of(finding.summary().in(look.zone()).show(look.keys())));
        if (!finding.standsOut().isEmpty()
                && (finding.severity() != Severity.NOTE
                        || finding.standsOut().get(0).role() == Standout.Role.WHO)) {
            paragraphs.add("Stands out: "
                    + finding.standsOut().stream()
                            .limit(MOST_STANDOUTS)
                            .map(one -> one.name(look.keys()) + " (" + one.describeShares() + ")")
                            .collect(Collectors.joining("; "))
                    + ".");
        }
        FindingMaps.metricOf(finding, index)
                .filter(metric -> metric != shown)
                .ifPresent(metric -> paragraphs.set(
                        0,
                        paragraphs.get(0) + " See the map of " + metric.label().toLowerCase(Locale.ROOT) + "."));
        finding.fixes().stream().findFirst().ifPresent(fix -> paragraphs.add("First fix: " + fix.title() + "."));
        return new Caption(number, finding.title() + " (" + finding.severity().label() + ")", paragraphs);
    }
}
