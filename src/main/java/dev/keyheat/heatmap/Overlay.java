package dev.keyheat.heatmap;

import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeRange;
import dev.keyheat.heatmap.Annotations.Mark;
import dev.keyheat.heatmap.Surface.Anchor;
import dev.keyheat.heatmap.internal.page.NoteMarks;
import dev.keyheat.heatmap.internal.tablets.HotTabletMarks;
import dev.keyheat.index.Region;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@link Annotations} placed on a laid-out heatmap, along with name tags for its hottest single keys. */
public final class Overlay {
    private record Badge(Mark mark, Box box, Box cell) {}

    private static final int WHITE = 0xFFFFFFFF;
    private static final int INK = 0xFF140829;
    private static final int SHADE = 0xB80B0418;
    private static final int BOUNDARY = 0x66FFFFFF;
    /** With less room than this, in multiples of the text size, a tag would hide the map. */
    private static final double LEAST_HEIGHT_FOR_TAGS = 3.5;

    /** A line has faded out where it is this many times under its peak. */
    private static final long FADED = 8;

    /** A tag that covers more of a line's length than this hides when it was hot. */
    private static final double MOST_OF_A_LINE = 0.35;

    /** A tag is no higher than so many of the thinnest bands. */
    private static final int BANDS_UNDER_A_TAG = 20;

    private final Layout layout;
    private final Annotations annotations;
    private final Grid grid;
    private final Look look;
    private final List<Badge> badges = new ArrayList<>();

    public Overlay(Layout layout, Annotations annotations) {
        this.layout = layout;
        this.annotations = annotations;
        grid = layout.map().grid();
        look = layout.map().look();
        annotations.marks().stream().filter(mark -> isShown(mark.region())).forEach(this::place);
    }

    public Optional<Mark> markAt(double x, double y) {
        return badges.stream()
                .filter(badge -> badge.box().contains(x, y))
                .map(Badge::mark)
                .findFirst();
    }

    public void paint(Surface surface) {
        if (!annotations.lit().isEmpty()) {
            dimUnlit(surface);
        }
        for (Region region : annotations.boundaries()) {
            if (isShown(region) && region.keys().from() > grid.bands().keys().from()) {
                Box box = layout.boxOf(region);
                surface.fill(new Box(box.x(), box.y(), box.width(), 0), BOUNDARY);
            }
        }
        HotTabletMarks tablets = new HotTabletMarks(layout);
        tablets.paintFrames(surface);
        annotations.selection().ifPresent(region -> frame(surface, layout, region, 2));
        NoteMarks notes = new NoteMarks(annotations.notes(), layout, surface, this::isTaken);
        notes.paint(surface);
        tablets.paintLabels(surface, box -> isTaken(box) || notes.covers(box));
        if (annotations.until() < grid.windows().time().end()) {
            hideFuture(surface);
        } else if (layout.cells().height() >= look.em(LEAST_HEIGHT_FOR_TAGS)) {
            tagHotKeys(surface, box -> notes.covers(box) || tablets.covers(box));
        }

        badges.forEach(badge -> pin(surface, badge));
        for (Badge badge : badges) {
            Box box = badge.box();
            surface.fillRounded(box.inset(-look.hairline()), box.width(), INK);
            surface.fillRounded(box, box.width(), WHITE);
            surface.text(
                    Integer.toString(badge.mark().number()),
                    box.centreX(),
                    box.centreY(),
                    Anchor.MIDDLE,
                    look.bold(),
                    INK);
        }
    }

    /** Frames a region from outside, in white on dark, so that the frame shows on any colour and hides no cell of it. */
    public static void frame(Surface surface, Layout layout, Region region, int weight) {
        if (region.overlaps(layout.map().grid().region())) {
            double thickness = weight * layout.map().look().hairline();
            Box box = layout.boxOf(region).inset(-thickness);
            surface.frame(box.inset(-1), 1, INK);
            surface.frame(box, thickness, WHITE);
        }
    }

    private boolean isShown(Region region) {
        return region.overlaps(grid.region());
    }

    /** Puts a mark just above its hottest cell, where it covers neither that cell nor another mark. */
    private void place(Mark mark) {
        // A bright line that crosses a wider shape has a number of its own.
        List<Region> narrower = annotations.marks().stream()
                .map(Mark::region)
                .filter(other -> other.keys().size() < mark.region().keys().size())
                .map(other -> new Region(other.keys(), grid.windows().time()))
                .toList();
        Box cell = layout.boxOf(grid.hottestCell(mark.region(), narrower));
        double size = look.em(1.7);
        double y = cell.y() - size - look.em(0.5);
        Box box = new Box(
                        cell.centreX() - size / 2,
                        y < layout.cells().y() ? cell.bottom() + look.em(0.5) : y,
                        size,
                        size)
                .keptIn(layout.cells().inset(2));
        double step = (box.centreX() > layout.cells().centreX() ? -1.2 : 1.2) * size;
        while (isTaken(box)) {
            box = new Box(box.x() + step, box.y(), size, size);
        }
        badges.add(new Badge(mark, box, cell));
    }

    /** Ties a mark to its cell, since it may lie on a neighbouring shape. */
    private void pin(Surface surface, Badge badge) {
        double half = look.hairline();
        double x = badge.cell().centreX();
        double from = badge.box().centreY();
        double to =
                from < badge.cell().centreY() ? badge.cell().y() : badge.cell().bottom();
        surface.fill(Box.between(x - half, Math.min(from, to), x + half, Math.max(from, to)), WHITE);
        surface.fill(
                Box.between(
                        Math.min(x, badge.box().centreX()),
                        from - half,
                        Math.max(x, badge.box().centreX()),
                        from + half),
                WHITE);
    }

    private boolean isTaken(Box box) {
        return badges.stream().anyMatch(badge -> badge.box().overlaps(box));
    }

    /** Shades, in each stretch of time between two edges of lit regions, the keys that no lit region covers. */
    private void dimUnlit(Surface surface) {
        Box cells = layout.cells();
        List<Box> lit = annotations.lit().stream()
                .filter(this::isShown)
                .map(layout::boxOf)
                .sorted(Comparator.comparingDouble(Box::y))
                .toList();
        int[] edges = IntStream.concat(
                        IntStream.of((int) cells.x(), (int) cells.right()),
                        lit.stream().flatMapToInt(box -> IntStream.of((int) box.x(), (int) Math.ceil(box.right()))))
                .sorted()
                .distinct()
                .toArray();
        for (int i = 0; i + 1 < edges.length; i++) {
            double top = cells.y();
            for (Box box : lit) {
                if (box.x() < edges[i + 1] && box.right() > edges[i]) {
                    shade(surface, Box.between(edges[i], top, edges[i + 1], Math.floor(box.y())));
                    top = Math.max(top, Math.ceil(box.bottom()));
                }
            }
            shade(surface, Box.between(edges[i], top, edges[i + 1], cells.bottom()));
        }
    }

    private static void shade(Surface surface, Box box) {
        if (box.height() > 0) {
            surface.fill(box, SHADE);
        }
    }

    private void hideFuture(Surface surface) {
        Box plot = layout.plot();
        double now = layout.x(annotations.until());
        surface.fill(
                Box.between(now, plot.y(), plot.right(), plot.bottom()),
                look.palette().panel());
        surface.fill(
                new Box(now, plot.y(), 2 * look.hairline(), plot.height()).keptIn(plot),
                look.palette().text());
    }

    /** A hot key's band is far too thin for the prefix tree to name, so it is named on the map. */
    private void tagHotKeys(Surface surface, Predicate<Box> isLabelled) {
        Box cells = layout.cells();
        double room = Math.max(0.4 * cells.width(), Math.min(cells.width() - look.em(6), look.em(14)));
        // A small map has room to name only the hottest.
        int most = (int) Math.max(1, cells.height() / look.em(6));
        List<Box> taken = new ArrayList<>();
        for (HotRows.Row hot : grid.hotRows().stream().limit(most).toList()) {
            String key = surface.shortened(look.words(grid).name(hot.rank()), room, look.mono());
            String text =
                    key + "  " + Figures.percent(hot.share()) + (grid.loadMetric() == grid.metric() ? "" : " of ops");
            String shown = surface.width(text, look.mono()) + look.em(1) <= cells.width() ? text : key;
            double width = surface.width(shown, look.mono()) + look.em(1);
            int band = grid.bands().bandOf(hot.rank());
            List<Box> rivals = linesBeside(band);
            Optional<Box> free = placesFor(layout.boxOf(lineOf(band)), width)
                    .sorted(Comparator.comparingLong(
                            tag -> rivals.stream().filter(tag::overlaps).count()))
                    .filter(tag -> taken.stream().noneMatch(tag::overlaps) && !isTaken(tag) && !isLabelled.test(tag))
                    .findFirst();
            free.ifPresent(tag -> {
                taken.add(tag);
                surface.fillRounded(tag, look.em(0.35), INK);
                surface.text(shown, tag.centreX(), tag.centreY(), Anchor.MIDDLE, look.mono(), WHITE);
            });
        }
    }

    /** The lines of other rows near a band that are about as bright, such as its shards. A tag should not hide those. */
    private List<Box> linesBeside(int band) {
        return IntStream.range(
                        Math.max(0, band - BANDS_UNDER_A_TAG),
                        Math.min(grid.bands().count(), band + BANDS_UNDER_A_TAG))
                .filter(other -> other != band
                        && grid.bands().get(other).size() == 1
                        && 2 * grid.bandLoad(other) >= grid.bandLoad(band))
                .mapToObj(other -> layout.boxOf(lineOf(other)))
                .toList();
    }

    /** A band, from the first window in which it is lit to the last. */
    private Region lineOf(int band) {
        int windows = grid.windows().count();
        long most = IntStream.range(0, windows)
                .mapToLong(window -> grid.accesses(band, window))
                .max()
                .orElse(0);
        TimeRange lit = IntStream.range(0, windows)
                .filter(window -> FADED * grid.accesses(band, window) >= most)
                .mapToObj(grid.windows()::get)
                .reduce(TimeRange::span)
                .orElse(grid.windows().time());
        return new Region(grid.bands().get(band), lit);
    }

    /** Where a tag may lie, best first. It hides little of the line that it names. */
    private Stream<Box> placesFor(Box row, double width) {
        Box cells = layout.cells();
        double height = look.em(1.5);
        double level = row.centreY() - height / 2;
        boolean holdsIt = row.height() >= look.em(0.5) && width < MOST_OF_A_LINE * row.width();
        Stream<Double> tops = holdsIt
                ? Stream.of(level)
                : Stream.of(row.bottom() + 1, row.y() - height - 1)
                        .filter(top -> top >= cells.y() && top + height <= cells.bottom());
        Stream<Box> atItsEnds = Stream.of(row.right() + look.em(0.4), row.x() - width - look.em(0.4))
                .map(left -> new Box(left, level, width, height).keptIn(cells))
                .filter(tag ->
                        Math.min(tag.right(), row.right()) - Math.max(tag.x(), row.x()) < MOST_OF_A_LINE * row.width());
        // At the right end if that is free, and otherwise further left. One that is wider than its line is centred on
        // it.
        List<Double> heights = tops.toList();
        double right = row.right() - width - look.em(0.4);
        double middle = row.centreX() - width / 2;
        Stream<Box> alongIt = (right < row.x() ? Stream.of(middle) : Stream.of(right, middle, row.x() + look.em(0.4)))
                .flatMap(left -> heights.stream().map(top -> new Box(left, top, width, height).keptIn(cells)));
        // A band that fills the map leaves no other place.
        Stream<Box> onIt = Stream.of(new Box(Math.max(right, row.x()), level, width, height).keptIn(cells))
                .filter(tag -> row.height() >= height);
        return Stream.of(alongIt, atItsEnds, onIt).flatMap(places -> places);
    }
}
