package dev.keyheat.index.internal.storage;

import java.lang.ref.Cleaner;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands out bytes from the heap while its budget allows, and from a temporary file after that. */
public final class Storage implements AutoCloseable {
    private static final Cleaner CLEANER = Cleaner.create();

    /** Few enough mappings for the largest index, and little waste in the last block. */
    private static final int LARGEST_SHARED_BLOCK = 16 << 20;

    /** Shared blocks start small, for small logs, and quadruple: this factor, rounded down to an array's size. */
    private static final long GROWTH = 5;

    /** Where some stored bytes lie. */
    public record Extent(ByteBlock block, int at, int length) {
        /** Copies them to the start of a buffer, or of a new one if that is too short, and returns it. */
        byte[] readInto(byte[] buffer) {
            byte[] target = Bytes.withRoom(buffer, length);
            block.read(at, target, length);
            return target;
        }
    }

    private final MemoryBudget budget;
    private final Resources resources;
    private final Cleaner.Cleanable cleanable;
    private final List<ByteBlock.OnDisk> unmapped = new ArrayList<>();
    private long fileLength;
    private boolean closed;
    private @Nullable Storage origin;
    private int dependents;
    private @Nullable ByteBlock shared;
    private int sharedSize;
    private int sharedUsed;

    public Storage(MemoryBudget budget) {
        this.budget = budget;
        resources = new Resources(budget);
        cleanable = CLEANER.register(this, resources);
    }

    /** A new storage whose contents refer to this one's, which therefore stays until both are closed. */
    public synchronized Storage dependent() {
        requireInUse();
        if (origin != null && resources.isEmpty()) {
            // Else a log that is shared again and again would make an ever longer chain.
            return origin.dependent();
        }
        Storage dependent = new Storage(budget);
        dependent.origin = this;
        dependents++;
        return dependent;
    }

    /** The storage that this one depends on, through any number of others; or else this one. */
    public Storage root() {
        Storage next;
        synchronized (this) {
            next = origin;
        }
        return next == null ? this : next.root();
    }

    /** A copy in a block of its own size, for the few bytes that come to a storage after it was filled. */
    public Extent addAlone(Extent source) {
        byte[] bytes = source.readInto(new byte[0]);
        ByteBlock block = allocate(bytes.length);
        block.write(0, bytes, bytes.length);
        finishWriting();
        return new Extent(block, 0, source.length());
    }

    private synchronized void requireInUse() {
        if (closed && dependents == 0) {
            throw new CancellationException("The log was closed");
        }
    }

    /** Threads can take blocks of the heap side by side, which matters as each must be filled with zeros. */
    public ByteBlock allocate(int size) {
        requireInUse();
        ByteBlock inMemory = resources.allocateOnHeap(size);
        return inMemory != null ? inMemory : allocateOnDisk(size);
    }

    private synchronized ByteBlock allocateOnDisk(int size) {
        ByteBlock.OnDisk onDisk = new ByteBlock.OnDisk(resources.file(), fileLength);
        fileLength += size;
        unmapped.add(onDisk);
        return onDisk;
    }

    /** Stores the start of a buffer. Such pieces share large blocks, which the garbage collector never copies. */
    public Extent add(byte[] source, int length) {
        Extent extent = reserve(length);
        extent.block().write(extent.at(), source, length);
        return extent;
    }

    private synchronized Extent reserve(int length) {
        if (shared == null || length > sharedSize - sharedUsed) {
            long largest = isOnDisk() ? LARGEST_SHARED_BLOCK : Math.min(LARGEST_SHARED_BLOCK, budget.workBytes());
            sharedSize = (int) Math.max(length, MemoryBudget.arraySize(Math.min(largest, GROWTH * sharedSize)));
            shared = allocate(sharedSize);
            sharedUsed = 0;
        }
        sharedUsed += length;
        return new Extent(shared, sharedUsed - length, length);
    }

    /** Maps all that was written to disk, which makes it quick to read at random. */
    public synchronized void finishWriting() {
        unmapped.forEach(ByteBlock.OnDisk::map);
        unmapped.clear();
        shared = null;
    }

    public synchronized boolean isOnDisk() {
        return fileLength > 0;
    }

    /** Gives the heap and the disk space back at once. Nothing may read afterwards. */
    @Override
    public void close() {
        closeWith(SpillFile::discard);
    }

    /** Closes a storage that other threads may still be reading. Its disk space comes back when they have stopped. */
    public void closeWhenIdle() {
        closeWith(file -> file.discardWhenIdle(budget.afterIdleTime()));
    }

    private synchronized void closeWith(Consumer<SpillFile> disposal) {
        closed = true;
        shared = null;
        if (dependents == 0) {
            resources.detachFile().ifPresent(disposal);
            cleanable.clean();
            Storage released = origin;
            origin = null;
            if (released != null) {
                released.dropDependent();
            }
        }
    }

    private synchronized void dropDependent() {
        if (--dependents == 0 && closed) {
            closeWhenIdle();
        }
    }

    /** What must be given back on closing, or else when the storage becomes garbage. */
    private static final class Resources implements Runnable {
        private final MemoryBudget budget;
        private long heap;
        private @Nullable SpillFile file;

        Resources(MemoryBudget budget) {
            this.budget = budget;
        }

        @Nullable
        ByteBlock allocateOnHeap(int size) {
            if (!reserve(size)) {
                return null;
            }
            try {
                return new ByteBlock.InMemory(size);
            } catch (OutOfMemoryError takenByOtherWork) {
                release(size);
                return null;
            }
        }

        private synchronized boolean reserve(int size) {
            boolean fits = file == null && budget.tryReserve(size, heap);
            heap += fits ? size : 0;
            return fits;
        }

        private synchronized void release(int size) {
            budget.release(size);
            heap -= size;
        }

        synchronized boolean isEmpty() {
            return heap == 0 && file == null;
        }

        synchronized Optional<SpillFile> detachFile() {
            Optional<SpillFile> detached = Optional.ofNullable(file);
            file = null;
            return detached;
        }

        synchronized SpillFile file() {
            if (file == null) {
                file = SpillFile.in(budget.folder());
            }
            return file;
        }

        @Override
        public synchronized void run() {
            budget.release(heap);
            if (file != null) {
                file.close();
            }
        }
    }
}
