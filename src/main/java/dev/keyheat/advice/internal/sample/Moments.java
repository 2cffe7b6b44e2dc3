package dev.keyheat.advice.internal.sample;

import dev.keyheat.access.Access;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The records of a few moments, and of the moment after each. They show whether the accesses with one id come in batches. */
public final class Moments {
    private static final int MOMENTS = 9;
    private static final long MILLIS = 1_000;

    /** Where a moment has more records than this, only every so many are kept. */
    private static final int RECORDS_KEPT = 500;

    /** Fewer come together by chance. An id with more is hot in its turn, whatever the traffic. */
    private static final double LEAST_BATCH = 5;

    private static final double MOST_BATCH = 300;

    private record Moment(SampledRecord draw, TimeRange time, List<Integer> own, List<Integer> next) {}

    private final AccessIndex index;
    private final List<Moment> moments;
    private final int stride;

    public Moments(Sample sample) {
        index = sample.index();
        long length = Math.max(MILLIS, index.clockStep());
        stride = (int)
                (1 + sample.keys().records(index) * length / index.bulk().time().length() / RECORDS_KEPT);
        moments = Sampling.spread(sample.draws(), MOMENTS).stream()
                .map(draw -> new Moment(
                        draw,
                        new TimeRange(draw.time() - length / 2, draw.time() + length / 2),
                        new ArrayList<>(),
                        new ArrayList<>()))
                .toList();
        long[] starts =
                moments.stream().mapToLong(moment -> moment.time.start()).toArray();
        for (KeyRange keys : sample.keys().ranges()) {
            for (long record = index.firstRecord(keys.from()), end = index.firstRecord(keys.to());
                    record < end;
                    record += stride) {
                add((int) record, index.time((int) record), starts, 2 * length);
            }
        }
    }

    /** Nearly all records lie in no moment, which the plain array of their starts tells at little cost. */
    private void add(int record, long time, long[] starts, long reach) {
        for (int at = 0; at < starts.length; at++) {
            if (Long.compareUnsigned(time - starts[at], reach) < 0) {
                Moment moment = moments.get(at);
                (moment.time.contains(time) ? moment.own : moment.next).add(record);
            }
        }
    }

    /**
     * How many accesses with one id come at once, as a rule; 1 if they come singly. What an id has in the next moment too is its
     * steady load, and no batch.
     *
     * @param columns the further columns that the id is read from
     */
    public double batchOf(List<String> columns, Function<Access, @Nullable RowKey> idOf) {
        AccessIndex.Reader reader = index.reader(columns);
        double batch = Sampling.median(moments.stream().mapToDouble(moment -> {
            RowKey id = idOf.apply(reader.read(moment.draw.rank(), moment.draw.record()));
            Predicate<Integer> same =
                    record -> id != null && id.equals(idOf.apply(reader.read(index.rankAt(record), record)));
            return (double) (moment.own.stream().filter(same).count()
                    - moment.next.stream().filter(same).count());
        }));
        return batch >= LEAST_BATCH && batch * stride <= MOST_BATCH ? batch * stride : 1;
    }
}
