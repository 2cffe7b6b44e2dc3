package dev.keyheat.ingest;

import dev.keyheat.access.AccessSink;
import dev.keyheat.access.internal.Workers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a file's chunks on every core. Each worker keeps one sink and one buffer for the whole log. */
final class ParallelReader {
    /** Chunks are cut by one worker at a time, which more than this would only queue for. */
    private static final int MOST = 8;

    private final Supplier<AccessSink> sinks;
    private final boolean strict;
    private final List<Outlet> outlets = new ArrayList<>();
    private final List<Chunk> buffers = new ArrayList<>();
    private final AtomicReference<@Nullable IOException> failure = new AtomicReference<>();
    private volatile boolean stopped;

    ParallelReader(Supplier<AccessSink> sinks, boolean strict) {
        this.sinks = sinks;
        this.strict = strict;
    }

    List<Outlet> outlets() {
        return outlets;
    }

    /** Returns once no worker is running. If strict, every line before the first bad one has been read. */
    void read(Chunks chunks, Layout layout, int fileNumber) throws IOException {
        chunks.skip(layout.start());
        boolean alone = layout.inOrder() || chunks.head().isWhole();
        int count = alone ? 1 : Math.min(MOST, Runtime.getRuntime().availableProcessors());
        while (outlets.size() < count) {
            outlets.add(new Outlet(sinks.get()));
            buffers.add(new Chunk());
        }
        outlets.forEach(outlet -> outlet.enterFile(chunks.head().file(), fileNumber));
        Workers.run(count, count, worker -> work(worker, chunks, layout));
        IOException failed = failure.get();
        if (failed != null) {
            throw failed;
        }
    }

    private void work(int worker, Chunks chunks, Layout layout) {
        Outlet outlet = outlets.get(worker);
        Chunk chunk = buffers.get(worker);
        try {
            ChunkReader reader = layout.readers().apply(outlet);
            while (!stopped && chunks.next(chunk, layout.cutter())) {
                outlet.enterChunk(chunk);
                reader.read(chunk.bytes(), chunk.length());
                if (strict && outlet.skipped() > 0) {
                    stopped = true;
                }
            }
            if (!stopped) {
                reader.finish();
            }
        } catch (IOException e) {
            failure.compareAndSet(null, e);
            stopped = true;
        } catch (RuntimeException | Error e) {
            stopped = true;
            throw e;
        }
    }
}
