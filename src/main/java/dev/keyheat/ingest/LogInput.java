package dev.keyheat.ingest;

import dev.keyheat.access.Access;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import org.jspecify.annotations.Nullable;

/** One file or stream of a log. */
final class LogInput {
    /** How much of a pipe is held, so that it can be looked at before it is read. */
    private static final int HELD_BYTES = 1 << 23;

    private final String name;
    private final long size;
    private final boolean inFolder;
    private final LogFiles.Opener opener;
    private final boolean pipe;
    private byte[] held = new byte[0];
    private @Nullable InputStream unread;
    private boolean spent;

    private LogInput(String name, long size, boolean inFolder, LogFiles.Opener opener, boolean pipe) {
        this.name = name;
        this.size = size;
        this.inFolder = inFolder;
        this.opener = opener;
        this.pipe = pipe;
    }

    /** Something that can be opened again and again; its size may be {@link Access#UNKNOWN}. */
    static LogInput of(String name, long size, boolean inFolder, LogFiles.Opener opener) {
        return new LogInput(name, size, inFolder, opener, false);
    }

    /** Something that can be opened once. */
    static LogInput ofPipe(String name, LogFiles.Opener opener) {
        return new LogInput(name, Access.UNKNOWN, false, opener, true);
    }

    String name() {
        return name;
    }

    long size() {
        return size;
    }

    /** Whether it was found in a folder, not named by the user. */
    boolean inFolder() {
        return inFolder;
    }

    /** Whether {@link #peek} gives all of it. */
    synchronized boolean peeksWhole() {
        return !pipe || held.length < HELD_BYTES;
    }

    /** As much as can be read without using it up. */
    synchronized InputStream peek() throws IOException {
        if (!pipe) {
            return opener.open();
        }
        if (unread == null) {
            unread = opener.open();
            held = unread.readNBytes(HELD_BYTES);
        }
        return new ByteArrayInputStream(held);
    }

    synchronized InputStream open() throws IOException {
        InputStream start = peek();
        if (peeksWhole()) {
            return start;
        }
        return new SequenceInputStream(start, new FilterInputStream(takeRest()) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                spent = true;
                return super.read(bytes, offset, length);
            }

            /** Left open, so that a read that stopped at a question about the head can be tried again. */
            @Override
            public void close() {}
        });
    }

    private InputStream takeRest() throws IOException {
        if (spent || unread == null) {
            throw new IOException("a pipe can be read only once; save it to a file");
        }
        return unread;
    }
}
