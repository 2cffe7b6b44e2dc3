package dev.keyheat.advice.internal.evidence;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Finds when some keys carry their load, from a sample of their records. The replay knows that only to a period. */
final class BusyTimes {
    private static final int RECORDS_LOOKED_AT = 4_000;

    /** The records that one reading of the pace is taken over. By chance, so many take four times the usual once in a million. */
    private static final int RECORDS_A_READING = 8;

    /** Keys are idle at under this part of their usual rate and of their usual share of the log, both. */
    private static final double IDLE = 0.25;

    /** Keys that keep this part of their usual share pass for busy now and then by chance, so their pauses are none. */
    private static final double STILL_GOING = IDLE / 3;

    /** A pause must have this part of the log's time and of its load. Keys are not idle where the log has a gap. */
    private static final double LEAST_PAUSE = 0.01;

    private final AccessIndex index;
    private final RunningLoad load;

    BusyTimes(AccessIndex index, RunningLoad load) {
        this.index = index;
        this.load = load;
    }

    /** In order, and within some time; never none. */
    List<TimeRange> of(KeySet keys, IntPredicate own, TimeRange extent) {
        long[] times = keys.someRecords(index, RECORDS_LOOKED_AT)
                .filter(own)
                .mapToLong(index::time)
                .filter(extent::contains)
                .sorted()
                .toArray();
        List<TimeRange> readings = IntStream.range(RECORDS_A_READING, times.length)
                .mapToObj(at -> new TimeRange(times[at - RECORDS_A_READING], times[at] + 1))
                .toList();
        double longest = Sampling.median(readings.stream().mapToDouble(TimeRange::length)) / IDLE;
        double fullest = Sampling.median(readings.stream().mapToDouble(load::during)) / IDLE;
        List<TimeRange> busy = new ArrayList<>();
        for (TimeRange reading : readings) {
            if ((double) reading.length() <= longest || load.during(reading) <= fullest) {
                extend(busy, reading);
            }
        }
        if (busy.isEmpty()) {
            return List.of(extent);
        }
        double loadARecord = fullest * IDLE / RECORDS_A_READING;
        for (int at = busy.size() - 1; at > 0; at--) {
            long from = busy.get(at - 1).end();
            long to = busy.get(at).start();
            TimeRange pause = new TimeRange(from, to);
            if ((double) LongStream.of(times).filter(pause::contains).count() * loadARecord
                    >= STILL_GOING * load.during(pause)) {
                busy.set(at - 1, busy.get(at - 1).span(busy.remove(at)));
            }
        }
        // Keys that were no busier after their first busy reading than before it did not begin with that.
        TimeRange before = new TimeRange(times[0], busy.get(0).start());
        if (!isPause(index.bulk().time().start(), times[0]) && before.length() > 0 && isLikeItsSequel(before, times)) {
            busy.set(0, before.span(busy.get(0)));
        }
        int last = busy.size() - 1;
        busy.set(0, toEdge(busy.get(0), extent.start()));
        busy.set(last, toEdge(busy.get(last), extent.end()));
        return busy;
    }

    private static boolean isLikeItsSequel(TimeRange time, long[] times) {
        TimeRange next = new TimeRange(time.end(), time.end() + time.length());
        return 2 * LongStream.of(times).filter(time::contains).count()
                >= LongStream.of(times).filter(next::contains).count();
    }

    private void extend(List<TimeRange> busy, TimeRange reading) {
        int last = busy.size() - 1;
        if (last < 0 || isPause(busy.get(last).end(), reading.start())) {
            busy.add(reading);
        } else {
            busy.set(last, busy.get(last).span(reading));
        }
    }

    /** What is busy up to an end of the log, but for a moment, is taken to reach it. */
    private TimeRange toEdge(TimeRange busy, long edge) {
        TimeRange log = index.bulk().time();
        TimeRange whole = new TimeRange(Math.min(busy.start(), edge), Math.max(busy.end(), edge));
        boolean nearTheLogsEnd =
                edge <= busy.start() ? !isPause(log.start(), busy.start()) : !isPause(busy.end(), log.end());
        return nearTheLogsEnd ? whole : busy;
    }

    private boolean isPause(long from, long to) {
        TimeRange log = index.bulk().time();
        return (double) (to - from) > LEAST_PAUSE * (double) log.length()
                && load.during(new TimeRange(from, to)) > LEAST_PAUSE * load.during(log);
    }
}
