package dev.keyheat.heatmap;

import dev.keyheat.access.Clock;
import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.TimeText;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import java.util.List;
import java.util.stream.IntStream;

/** Chooses how fine a grid is, so that a small log shows its shape and not its noise, and no rhythm makes stripes. */
public final class Resolution {
    private static final int ACCESSES_A_CELL = 4;
    private static final int FEWEST_BANDS = 32;
    private static final int FEWEST_WINDOWS = 20;
    /** Over fewer beats than this, each is worth seeing. */
    private static final int FEWEST_BEATS = 5;

    /** Moments at random are a quarter of a beat apart, by median. */
    private static final double OUT_OF_STEP = 0.2;

    private static final int WINDOW_LIMIT = 20_000;
    private static final int MOST_WINDOWS_OFFERED = 4_000;
    private static final int PROBES = 2_048;

    /** With fewer windows than this, bands are held to twice as many, or a diagonal would never reach yellow. */
    private static final int WINDOWS_FOR_FULL_COLOUR = 64;

    private final AccessIndex index;
    private final GridSpec spec;
    private final Clock clock;
    private final int firstRecord;
    private final int records;
    private final double cells;

    Resolution(AccessIndex index, GridSpec spec) {
        this.index = index;
        this.spec = spec;
        clock = index.info().clock();
        firstRecord = index.firstRecord(spec.viewport().keys().from());
        records = index.firstRecord(spec.viewport().keys().to()) - firstRecord;
        double inView = probes().map(record -> spec.viewport().time().contains(index.time(record)) ? 1 : 0)
                .average()
                .orElse(0);
        cells = inView * records / ACCESSES_A_CELL;
    }

    /** The window lengths worth offering for a viewport, shortest first. */
    public static List<Long> windowChoices(AccessIndex index, Region viewport) {
        long span = viewport.time().length();
        return RoundLengths.on(index.info().clock()).stream()
                .filter(length -> length >= index.clockStep() && span / length <= MOST_WINDOWS_OFFERED)
                .takeWhile(length -> length <= span)
                .toList();
    }

    Windows windows() {
        TimeRange time = spec.viewport().time();
        TimeText times = new TimeText(clock, spec.zone());
        long length =
                spec.window() == GridSpec.AUTOMATIC ? automaticLength() : Math.max(spec.window(), index.clockStep());
        if (time.length() / length > WINDOW_LIMIT) {
            throw new KeyheatException(
                    "Windows of " + times.length(length) + " would cut " + times.length(time.length())
                            + " into more than " + Figures.whole(WINDOW_LIMIT)
                            + ". Choose a longer window, or a shorter time with --from and --to.");
        }
        return Windows.covering(time, length, RoundLengths.origin(times, time.start()));
    }

    /** How many bands suit those windows. */
    int bands(Windows windows) {
        double wanted = cells / windows.count();
        if (windows.count() < WINDOWS_FOR_FULL_COLOUR) {
            wanted = Math.min(wanted, 2.0 * windows.count());
        }
        int bands = (int) Math.min(spec.mostBands(), Math.max(FEWEST_BANDS, wanted));
        // With a whole number of bands for each window, a steady diagonal keeps one colour.
        int aligned = bands / windows.count() * windows.count();
        return aligned >= 0.75 * bands && aligned >= FEWEST_BANDS ? aligned : bands;
    }

    private long automaticLength() {
        long span = spec.viewport().time().length();
        int rows = spec.bands() == GridSpec.AUTOMATIC ? spec.viewport().keys().size() : spec.bands();
        double wanted = Math.max(FEWEST_WINDOWS, Math.max(Math.sqrt(cells), cells / rows));
        double shortest = span / Math.min(spec.mostWindows(), wanted);
        if (clock.hasRates() && span >= FEWEST_WINDOWS * RoundLengths.SECOND) {
            // Much traffic is driven by timers that fire on the second.
            shortest = Math.max(shortest, RoundLengths.SECOND);
        }
        long beat = beat();
        boolean followsBeat = beat > 0
                && beat % index.clockStep() == 0
                && span / beat >= FEWEST_BEATS
                && (span / beat >= WINDOWS_FOR_FULL_COLOUR || !reportAtTheirOwnMoments(beat));
        return RoundLengths.multipleOf(followsBeat ? beat : index.clockStep(), shortest, clock);
    }

    /**
     * The steady gap at which entities report, or 0 if there is none. An entity's records are neighbours in the index.
     * Windows that are no multiple of the gap would hold a report more or less by turns.
     */
    private long beat() {
        long[] gaps = probes().filter(record -> record > firstRecord)
                .mapToLong(record -> index.time(record) - index.time(record - 1))
                .filter(gap -> gap != 0)
                .sorted()
                .toArray();
        if (gaps.length < FEWEST_WINDOWS || !clock.hasRates()) {
            return 0;
        }
        // Gaps keep their sign, since rows that are each visited once more after a fixed delay go back and forth.
        long median = Math.abs(gaps[gaps.length / 2]);
        if (median < RoundLengths.SECOND / 2 || gaps[gaps.length * 3 / 4] - gaps[gaps.length / 4] > median / 4) {
            return 0;
        }
        long round = RoundLengths.atLeast(0.97 * median, clock);
        return round <= 1.03 * median ? round : Math.round(median / 1_000.0) * RoundLengths.SECOND;
    }

    /** Whether a band holds many entities that are out of step, so that windows shorter than their beat make no stripes. */
    private boolean reportAtTheirOwnMoments(long beat) {
        long[] times = probes().sorted().mapToLong(index::time).toArray();
        return Sampling.median(IntStream.range(1, times.length)
                        .mapToLong(at -> Math.floorMod(times[at] - times[at - 1], beat))
                        .mapToDouble(apart -> (double) Math.min(apart, beat - apart)))
                >= OUT_OF_STEP * (double) beat;
    }

    /** Records spread over the viewport's keys by the golden ratio, which falls in step with no regular layout. */
    private IntStream probes() {
        return records <= PROBES
                ? IntStream.range(firstRecord, firstRecord + records)
                : IntStream.range(0, PROBES).map(i -> firstRecord + (int) (i * 0.6180339887498949 % 1 * records));
    }
}
