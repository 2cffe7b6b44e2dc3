package dev.keyheat.index;

import dev.keyheat.access.Access;
import dev.keyheat.access.AccessSink;
import dev.keyheat.access.Clock;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Placement;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.SkippedLines;
import dev.keyheat.access.internal.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * Shows a log while it is still being read. It keeps a random sample of what has come, halving it whenever it is full,
 * and now and then makes an index of that.
 */
final class Preview implements AutoCloseable {
    private static final long FIRST_AFTER = TimeUnit.MILLISECONDS.toNanos(120);
    private static final long WHILE_EMPTY = TimeUnit.MILLISECONDS.toNanos(40);
    private static final long BETWEEN = TimeUnit.MILLISECONDS.toNanos(1_500);

    /** The first picture is small, since it is made before the compiler has warmed to anything. */
    private static final long FIRST_BYTES = 1 << 20;

    private static final long LATER_BYTES = 12 << 20;
    private static final int BYTES_BESIDE_KEY = 100;

    /** A source names its clock only at the end; until then, times before 1973 are not shown as dates. */
    private static final long EARLIEST_DATE = 100_000_000_000L;

    private record Kept(
            RowKey key, long time, Operation operation, long count, long bytes, long micros, String table) {}

    private final Budget budget;
    private final Consumer<AccessIndex> viewer;
    private final Object showing = new Object();
    private final List<Kept> sample = new ArrayList<>();
    private long sampleBytes;
    private long mostBytes;
    private boolean changed;
    private volatile int every = 1;
    private volatile boolean closed;

    Preview(Budget budget, Consumer<AccessIndex> viewer) {
        this.budget = budget;
        this.viewer = viewer;
        mostBytes = Math.min(FIRST_BYTES, budget.workBytes());
    }

    void start() {
        Workers.start(this::showUntilClosed);
    }

    /** A sink for one thread, which samples what it passes on. */
    AccessSink before(AccessSink next) {
        return access -> {
            int draw = ThreadLocalRandom.current().nextInt();
            if ((draw & (every - 1)) == 0) {
                keep(access, draw);
            }
            next.accept(access);
        };
    }

    private synchronized void keep(Access access, int draw) {
        if ((draw & (every - 1)) != 0) {
            return;
        }
        sample.add(new Kept(
                access.key(),
                access.time(),
                access.operation(),
                access.count(),
                access.bytes(),
                access.latencyMicros(),
                access.table()));
        sampleBytes += BYTES_BESIDE_KEY + access.keyLength();
        changed = true;
        if (sampleBytes > mostBytes && every < 1 << 30) {
            sample.removeIf(kept -> ThreadLocalRandom.current().nextBoolean());
            sampleBytes = sample.stream()
                    .mapToLong(kept -> BYTES_BESIDE_KEY + kept.key().length())
                    .sum();
            every = 2 * every;
        }
    }

    private void showUntilClosed() {
        for (long pause = FIRST_AFTER; !closed; pause = show() ? BETWEEN : WHILE_EMPTY) {
            LockSupport.parkNanos(pause);
        }
    }

    /** Returns whether there was anything new to show. */
    private boolean show() {
        List<Kept> kept;
        int weight;
        synchronized (this) {
            if (closed || !changed || sample.isEmpty()) {
                return false;
            }
            changed = false;
            kept = List.copyOf(sample);
            weight = every;
            mostBytes = Math.min(LATER_BYTES, budget.workBytes());
        }
        AccessIndex index = AccessIndex.of((sinks, progress) -> feed(kept, weight, sinks.get()), Progress.NONE);
        synchronized (showing) {
            if (!closed) {
                viewer.accept(index);
            }
        }
        return true;
    }

    private static LogInfo feed(List<Kept> kept, int weight, AccessSink sink) {
        Access access = new Access();
        long mostCount = Long.MAX_VALUE / kept.size() / weight;
        for (Kept one : kept) {
            sink.accept(access.start(one.time(), one.operation())
                    .key(one.key())
                    .count(Math.min(one.count(), mostCount) * weight)
                    .bytes(one.bytes())
                    .latencyMicros(one.micros())
                    .table(one.table()));
        }
        Clock clock = kept.get(kept.size() / 2).time() < EARLIEST_DATE ? Clock.RELATIVE : Clock.WALL;
        return new LogInfo("Part of a log", "", clock, Placement.RANGE, weight, SkippedLines.NONE, List.of());
    }

    /** Once this returns, nothing more is shown. */
    @Override
    public void close() {
        synchronized (showing) {
            closed = true;
        }
    }
}
