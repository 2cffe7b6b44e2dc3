package dev.keyheat.advice.internal.ranges;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import dev.keyheat.index.internal.KeyRanges;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A rush on some keys that begins just as an outage on them ends: their clients are back, and all at once.
 *
 * @param failing whether requests came during the outage, and failed
 * @param madeUp the accesses that the rush adds, as a part of those that were not served in the outage
 */
record Backlog(TimeRange outage, boolean failing, double madeUp) {
    private static final int RECORDS_LOOKED_AT = 20_000;

    /** The usual rate is the median of so many equal parts of the time before the rush. */
    private static final int PARTS = 30;

    /** In an outage, under this part of the usual requests are served. */
    private static final double SERVED = 0.4;

    /** Fewer records than this can be missing by chance. */
    private static final int LEAST_MISSED = 25;

    /** The rates on either side of a moment are taken over the time in which so many records usually come. */
    private static final int RECORDS_BESIDE_AN_EDGE = 100;

    /** A rush is what was held back if it brings between this part of what was missed and the inverse. */
    private static final double AS_MUCH = 0.5;

    /** None for a rush that comes back or moves, as a nightly job does. */
    static Optional<Backlog> behind(Evidence evidence, List<Block> blocks) {
        List<Region> rushes = RangeWords.regions(blocks);
        return Area.of(rushes).times().size() == 1 ? behind(evidence.index(), rushes.get(0)) : Optional.empty();
    }

    /** A sentence, with a space before it. */
    Prose describe(Evidence evidence) {
        return Prose.of(
                " It follows about {} in which {}, {}.",
                evidence.length(outage.length()),
                failing ? "requests for these rows fail" : "these rows are quiet",
                isHeldBack()
                        ? "and makes up for what was missed then, as a backlog would"
                        : "so their clients may all be coming back at once");
    }

    Fix fix() {
        return isHeldBack()
                ? Candidate.inWords(
                        "Send the backlog more slowly",
                        "The key is not at fault. Have each client wait a random time when it is back, and limit the rate at which it sends what it held, so that the splits keep up and live traffic gets through.")
                : Candidate.inWords(
                        "Spread out the clients' return",
                        "The key is not at fault. Have each client wait a random time before it reconnects, retries or refills its cache, so that the load comes back by degrees.");
    }

    private boolean isHeldBack() {
        return madeUp >= AS_MUCH && madeUp <= 1 / AS_MUCH;
    }

    private static Optional<Backlog> behind(AccessIndex index, Region rush) {
        TimeRange log = index.bulk().time();
        if (rush.time().start() - log.start() < PARTS) {
            return Optional.empty();
        }
        TimeRange before = new TimeRange(log.start(), rush.time().start());
        int[] records =
                KeyRanges.someRecords(index, rush.keys(), RECORDS_LOOKED_AT).toArray();
        long[] served = IntStream.of(records)
                .filter(record -> !index.failed(record))
                .mapToLong(index::time)
                .filter(before::contains)
                .sorted()
                .toArray();
        double rate = usualRate(served, before);
        TimeRange outage = new TimeRange(startOfOutage(served, before.end(), rate), before.end());
        double usual = rate * (double) outage.length();
        double missed = usual - count(served, outage);
        if (missed < LEAST_MISSED || !isSudden(served, outage, rate)) {
            return Optional.empty();
        }
        long[] all = IntStream.of(records).mapToLong(index::time).toArray();
        return Optional.of(new Backlog(
                outage,
                count(all, outage) > SERVED * usual,
                (count(all, rush.time()) - rate * (double) rush.time().length()) / missed));
    }

    /** A load that fades by degrees, as it does each evening, has no outage. */
    private static boolean isSudden(long[] times, TimeRange outage, double rate) {
        long span = Math.min(outage.length(), (long) (RECORDS_BESIDE_AN_EDGE / rate));
        return count(times, new TimeRange(outage.start(), outage.start() + span))
                < SERVED * count(times, new TimeRange(outage.start() - span, outage.start()));
    }

    private static double count(long[] times, TimeRange span) {
        return (double) LongStream.of(times).filter(span::contains).count();
    }

    /** In records a millisecond. */
    private static double usualRate(long[] times, TimeRange span) {
        double part = (double) span.length() / PARTS;
        double[] counts = new double[PARTS];
        for (long time : times) {
            counts[Math.min(PARTS - 1, (int) ((double) (time - span.start()) / part))]++;
        }
        return Sampling.median(DoubleStream.of(counts)) / part;
    }

    /** The moment from which the times fall furthest short of what is served outside an outage; the end if they never do. */
    private static long startOfOutage(long[] times, long end, double rate) {
        long start = end;
        double worst = 0;
        for (int at = times.length - 1; at >= 0; at--) {
            double shortfall = SERVED * rate * (double) (end - times[at]) - (times.length - 1 - at);
            if (shortfall > worst) {
                worst = shortfall;
                start = times[at];
            }
        }
        return start;
    }
}
