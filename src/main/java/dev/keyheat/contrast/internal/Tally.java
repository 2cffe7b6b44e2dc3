package dev.keyheat.contrast.internal;

import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.index.internal.KeySlices;
import java.util.OptionalDouble;

/** Exact totals of some accesses, each weighted by its count. */
public final class Tally {
    private static final int RECORDS_A_CHECK = 1 << 16;

    /** The edges of an area's times are known to about this part of their length, so what lies that near may be more of the same. */
    private static final double FRINGE = 0.02;

    /** The accesses of an area, and those of the same keys at other times, well clear of its own. */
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
            for (Split slice : KeySlices.map(index, strip.keys(), keys -> of(index, strip, keys, progress))) {
                split.inside.add(slice.inside, 1);
                split.otherTimes.add(slice.otherTimes, 1);
            }
        }
        return split;
    }

    private static Split of(AccessIndex index, Area.Strip strip, KeyRange keys, Progress progress) {
        Split split = new Split(new Tally(), new Tally());
        TimeRange first = strip.times().get(0);
        boolean once = strip.times().size() == 1;
        Area.Strip near = withFringes(strip);
        for (int record = index.firstRecord(keys.from()), end = index.firstRecord(keys.to()); record < end; record++) {
            if (record % RECORDS_A_CHECK == 0) {
                progress.check();
            }
            long time = index.time(record);
            if (once ? first.contains(time) : strip.holds(time)) {
                split.inside.add(index, record);
            } else if (!near.holds(time)) {
                split.otherTimes.add(index, record);
            }
        }
        return split;
    }

    private static Area.Strip withFringes(Area.Strip strip) {
        return Area.of(strip.times().stream()
                        .map(time -> {
                            long fringe = (long) (FRINGE * (double) time.length());
                            return new Region(strip.keys(), new TimeRange(time.start() - fringe, time.end() + fringe));
                        })
                        .toList())
                .strips()
                .get(0);
    }

    /** These accesses, less some of them. */
    public Tally without(Tally part) {
        Tally rest = new Tally();
        rest.add(this, 1);
        rest.add(part, -1);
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

    private void add(Tally other, int sign) {
        records += sign * other.records;
        accesses += sign * other.accesses;
        writes += sign * other.writes;
        timed += sign * other.timed;
        micros += sign * other.micros;
        sized += sign * other.sized;
        bytes += sign * other.bytes;
        failures += sign * other.failures;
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
