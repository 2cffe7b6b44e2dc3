package dev.keyheat.index;

import java.lang.ref.Cleaner;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Hands out bytes from the heap while its budget allows, and from a temporary file after that. */
final class Storage implements AutoCloseable {
    private static final Cleaner CLEANER = Cleaner.create();

    private static final int LARGEST_SHARED_SLAB = 16 << 20;
    private static final List<Integer> COLLECT_AFTER_SECONDS = List.of(2, 60);

    /** Bytes that were stored. */
    record Extent(Slab slab, int at, int length) {
        /** Copies them to the start of a buffer, or of a new one if that is too short, and returns it. */
        byte[] readInto(byte[] buffer) {
            byte[] roomy = Bytes.withRoom(buffer, length);
            slab.read(at, roomy, length);
            return roomy;
        }
    }

    private final Budget budget;
    private final Holdings holdings;
    private final Cleaner.Cleanable release;
    private final List<Slab.OnDisk> unmapped = new ArrayList<>();
    private long fileLength;
    private boolean closed;
    private @Nullable Slab shared;
    private int sharedSize;
    private int sharedUsed;

    Storage(Budget budget) {
        this.budget = budget;
        holdings = new Holdings(budget);
        release = CLEANER.register(this, holdings);
    }

    synchronized Slab slab(int size) {
        if (closed) {
            throw new CancellationException("The log was closed");
        }
        Slab inMemory = holdings.takeHeap(size);
        if (inMemory != null) {
            return inMemory;
        }
        Slab.OnDisk onDisk = new Slab.OnDisk(holdings.file(), fileLength);
        fileLength += size;
        unmapped.add(onDisk);
        return onDisk;
    }

    /** Stores the start of a buffer. Such pieces share large slabs, which the garbage collector never copies. */
    Extent add(byte[] source, int length) {
        Extent extent = reserve(length);
        extent.slab().write(extent.at(), source, length);
        return extent;
    }

    private synchronized Extent reserve(int length) {
        if (shared == null || length > sharedSize - sharedUsed) {
            long largest = isOnDisk() ? LARGEST_SHARED_SLAB : Math.min(LARGEST_SHARED_SLAB, budget.workBytes());
            sharedSize = (int) Math.max(length, Budget.fitted(Math.min(largest, 5L * sharedSize)));
            shared = slab(sharedSize);
            sharedUsed = 0;
        }
        sharedUsed += length;
        return new Extent(shared, sharedUsed - length, length);
    }

    /** Makes all that was written quick to read at random, and safe to read even after {@link #close}. */
    synchronized void publish() {
        unmapped.forEach(Slab.OnDisk::map);
        unmapped.clear();
        shared = null;
    }

    synchronized boolean isOnDisk() {
        return fileLength > 0;
    }

    @Override
    public synchronized void close() {
        closed = true;
        shared = null;
        release.clean();
    }

    /**
     * Closes a published storage, which readers may still hold. Unmapping a file under a reader would crash the process,
     * so its disk space comes back when the collector finds the mapping unused. An idle window might never collect.
     */
    void retire() {
        close();
        if (isOnDisk()) {
            for (int seconds : COLLECT_AFTER_SECONDS) {
                CompletableFuture.delayedExecutor(seconds, TimeUnit.SECONDS).execute(System::gc);
            }
        }
    }

    /** What must be given back on closing, or else when the storage becomes garbage. */
    private static final class Holdings implements Runnable {
        private final Budget budget;
        private long heap;
        private @Nullable SpillFile file;

        Holdings(Budget budget) {
            this.budget = budget;
        }

        synchronized @Nullable Slab takeHeap(int size) {
            if (file != null || !budget.take(size, heap)) {
                return null;
            }
            try {
                Slab slab = new Slab.InMemory(size);
                heap += size;
                return slab;
            } catch (OutOfMemoryError takenByOtherWork) {
                budget.giveBack(size);
                return null;
            }
        }

        synchronized SpillFile file() {
            if (file == null) {
                file = SpillFile.in(budget.folder());
            }
            return file;
        }

        @Override
        public synchronized void run() {
            budget.giveBack(heap);
            if (file != null) {
                file.close();
            }
        }
    }
}
