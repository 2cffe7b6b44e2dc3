package dev.keyheat.advice.internal.fixes;

import dev.keyheat.access.Figures;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.internal.StoreChoice;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.internal.KeyRanges;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a cache in front of the table would have absorbed of some accesses, going by the log's own repeats.
 *
 * @param millis how long it keeps an answer
 * @param ofReads the part of the reads and scans that it answers
 * @param ofAll the same as a part of all those accesses, writes too
 */
public record Cache(long millis, double ofReads, double ofAll) {
    /** A cache keeps only reads from the table, so a rise with more writes than this has another cause. */
    public static final double FEW_WRITES = 0.2;

    private static final long[] LIFETIMES = {1_000, 10_000, 60_000};

    /** Answers should be no staler than it takes to absorb this part of the reads. */
    private static final double ENOUGH = 0.8;

    /** So many keys, and so many of each one's first records, stand for the rest. */
    private static final int MOST_KEYS = 20_000;

    private static final int MOST_RECORDS_A_KEY = 200_000;

    /** What two reads of one key must share for one answer to serve both. */
    private record Request(@Nullable RowKey endKey, long limit, String filter) {
        static final Request ONE_ROW = new Request(null, 0, "");
    }

    /** The cache with the freshest answers that absorbs enough, or else the one that absorbs most. */
    public static Cache of(AccessIndex index, Area area) {
        Cache cache = of(index, area, LIFETIMES[0]);
        for (int next = 1; next < LIFETIMES.length && cache.ofReads < ENOUGH; next++) {
            cache = of(index, area, LIFETIMES[next]);
        }
        return cache;
    }

    /** Whether repeated reads are most of the heat. */
    public boolean absorbsMost() {
        return ofAll > 0.5;
    }

    /** Whether it leaves so few of the reads that they need no other step. */
    public boolean absorbsEnough() {
        return ofReads >= ENOUGH;
    }

    /** The share is the area's part of all the requests while it lasts. */
    public Fix asFix(Evidence evidence, boolean oneRow, double share) {
        return asFix(evidence, oneRow, share, "requests");
    }

    /** The share is the area's part of something else, such as the bytes. */
    public Fix asFix(Evidence evidence, boolean oneRow, double share, String ofWhat) {
        return Candidate.inWords(
                oneRow ? "Cache the row" : "Cache these rows",
                "The same reads come again and again. A cache near the readers that keeps each answer for {} would have"
                        + " absorbed {} of them, which is {} of all the {}. Answers may then be that old.{}",
                evidence.length(millis),
                Figures.percent(ofReads),
                Figures.percent(ofAll * share),
                ofWhat,
                evidence.index().info().storeChoice().basis() == StoreChoice.Basis.WEB_LOG
                        ? " It would absorb less if answers differ by the query string or by the user."
                        : "");
    }

    /** The cache that keeps each answer for so many milliseconds. */
    public static Cache of(AccessIndex index, Area area, long millis) {
        double all = 0;
        double reads = 0;
        double hits = 0;
        for (Area.Strip strip : area.strips()) {
            for (Map.Entry<Integer, Double> drawn : keysOf(index, strip.keys()).entrySet()) {
                double[] own = play(index, strip, drawn.getKey(), millis);
                double keys = drawn.getValue();
                all += keys * own[0];
                reads += keys * own[1];
                hits += keys * own[2];
            }
        }
        return new Cache(millis, hits / Math.max(1, reads), hits / Math.max(1, all));
    }

    /** Some keys, and how many each stands for. They are drawn by their records, so that no busy one is missed. */
    private static Map<Integer, Double> keysOf(AccessIndex index, KeyRange keys) {
        Map<Integer, Double> drawn = new LinkedHashMap<>();
        if (keys.size() <= MOST_KEYS) {
            IntStream.range(keys.from(), keys.to()).forEach(rank -> drawn.put(rank, 1.0));
            return drawn;
        }
        int[] records = KeyRanges.someRecords(index, keys, MOST_KEYS).toArray();
        double each = (double) (index.firstRecord(keys.to()) - index.firstRecord(keys.from())) / records.length;
        IntStream.of(records)
                .map(index::rankAt)
                .forEach(rank ->
                        drawn.merge(rank, each / (index.firstRecord(rank + 1) - index.firstRecord(rank)), Double::sum));
        return drawn;
    }

    /** One key's accesses, reads and hits. */
    private static double[] play(AccessIndex index, Area.Strip strip, int rank, long millis) {
        Map<Request, Long> fetched = new HashMap<>();
        // An answer expires several times within one step of a coarse clock.
        double missesAStep = Math.max(1, (double) index.clockStep() / (double) millis);
        Map<Request, Double> missesLeft = new HashMap<>();
        double[] sums = new double[3];
        int held = 0;
        for (int record = index.firstRecord(rank), end = index.firstRecord(rank + 1); record < end; record++) {
            long time = index.time(record);
            if (strip.holds(time) && held++ < MOST_RECORDS_A_KEY) {
                double count = (double) index.count(record);
                sums[0] += count;
                if (!index.operation(record).mutates()) {
                    Scan scan = index.scan(record);
                    Request request =
                            scan == null ? Request.ONE_ROW : new Request(scan.endKey(), scan.limit(), scan.filter());
                    Long last = fetched.get(request);
                    boolean miss = last == null || time - last >= millis;
                    if (miss) {
                        fetched.put(request, time);
                        missesLeft.put(request, missesAStep);
                    }
                    double misses = Math.min(count, missesLeft.getOrDefault(request, 0.0));
                    missesLeft.merge(request, -misses, Double::sum);
                    sums[1] += count;
                    sums[2] += count - misses;
                }
            }
        }
        double scale = Math.max(1, (double) held / MOST_RECORDS_A_KEY);
        return Arrays.stream(sums).map(sum -> scale * sum).toArray();
    }
}
