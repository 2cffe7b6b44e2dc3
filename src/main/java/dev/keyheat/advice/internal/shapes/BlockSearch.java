package dev.keyheat.advice.internal.shapes;

import dev.keyheat.access.Progress;
import dev.keyheat.advice.internal.chance.Chance;
import dev.keyheat.advice.internal.chance.Run;
import dev.keyheat.advice.internal.shapes.Plane.RunningSums;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the rectangles of a plane that have far more than is usual, brightest first. */
final class BlockSearch {
    /** At less than this many times the usual, a cell's colour hardly differs from its neighbours'. */
    static final double LEAST_RATIO = 2.5;

    /** Looking for the brightest first keeps two bright lines from passing as one dim block. */
    private static final double[] RATIOS = {64, 12, 4};

    /** A picture with more is a texture, which the first ones stand for. */
    private static final int MOST_TRIES = 48;

    /** Bands and windows are fitted to each other in turn, which settles within this many rounds. */
    private static final int ROUNDS = 4;

    /** Whole bands by whole windows. Each of the two runs has the rectangle's sums. */
    record Rectangle(Run bands, Run windows) {}

    private final Plane plane;
    private final Progress progress;
    private final List<Block> found = new ArrayList<>();

    private BlockSearch(Plane plane, Progress progress) {
        this.plane = plane;
        this.progress = progress;
    }

    /** Claims the cells of all that it finds. One shape may come in several pieces. */
    static List<Block> in(Plane plane, TableSchema table, Progress progress) {
        BlockSearch search = new BlockSearch(plane, progress);
        int tries = 0;
        for (double ratio : RATIOS) {
            for (Optional<Rectangle> next = search.likeliest(ratio);
                    next.isPresent() && tries++ < MOST_TRIES;
                    next = search.likeliest(ratio)) {
                search.stripes(next.get()).forEach(stripe -> search.take(stripe, table));
            }
        }
        return List.copyOf(search.found);
    }

    /** The likeliest rectangle bridges calm keys between two bright stripes, as long as those outweigh them. */
    private List<Rectangle> stripes(Rectangle whole) {
        int from = whole.windows.from();
        int to = whole.windows.to();
        List<Run> stripes = whole.bands.withoutGaps(
                Plane.byBand(plane.observed, from, to),
                Plane.byBand(plane.expected, from, to),
                plane.dispersion(whole.bands.from(), whole.bands.to()));
        if (stripes.size() == 1) {
            return List.of(whole);
        }
        List<Rectangle> parts = stripes.stream()
                .map(bands -> new Rectangle(bands, windowsOf(bands, Math.max(LEAST_RATIO, bands.ratio()))))
                .filter(part -> isShape(part.windows, plane.dispersion(part.bands.from(), part.bands.to())))
                .toList();
        return parts.isEmpty() ? List.of(whole) : parts;
    }

    private Run windowsOf(Run bands, double ratio) {
        return Run.likeliest(
                Plane.byWindow(plane.observed, bands.from(), bands.to()),
                Plane.byWindow(plane.expected, bands.from(), bands.to()),
                ratio);
    }

    private void take(Rectangle rectangle, TableSchema table) {
        for (Block exact : new Outline(plane, table, plane.dispersion(rectangle.bands.from(), rectangle.bands.to()))
                .of(rectangle)) {
            exact.regions().forEach(plane::claim);
            found.add(exact);
        }
        Grid grid = plane.grid;
        plane.claim(grid.cell(rectangle.bands.from(), rectangle.windows.from())
                .span(grid.cell(rectangle.bands.to() - 1, rectangle.windows.to() - 1)));
    }

    /** Tries runs of 1, 2, 4... bands, each starting halfway along the last. */
    private Optional<Rectangle> likeliest(double ratio) {
        progress.check();
        RunningSums observed = new RunningSums(plane.observed);
        RunningSums expected = new RunningSums(plane.expected);
        Run best = Run.NONE;
        for (int size = 1; size < 2 * plane.bands(); size *= 2) {
            for (int from = 0; from < plane.bands(); from += Math.max(1, size / 2)) {
                int to = Math.min(plane.bands(), from + size);
                Run windows = Run.likeliest(observed.byWindow(from, to), expected.byWindow(from, to), ratio);
                best = windows.support(ratio) > best.support(ratio) && isShape(windows, plane.dispersion(from, to))
                        ? windows
                        : best;
            }
        }
        return best.isEmpty() ? Optional.empty() : fitted(best, ratio);
    }

    private Optional<Rectangle> fitted(Run seed, double seedRatio) {
        Run windows = seed;
        Run bands = Run.NONE;
        for (int round = 0; round < ROUNDS && !windows.isEmpty(); round++) {
            double ratio = round == 0 ? seedRatio : Math.max(LEAST_RATIO, windows.ratio());
            bands = Run.likeliest(
                    Plane.byBand(plane.observed, windows.from(), windows.to()),
                    Plane.byBand(plane.expected, windows.from(), windows.to()),
                    ratio);
            windows = windowsOf(bands, ratio);
        }
        return windows.isEmpty() ? Optional.empty() : Optional.of(new Rectangle(bands, windows));
    }

    private static boolean isShape(Run run, double dispersion) {
        return run.ratio() >= LEAST_RATIO && run.surprise() >= Chance.SURPRISE_OF_A_SHAPE * dispersion;
    }
}
