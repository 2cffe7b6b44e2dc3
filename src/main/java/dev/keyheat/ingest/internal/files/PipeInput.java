package dev.keyheat.ingest.internal.files;

import dev.keyheat.access.Access;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import org.jspecify.annotations.Nullable;

/** An input that can be read only once. Its start is kept in memory, so that it can be previewed first. */
public final class PipeInput implements LogInput {
    /** Enough for a preview, and for a search of many thousand lines for the order of day and month. */
    private static final int HELD_BYTES = 1 << 23;

    private final String name;
    private final Source source;
    private byte[] held = new byte[0];
    private @Nullable InputStream unread;
    private boolean consumed;

    public PipeInput(String name, Source source) {
        this.name = name;
        this.source = source;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public long size() {
        return Access.UNKNOWN;
    }

    @Override
    public synchronized boolean peeksWhole() {
        return held.length < HELD_BYTES;
    }

    @Override
    public synchronized InputStream peek() throws IOException {
        if (unread == null) {
            unread = source.open();
            held = unread.readNBytes(HELD_BYTES);
        }
        return new ByteArrayInputStream(held);
    }

    @Override
    public synchronized InputStream open() throws IOException {
        InputStream start = peek();
        if (peeksWhole()) {
            return start;
        }
        return new SequenceInputStream(start, new FilterInputStream(takeRest()) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                consumed = true;
                return super.read(bytes, offset, length);
            }

            /** Left open, so that a read that stopped at a question about the columns can be tried again. */
            @Override
            public void close() {}
        });
    }

    private InputStream takeRest() throws IOException {
        if (consumed || unread == null) {
            throw new IOException("a pipe can be read only once; save it to a file");
        }
        return unread;
    }
}
