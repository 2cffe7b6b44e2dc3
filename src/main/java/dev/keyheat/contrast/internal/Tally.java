package dev.keyheat.contrast.internal;

import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.AccessIndex;
import java.util.OptionalDouble;

/** Exact totals of some accesses, each weighted by its count. */
public final class Tally {
    private static final int RECORDS_A_CHECK = 1 << 16;

    /** The accesses of an area, and those of the same keys at other times. */
    public record Split(Tally inside, Tally otherTimes) {}

    private long records;
    private double accesses;
    private double writes;
    private double timed;
    private double micros;
    private double sized;
    private double bytes;
    private double failures;

    private Tally() {}

    public static Split of(AccessIndex index, Area area, Progress progress) {
        Split split = new Split(new Tally(), new Tally());
        for (Area.Strip strip : area.strips()) {
            int end = index.firstRecord(strip.keys().to());
            TimeRange first = strip.times().get(0);
            boolean once = strip.times().size() == 1;
            for (int record = index.firstRecord(strip.keys().from()); record < end; record++) {
                if (record % RECORDS_A_CHECK == 0) {
                    progress.check();
                }
                long time = index.time(record);
                ((once ? first.contains(time) : strip.holds(time)) ? split.inside : split.otherTimes)
                        .add(index, record);
            }
        }
        return split;
    }

    /** These accesses, less some of them. */
    public Tally without(Tally part) {
        Tally rest = new Tally();
        rest.records = records - part.records;
        rest.accesses = accesses - part.accesses;
        rest.writes = writes - part.writes;
        rest.timed = timed - part.timed;
        rest.micros = micros - part.micros;
        rest.sized = sized - part.sized;
        rest.bytes = bytes - part.bytes;
        rest.failures = failures - part.failures;
        return rest;
    }

    public long records() {
        return records;
    }

    public double accesses() {
        return accesses;
    }

    /** Deletes too. */
    public double writes() {
        return writes;
    }

    public double bytes() {
        return bytes;
    }

    /** In milliseconds; none if no access has a latency. */
    public OptionalDouble meanLatency() {
        return ratio(micros / 1_000, timed);
    }

    public OptionalDouble meanBytes() {
        return ratio(bytes, sized);
    }

    public OptionalDouble failedShare() {
        return ratio(failures, accesses);
    }

    private void add(AccessIndex index, int record) {
        double count = (double) index.count(record);
        long latency = index.latencyMicros(record);
        long size = index.bytes(record);
        records++;
        accesses += count;
        writes += index.operation(record).mutates() ? count : 0;
        if (latency >= 0) {
            timed += count;
            micros += count * (double) latency;
        }
        if (size >= 0) {
            sized += count;
            bytes += count * (double) size;
        }
        failures += index.failed(record) ? count : 0;
    }

    private static OptionalDouble ratio(double sum, double count) {
        return count > 0 ? OptionalDouble.of(Math.max(0, sum) / count) : OptionalDouble.empty();
    }
}
