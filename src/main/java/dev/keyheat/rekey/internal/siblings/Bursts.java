package dev.keyheat.rekey.internal.siblings;

import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.Bisection;
import dev.keyheat.index.AccessIndex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Picks out the requests that belong together as queries. Those that ask for the same, apart from one field, are cut into
 * bursts at ever shorter pauses, until a burst looks like one or more queries.
 */
final class Bursts {
    /** Fewer requests than these come together by chance: the buckets of a salt, and the values of any other field. */
    static final int FEWEST_BUCKETS = 4;

    private static final int FEWEST_ENTITIES = 16;

    /** A query that asks for only some of the values has less to show that it is one, so it must be larger. */
    private static final int FEWEST_OF_SOME = 100;

    /** No client pauses so long within a query. */
    private static final long LONGEST_PAUSE = 1_000;

    /** Each pause that is tried is this many times shorter than the last. */
    private static final int PAUSE_STEP = 4;

    /** A query is over within this, unless it is a loop that stands out from the time around it. */
    private static final long LONGEST_QUERY = 2_000;

    /** Devices that each poll their own rows once a second also ask for every entity, but take the whole second over it. */
    private static final long LONGEST_UNLIKE_POLLING = 800;

    /**
     * The variance of the requests for each value, over their mean. It is 0 where queries ask for every value, and 1 or
     * more where requests come independently.
     */
    private static final double MOST_DISPERSION = 0.25;

    /** How many times the rate around it a burst must have: one that asks for every value, and one that asks for some. */
    private static final int RATE_OF_ALL = 4;

    private static final int RATE_OF_SOME = 10;

    /** A query asks for no value twice, but other clients' requests may fall among its own. */
    private static final double LEAST_DISTINCT_SHARE = 0.8;

    private final AccessIndex index;
    private final Requests requests;
    private final boolean salt;
    private final int fewest;
    private final long step;
    private final Progress progress;

    /** The requests' times, earliest first, and the request at each of those places. */
    private final long[] times;

    private final int[] byTime;
    private final BitSet taken = new BitSet();
    private final int[] counts;
    private final List<int[]> queries = new ArrayList<>();

    /** Places in time order, sorted by the hash in their upper halves. */
    private long[] grouped = new long[0];

    private Bursts(AccessIndex index, Requests requests, boolean salt, int fewest, Progress progress) {
        this.index = index;
        this.requests = requests;
        this.salt = salt;
        this.progress = progress;
        this.fewest = fewest;
        step = index.clockStep();
        counts = new int[requests.valueCount()];
        // One sort of numbers orders both: each is a time above a request. Only a wild time is too far off to fit.
        int requestBits = Integer.SIZE - Integer.numberOfLeadingZeros(requests.size());
        long reach = Long.MAX_VALUE >> requestBits;
        long origin = index.bulk().time().start();
        times = new long[requests.size()];
        Arrays.setAll(
                times,
                request ->
                        Math.max(-reach, Math.min(reach, index.time(requests.record(request)) - origin)) << requestBits
                                | request);
        Arrays.parallelSort(times);
        byTime = new int[times.length];
        for (int place = 0; place < times.length; place++) {
            byTime[place] = (int) (times[place] & ((1L << requestBits) - 1));
            times[place] = origin + (times[place] >> requestBits);
        }
    }

    /** Each query's records, earliest first. */
    static List<int[]> queries(AccessIndex index, Requests requests, boolean salt, Progress progress) {
        int usual = salt ? FEWEST_BUCKETS : FEWEST_ENTITIES;
        // A narrow salt has fewer buckets. Requests for them all with the very same times in their bounds are no
        // chance.
        boolean narrow = requests.areOfASalt() && requests.valueCount() > 1 && requests.loosely() != null;
        int fewest = narrow ? Math.min(usual, requests.valueCount()) : usual;
        if (requests.valueCount() < fewest) {
            return List.of();
        }
        Bursts bursts = new Bursts(index, requests, salt, fewest, progress);
        bursts.search(requests.exactly());
        Optional.ofNullable(requests.loosely())
                .filter(hashes -> fewest == usual)
                .ifPresent(bursts::search);
        return bursts.queries;
    }

    private void search(int[] hashes) {
        grouped = IntStream.range(0, times.length)
                .filter(place -> !taken.get(place))
                .mapToLong(place -> (long) hashes[byTime[place]] << Integer.SIZE | place)
                .toArray();
        Arrays.parallelSort(grouped);
        for (int from = 0, to = 1; to <= grouped.length; to++) {
            if (to == grouped.length || grouped[to] >> Integer.SIZE != grouped[from] >> Integer.SIZE) {
                cut(from, to, Math.max(step, LONGEST_PAUSE));
                from = to;
            }
        }
    }

    /** Tries each stretch that has no longer pause than the given one. */
    private void cut(int start, int end, long pause) {
        for (int from = start, to = start + 1; to <= end; to++) {
            if (to == end || time(to) - time(to - 1) > pause) {
                if (to - from >= fewest && !take(from, to) && pause > 0) {
                    cut(from, to, pause > step ? Math.max(step, pause / PAUSE_STEP) : 0);
                }
                from = to;
            }
        }
    }

    /** Takes a burst's queries, if that is what it is made of. */
    private boolean take(int from, int to) {
        progress.check();
        int distinct = 0;
        double squares = 0;
        for (int at = from; at < to; at++) {
            int before = counts[value(at)]++;
            distinct += before == 0 ? 1 : 0;
            squares += 2.0 * before + 1;
        }
        clearCounts(from, to);
        int size = to - from;
        double dispersion = squares / size - (double) size / requests.valuesBeside(request(from));
        boolean all = distinct >= fewest && dispersion <= MOST_DISPERSION;
        boolean some = distinct >= Math.max(FEWEST_OF_SOME, LEAST_DISTINCT_SHARE * size) && isOneRush(from, to);
        if (!all && !some) {
            return false;
        }
        List<int[]> rounds = rounds(from, to, distinct);
        if (!some && !areQueries(rounds, from, to)) {
            return false;
        }
        for (int[] round : rounds) {
            Arrays.stream(round).forEach(taken::set);
            queries.add(Arrays.stream(round)
                    .map(place -> requests.record(byTime[place]))
                    .toArray());
        }
        return true;
    }

    /** The first request for each value, then the second, and so on. Strays leave small rounds, which are left out. */
    private List<int[]> rounds(int from, int to, int distinct) {
        List<IntStream.Builder> rounds = new ArrayList<>();
        for (int at = from; at < to; at++) {
            int round = counts[value(at)]++;
            if (round == rounds.size()) {
                rounds.add(IntStream.builder());
            }
            rounds.get(round).add((int) grouped[at]);
        }
        clearCounts(from, to);
        return rounds.stream()
                .map(round -> round.build().toArray())
                .filter(round -> 2 * round.length > distinct)
                .toList();
    }

    private boolean areQueries(List<int[]> rounds, int from, int to) {
        long longest = rounds.stream()
                .mapToLong(round -> times[round[round.length - 1]] - times[round[0]])
                .max()
                .orElse(0);
        boolean quick = salt ? longest <= LONGEST_QUERY : longest + step <= LONGEST_UNLIKE_POLLING;
        return quick || (2 * longest >= time(to - 1) - time(from) && standsOut(from, to, RATE_OF_ALL));
    }

    /** Short, with no pause that could part two queries, and far above the usual rate. */
    private boolean isOneRush(int from, int to) {
        long length = time(to - 1) - time(from);
        return length < LONGEST_QUERY
                && IntStream.range(from + 1, to)
                        .allMatch(at -> time(at) - time(at - 1) <= Math.max(step, length / PAUSE_STEP))
                && standsOut(from, to, RATE_OF_SOME);
    }

    /** Compares a burst with all the requests of as long a time before it and after it. */
    private boolean standsOut(int from, int to, int timesTheRate) {
        long start = time(from);
        long end = time(to - 1) + step;
        long length = end - start;
        long before = Math.max(index.time().start(), start - length);
        long after = Math.min(index.time().end() - 1 + step, end + length);
        long around = after - before - length;
        int others = firstAt(start) - firstAt(before) + firstAt(after) - firstAt(end);
        return around >= length && (double) (to - from) / length >= (double) timesTheRate * others / around;
    }

    private void clearCounts(int from, int to) {
        for (int at = from; at < to; at++) {
            counts[value(at)] = 0;
        }
    }

    /** The first place whose time is no earlier than the given one. */
    private int firstAt(long time) {
        return Bisection.first(0, times.length, place -> times[place] >= time);
    }

    private long time(int at) {
        return times[(int) grouped[at]];
    }

    private int request(int at) {
        return byTime[(int) grouped[at]];
    }

    private int value(int at) {
        return requests.value(request(at));
    }
}
