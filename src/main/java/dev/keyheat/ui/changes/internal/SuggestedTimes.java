package dev.keyheat.ui.changes.internal;

import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.time.Moment;
import dev.keyheat.contrast.internal.change.Sides;
import dev.keyheat.contrast.internal.change.Stretch;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.ui.state.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Which two stretches of the open log a user most likely wants compared. */
final class SuggestedTimes {
    /** A selection of fewer windows is a click on a shape, and not a stretch of time. */
    private static final int FEWEST_WINDOWS = 3;

    /** What begins this near to either end of the log has no before or no after worth the name. */
    private static final double MARGIN = 0.03;

    private SuggestedTimes() {}

    /**
     * The selected time against what came before it; or else the two sides of a long gap, of the first note, of the start
     * of the worst finding, or of the middle. It reads the workspace at once, and the log only when it is asked.
     */
    static Supplier<Sides.Times> of(Workspace workspace, AccessIndex index) {
        TimeRange all = Stretch.of(index).time();
        long window = workspace
                .map()
                .heatmap()
                .getValue()
                .map(map -> map.grid().windows().length())
                .orElse(1L);
        LongPredicate inside =
                moment -> Math.min(moment - all.start(), all.end() - moment) >= MARGIN * (double) all.length();
        List<TimeRange> found = workspace.advice().get().stream()
                .flatMap(advised -> advised.advice().findings().stream())
                .map(finding -> finding.extent().time())
                .toList();
        Optional<Sides.Times> selected = workspace
                .navigation()
                .selection()
                .getValue()
                .map(place -> place.region().time())
                .filter(time -> time.length() >= FEWEST_WINDOWS * window
                        && (inside.test(time.start()) || inside.test(time.end())))
                .map(time -> fromItsOnset(time, found, FEWEST_WINDOWS * window))
                .map(time -> inside.test(time.start())
                        ? new Sides.Times(new TimeRange(all.start(), time.start()), time)
                        : new Sides.Times(time, new TimeRange(time.end(), all.end())));
        Stream<TimeRange> noted = workspace.notebook().notes().stream()
                .flatMap(note -> Stream.ofNullable(note.extent().time()));
        long moment = Stream.concat(
                        noted.map(TimeRange::start),
                        found.stream()
                                .map(time -> Moment.in(all, index.info().clock(), time.start())
                                        .time()))
                .filter(inside::test)
                .findFirst()
                .orElse(Moment.in(all, index.info().clock(), all.start() + all.length() / 2)
                        .time());
        return () -> selected.or(() -> Sides.Times.acrossGap(index.frame()))
                .or(() -> Sides.Times.around(index, moment))
                .orElseThrow(() -> new KeyheatException(
                        "All of this log's accesses have one time, so it has no before and after."));
    }

    /** A drag seldom starts just where a shape does, and the shape's first moments would spoil the time before. */
    private static TimeRange fromItsOnset(TimeRange selected, List<TimeRange> findings, long reach) {
        return findings.stream()
                .filter(finding -> finding.start() < selected.start() && selected.start() - finding.start() <= reach)
                .findFirst()
                .map(finding -> new TimeRange(finding.start(), selected.end()))
                .orElse(selected);
    }
}
