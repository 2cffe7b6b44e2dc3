package dev.keyheat.export.internal.change;

import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.contrast.internal.change.Change;
import dev.keyheat.contrast.internal.change.Changes;
import dev.keyheat.contrast.internal.change.Stretch;
import dev.keyheat.heatmap.Annotations;
import dev.keyheat.heatmap.Bands;
import dev.keyheat.heatmap.Box;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.GridSpec;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.heatmap.Layout;
import dev.keyheat.heatmap.Legend;
import dev.keyheat.heatmap.Look;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.heatmap.Overlay;
import dev.keyheat.heatmap.Resolution;
import dev.keyheat.heatmap.Surface;
import dev.keyheat.heatmap.Type;
import dev.keyheat.heatmap.internal.colour.Diverging;
import dev.keyheat.heatmap.internal.page.Caption;
import dev.keyheat.heatmap.internal.page.Note;
import dev.keyheat.heatmap.internal.page.Poster;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.index.internal.Extent;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Before and after on the same bands and the same colour scale, and beside them a map of the difference. */
public final class ChangeMaps {
    public static final String TITLE = "What changed";

    /** What the maps can show. */
    public static final List<Metric> METRICS = List.of(
            Metric.OPERATIONS,
            Metric.READS,
            Metric.WRITES,
            Metric.BYTES_READ,
            Metric.BYTES_WRITTEN,
            Metric.MEAN_LATENCY,
            Metric.FAILURES);

    /** Coarser than a single map, so that a cell holds enough accesses to tell a change from chance. */
    private static final int MOST_BANDS = 110;

    private static final int MOST_WINDOWS = 40;

    /** The shorter side gets at least this many windows, unless the longer would then have too many to see. */
    private static final int FEWEST_WINDOWS = 8;

    private static final int MOST_WINDOWS_OF_THE_LONGER = 400;

    /** Rounds of laying out the first map, whose key axis has to be measured before its cells can match the others. */
    private static final int FITTINGS = 2;

    private final Changes changes;
    private final Grid before;
    private final Grid after;
    private final CellChanges factors;
    private final List<Region> regions;

    /** This is slow, and painting is quick. */
    public ChangeMaps(Changes changes, AccessIndex frame, Metric metric, ZoneId zone, Progress progress) {
        this.changes = changes;
        boolean beforeIsLonger =
                changes.before().time().length() > changes.after().time().length();
        Stretch longer = beforeIsLonger ? changes.before() : changes.after();
        Stretch shorter = beforeIsLonger ? changes.after() : changes.before();
        Region view = new Region(frame.whole().keys(), longer.time());
        long window = Resolution.windowChoices(frame, view).stream()
                .filter(length -> longer.time().length() / length <= MOST_WINDOWS_OF_THE_LONGER)
                .filter(length -> longer.time().length() / length > MOST_WINDOWS / 2
                        && shorter.time().length() * MOST_WINDOWS
                                < longer.time().length() * 2 * FEWEST_WINDOWS)
                .reduce((fine, coarse) -> shorter.time().length() / coarse >= FEWEST_WINDOWS ? coarse : fine)
                .orElse((long) GridSpec.AUTOMATIC);
        Grid first = Grid.toDraw(
                frame,
                longer.index(),
                new GridSpec(
                        view, metric, GridSpec.AUTOMATIC, GridSpec.AUTOMATIC, window, zone, MOST_BANDS, MOST_WINDOWS),
                progress);
        Grid second = first.counting(shorter.index(), shorter.time(), progress);
        before = beforeIsLonger ? first : second;
        after = beforeIsLonger ? second : first;
        factors = new CellChanges(changes, before, after);
        regions = changes.list().stream()
                .map(change -> new Extent(change.keys(), changes.after().time()).in(frame))
                .toList();
    }

    public static Metric metricOf(Change.Measure measure) {
        return switch (measure) {
            case RATE -> Metric.OPERATIONS;
            case READS -> Metric.READS;
            case WRITES -> Metric.WRITES;
            case LATENCY -> Metric.MEAN_LATENCY;
            case READ_SIZE -> Metric.BYTES_READ;
            case WRITE_SIZE -> Metric.BYTES_WRITTEN;
            case FAILURES -> Metric.FAILURES;
        };
    }

    /** The metric in which the largest change shows. */
    public static Metric metricOf(Changes changes) {
        return changes.list().isEmpty()
                ? Metric.OPERATIONS
                : metricOf(changes.list().get(0).measure());
    }

    /** What either side lacks for a metric, if anything. */
    public static Optional<String> lackFor(Metric metric, Changes changes) {
        Optional<String> before = metric.lackIn(changes.before().index());
        Optional<String> after = metric.lackIn(changes.after().index());
        // That one side has no reads or no writes is itself the change.
        return metric == Metric.READS || metric == Metric.WRITES
                ? before.flatMap(lack -> after)
                : before.or(() -> after);
    }

    public Metric metric() {
        return after.metric();
    }

    /** The maps with their headings, a caption for each change, and the notes that lie on them. */
    public Poster poster(Look look, List<Note> notes) {
        ChangeWords words = new ChangeWords(changes, look.keys(), look.zone());
        String later = changes.after().index().info().name();
        String source =
                (words.isOneLog() ? later : changes.before().index().info().name() + " against " + later) + "  ·  "
                        + look.times(after).basis();
        Stream<Caption> ofNotes = notes.stream()
                .filter(note -> Stream.of(before, after)
                        .anyMatch(grid -> note.extent().in(grid.index()).overlaps(grid.region())))
                .map(note -> Caption.of(note, look.keys(), look.times(after)));
        List<Caption> captions = Stream.concat(
                        IntStream.rangeClosed(1, changes.list().size()).mapToObj(words::caption), ofNotes)
                .toList();
        return new Poster(
                TITLE,
                source,
                words.filters(),
                words.headline(),
                captions,
                look,
                (surface, box) -> paint(surface, box, look, notes, Optional.empty()));
    }

    /**
     * Returns the three maps as they were laid out.
     *
     * @param chosen the place among the changes of one whose keys are framed
     */
    public List<Layout> paint(Surface surface, Box box, Look look, List<Note> notes, Optional<Integer> chosen) {
        ChangeWords words = new ChangeWords(changes, look.keys(), look.zone());
        List<Heatmap> maps = Heatmap.onOneScale(List.of(before, after), 0, look);
        String what = metric() == Metric.MEAN_LATENCY
                ? metric().label()
                : "Rate of " + metric().label().toLowerCase(Locale.ROOT);
        Heatmap difference = maps.get(1).coloured(new Diverging(factors, what));
        double top = box.y() + look.em(4.4);
        double legendTop = box.bottom() - Legend.height(look);
        List<Layout> layouts = layOut(
                List.of(maps.get(0), maps.get(1), difference),
                Box.between(box.x(), top, box.right(), legendTop - look.em(0.3)),
                look);
        heading(surface, layouts.get(0), "Before", List.of(words.time(changes.before()), words.size(changes.before())));
        heading(surface, layouts.get(1), "After", List.of(words.time(changes.after()), words.size(changes.after())));
        heading(
                surface,
                layouts.get(2),
                "Difference",
                List.of(what + ", after against before", "Grey where chance explains it"));
        for (int at = 0; at < layouts.size(); at++) {
            Layout layout = layouts.get(at);
            TimeRange time = layout.map().grid().windows().time();
            boolean isDifference = at == layouts.size() - 1;
            layout.paint(surface);
            new Overlay(
                            layout,
                            Annotations.NONE
                                    .withMarks(isDifference ? marks() : List.of())
                                    .withNotes(isDifference ? List.of() : notes)
                                    .withSelection(chosen.map(place -> new Region(
                                            wholeBands(regions.get(place).keys()), time))))
                    .paint(surface);
        }
        Legend.paint(
                surface, Box.between(box.x(), legendTop, layouts.get(1).cells().right(), box.bottom()), maps.get(1));
        Box last = layouts.get(2).cells();
        Legend.paintBar(surface, Box.between(last.x(), legendTop, last.right(), box.bottom()), difference);
        return layouts;
    }

    /** How many times its earlier figure a cell of the difference has; 1 where nothing changed. */
    public double factorAt(Region cell) {
        return factors.at(
                after.bands().bandOf(cell.keys().from()),
                after.windows().windowOf(cell.time().start()));
    }

    /** A frame around fewer keys would hide the band that shows their change. */
    private KeyRange wholeBands(KeyRange keys) {
        Bands bands = after.bands();
        return bands.get(bands.bandOf(keys.from())).span(bands.get(bands.bandOf(keys.to() - 1)));
    }

    /** A change holds for all the time in which its keys differ, so the numbers stand in their order along that. */
    private List<Annotations.Mark> marks() {
        return IntStream.range(0, regions.size())
                .mapToObj(at -> {
                    KeyRange keys = regions.get(at).keys();
                    TimeRange time = whenChanged(keys);
                    IntToLongFunction edge = place -> time.start() + time.length() * place / regions.size();
                    return new Annotations.Mark(
                            at + 1,
                            new Region(keys, new TimeRange(edge.applyAsLong(at), edge.applyAsLong(at + 1) + 1)));
                })
                .toList();
    }

    /** From the first window in which the middle of some keys differs to the last; or else the whole time. */
    private TimeRange whenChanged(KeyRange keys) {
        int band = after.bands().bandOf(keys.from() + keys.size() / 2);
        TimeRange whole = changes.after().time();
        return IntStream.range(0, after.windows().count())
                .filter(window -> factors.at(band, window) != 1)
                .mapToObj(after.windows()::get)
                .reduce(TimeRange::span)
                .flatMap(time -> TimeRanges.shared(time, whole))
                .orElse(whole);
    }

    /** The first has the key axis for all, and their cells are equally wide. */
    private static List<Layout> layOut(List<Heatmap> maps, Box room, Look look) {
        double gap = look.em(1.6);
        double axis = 0.2 * room.width();
        Layout first = new Layout(maps.get(0), room, Layout.Trim.KEYS_AND_TIME);
        for (int fitting = 0; fitting < FITTINGS; fitting++) {
            double each = (room.width() - axis - 2 * gap) / maps.size();
            first = new Layout(
                    maps.get(0), new Box(room.x(), room.y(), axis + each, room.height()), Layout.Trim.KEYS_AND_TIME);
            axis = first.cells().x() - room.x();
        }
        List<Box> others = Box.between(first.cells().right() + gap, room.y(), room.right(), room.bottom())
                .columns(2, gap);
        return List.of(
                first,
                new Layout(maps.get(1), others.get(0), Layout.Trim.TIME),
                new Layout(maps.get(2), others.get(1), Layout.Trim.TIME));
    }

    private static void heading(Surface surface, Layout layout, String title, List<String> lines) {
        Look look = layout.map().look();
        Box cells = layout.cells();
        Poster.line(
                surface,
                title,
                cells,
                cells.y() - look.em(3.7),
                new Type(Type.Face.BOLD, 1.2 * look.textSize()),
                look.palette().text());
        for (int at = 0; at < lines.size(); at++) {
            Poster.line(
                    surface,
                    lines.get(at),
                    cells,
                    cells.y() - look.em(2.2 - 1.3 * at),
                    look.regular(),
                    look.palette().muted());
        }
    }
}
