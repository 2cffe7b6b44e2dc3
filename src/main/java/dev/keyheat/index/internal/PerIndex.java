package dev.keyheat.index.internal;

import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the latest result of some slow work for each index, for as long as the index is in use. A result must not
 * refer to its index, or neither would ever be let go.
 */
public final class PerIndex<T> {
    private static final long CANCEL_CHECK_MILLIS = 20;

    private static final class Slot<T> {
        final ReentrantLock lock = new ReentrantLock();
        volatile @Nullable T result;
    }

    private final Map<AccessIndex, Slot<T>> slots = Collections.synchronizedMap(new WeakHashMap<>());

    /** The kept result if it will do, and otherwise a new one. A caller that comes while one is made waits for it. */
    public T get(AccessIndex index, Predicate<T> willDo, Progress progress, Supplier<T> work) {
        Slot<T> slot = slots.computeIfAbsent(index, unused -> new Slot<>());
        lock(slot.lock, progress);
        try {
            T result = slot.result;
            if (result == null || !willDo.test(result)) {
                result = work.get();
                slot.result = result;
            }
            return result;
        } finally {
            slot.lock.unlock();
        }
    }

    private static void lock(ReentrantLock lock, Progress progress) {
        try {
            do {
                progress.check();
            } while (!lock.tryLock(CANCEL_CHECK_MILLIS, TimeUnit.MILLISECONDS));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }
}
