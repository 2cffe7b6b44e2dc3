package dev.keyheat.ingest;

import dev.keyheat.access.AccessSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a file's chunks on every core. Each worker keeps one sink and one buffer for the whole log. */
final class Workers {
    /** Chunks are cut by one worker at a time, which more than this would only queue for. */
    private static final int MOST = 8;

    private final Supplier<AccessSink> sinks;
    private final boolean strict;
    private final List<Outlet> outlets = new ArrayList<>();
    private final List<Chunk> buffers = new ArrayList<>();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private volatile boolean stopped;

    Workers(Supplier<AccessSink> sinks, boolean strict) {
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
        CompletableFuture<?>[] others = IntStream.range(1, count)
                .mapToObj(worker -> CompletableFuture.runAsync(() -> work(worker, chunks, layout), Workers::spawn))
                .toArray(CompletableFuture<?>[]::new);
        work(0, chunks, layout);
        CompletableFuture.allOf(others).join();
        Throwable failed = failure.get();
        if (failed instanceof IOException e) {
            throw e;
        } else if (failed instanceof RuntimeException e) {
            throw e;
        } else if (failed instanceof Error e) {
            throw e;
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
        } catch (IOException | RuntimeException | Error e) {
            failure.compareAndSet(null, e);
            stopped = true;
        }
    }

    private static void spawn(Runnable work) {
        Thread thread = new Thread(work, "log reader");
        thread.setDaemon(true);
        thread.start();
    }
}
