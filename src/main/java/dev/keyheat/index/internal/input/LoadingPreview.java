package dev.keyheat.index.internal.input;

import dev.keyheat.access.Access;
import dev.keyheat.access.AccessSink;
import dev.keyheat.access.AccessSource;
import dev.keyheat.access.Clock;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Placement;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.SkippedLines;
import dev.keyheat.access.internal.Workers;
import dev.keyheat.index.internal.storage.MemoryBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Shows a log while it is still being read. It keeps a random sample of what has come, halving it whenever it is full,
 * and now and then makes an index of that.
 *
 * @param <T> the type of index that is shown
 */
public final class LoadingPreview<T> implements AutoCloseable {

    /** A read that is over sooner feels instant, and needs no preview. */
    private static final long FIRST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(120);

    /** How soon to look again when nothing new has come. */
    private static final long RETRY_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(40);

    /** Between previews: long enough that making them hardly slows the read. */
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(1_500);

    /** The first sample is small, since it is indexed before the JIT has compiled anything. */
    private static final long FIRST_BYTES = 1 << 20;

    /** Some 100,000 accesses, which fill a screen of cells. */
    private static final long LATER_BYTES = 12 << 20;

    /** About what a sampled access takes of the heap, apart from its key. */
    private static final int BYTES_BESIDE_KEY = 100;

    /** A source names its clock only at the end; until then, times before 1973 are not shown as dates. */
    private static final long EARLIEST_DATE = 100_000_000_000L;

    /** One in this many is the last power of two that an int holds. */
    private static final int SPARSEST_SAMPLE = 1 << 30;

    private record SampledAccess(
            RowKey key, long time, Operation operation, long count, long bytes, long micros, String table) {}

    private final MemoryBudget budget;
    private final Function<AccessSource, T> indexing;
    private final Consumer<T> viewer;
    private final Object viewerLock = new Object();
    private final List<SampledAccess> sample = new ArrayList<>();
    private long sampleBytes;
    private long mostBytes;
    private boolean changed;
    private volatile int sampleEvery = 1;
    private volatile boolean closed;

    public LoadingPreview(MemoryBudget budget, Function<AccessSource, T> indexing, Consumer<T> viewer) {
        this.indexing = indexing;
        this.budget = budget;
        this.viewer = viewer;
        mostBytes = Math.min(FIRST_BYTES, budget.workBytes());
    }

    public void start() {
        Workers.start(this::showUntilClosed);
    }

    /** A sink for one thread, which samples what it passes on. */
    public AccessSink sampling(AccessSink next) {
        return access -> {
            int draw = ThreadLocalRandom.current().nextInt();
            if ((draw & (sampleEvery - 1)) == 0) {
                keep(access, draw);
            }
            next.accept(access);
        };
    }

    private synchronized void keep(Access access, int draw) {
        if ((draw & (sampleEvery - 1)) != 0) {
            return;
        }
        sample.add(new SampledAccess(
                access.key(),
                access.time(),
                access.operation(),
                access.count(),
                access.bytes(),
                access.latencyMicros(),
                access.table()));
        sampleBytes += BYTES_BESIDE_KEY + access.keyLength();
        changed = true;
        if (sampleBytes > mostBytes && sampleEvery < SPARSEST_SAMPLE) {
            sample.removeIf(kept -> ThreadLocalRandom.current().nextBoolean());
            sampleBytes = sample.stream()
                    .mapToLong(kept -> BYTES_BESIDE_KEY + kept.key().length())
                    .sum();
            sampleEvery = 2 * sampleEvery;
        }
    }

    private void showUntilClosed() {
        for (long pause = FIRST_PAUSE_NANOS; !closed; pause = show() ? PAUSE_NANOS : RETRY_PAUSE_NANOS) {
            LockSupport.parkNanos(pause);
        }
    }

    /** Returns whether there was anything new to show. */
    private boolean show() {
        List<SampledAccess> kept;
        int weight;
        synchronized (this) {
            if (closed || !changed || sample.isEmpty()) {
                return false;
            }
            changed = false;
            kept = List.copyOf(sample);
            weight = sampleEvery;
            mostBytes = Math.min(LATER_BYTES, budget.workBytes());
        }
        T index = indexing.apply((sinks, progress) -> feed(kept, weight, sinks.get()));
        synchronized (viewerLock) {
            if (!closed) {
                viewer.accept(index);
            }
        }
        return true;
    }

    private static LogInfo feed(List<SampledAccess> kept, int weight, AccessSink sink) {
        Access access = new Access();
        long mostCount = Long.MAX_VALUE / kept.size() / weight;
        for (SampledAccess one : kept) {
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
        synchronized (viewerLock) {
            closed = true;
        }
    }
}
