package dev.keyheat.index.internal.storage;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.internal.files.FileErrors;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;

/**
 * A temporary file that only its owner can read, and that the system itself removes when it is closed or the process
 * dies. It grows through calls and never through a mapping, so a full disk is an error and not a crash.
 */
public final class SpillFile implements AutoCloseable {
    /** What to do about a log that is too large. */
    public static final String READ_LESS =
            "Read less of it: a time range (--from, --to), a key prefix (--prefix) or a sample (--sample N)";

    private static final String PREFIX = "keyheat-";
    private static final String SUFFIX = ".spill";

    /** Only a name that was generated is swept away, never one that a person chose. */
    private static final Pattern NAME = Pattern.compile(PREFIX + "\\d+" + Pattern.quote(SUFFIX));

    /** Large enough that the cost of a system call does not show. */
    private static final int ZEROS_AT_ONCE = 1 << 16;

    /** A live file has its name for an instant on POSIX, and cannot be taken from its owner on Windows. */
    private static final Duration LEFT_OVER_AFTER = Duration.ofMinutes(1);

    private enum State {
        OPEN,
        /** Its index is closed, and has been read since the last look. */
        STILL_READ,
        /** Its index is closed, and has not been read since the last look. */
        IDLE,
        DISCARDED
    }

    private final AtomicReference<State> state = new AtomicReference<>(State.OPEN);
    private final FileChannel channel;
    private final Path folder;

    SpillFile(FileChannel channel, Path folder) {
        this.channel = channel;
        this.folder = folder;
    }

    static SpillFile in(Path folder) {
        try {
            Path file = Files.createTempFile(folder, PREFIX, SUFFIX);
            return new SpillFile(FileChannel.open(file, READ, WRITE, DELETE_ON_CLOSE), folder);
        } catch (IOException e) {
            throw failure(e, folder);
        }
    }

    /** Removes what the system could not, as after a power cut. */
    static void removeLeftOvers(Path folder) {
        long cutOff = System.currentTimeMillis() - LEFT_OVER_AFTER.toMillis();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, SpillFile::isSpillFile)) {
            for (Path file : files) {
                if (file.toFile().lastModified() < cutOff) {
                    // Another user's file stays, and that is no failure.
                    file.toFile().delete();
                }
            }
        } catch (IOException unusableFolder) {
            // It is reported if a log turns out to need it.
        }
    }

    private static boolean isSpillFile(Path file) {
        // A temporary folder may hold thousands of files, and this runs while a log is being opened.
        return file.toString().endsWith(SUFFIX)
                && NAME.matcher(String.valueOf(file.getFileName())).matches();
    }

    void write(long position, byte[] source, int length) {
        try {
            for (ByteBuffer rest = ByteBuffer.wrap(source, 0, length); rest.hasRemaining(); ) {
                channel.write(rest, position + rest.position());
            }
        } catch (IOException e) {
            throw failure(e, folder);
        }
    }

    void read(long position, byte[] target, int length) {
        try {
            for (ByteBuffer rest = ByteBuffer.wrap(target, 0, length); rest.hasRemaining(); ) {
                if (channel.read(rest, position + rest.position()) < 0) {
                    throw new EOFException("A temporary file was cut short");
                }
            }
        } catch (IOException e) {
            throw failure(e, folder);
        }
    }

    /** A view of part of the file. Call {@link #beforeMappedRead} before each use. */
    ByteBuffer map(long position, int length) {
        try {
            return channel.map(FileChannel.MapMode.READ_ONLY, position, length).order(ByteOrder.LITTLE_ENDIAN);
        } catch (IOException e) {
            throw failure(e, folder);
        }
    }

    /** As {@link #map}, but writable. The zeros are really written first, which claims the disk space. */
    ByteBuffer mapZeros(long position, int length) {
        byte[] zeros = new byte[Math.min(length, ZEROS_AT_ONCE)];
        for (int at = 0; at < length; at += zeros.length) {
            write(position + at, zeros, Math.min(zeros.length, length - at));
        }
        try {
            return channel.map(FileChannel.MapMode.READ_WRITE, position, length);
        } catch (IOException e) {
            throw failure(e, folder);
        }
    }

    /** Keeps the file for a while longer, or throws a {@link CancellationException} if it has been discarded. */
    void beforeMappedRead() {
        State now = state.get();
        if (now == State.DISCARDED
                || (now == State.IDLE && state.compareAndExchange(State.IDLE, State.STILL_READ) == State.DISCARDED)) {
            throw new CancellationException("The log was closed");
        }
    }

    /** Discards the file as soon as one of the executor's delays has passed with no read. */
    void discardWhenIdle(Executor delayed) {
        state.set(State.IDLE);
        delayed.execute(() -> {
            if (state.compareAndSet(State.IDLE, State.DISCARDED)) {
                discard();
            } else {
                discardWhenIdle(delayed);
            }
        });
    }

    /**
     * Gives the disk space back now. Closing alone would not: a mapping keeps the space until it is garbage collected.
     * The file is emptied and not unmapped, because a stray read of an unmapped address would crash the JVM, while
     * one past the end of a file is only an {@link InternalError}.
     */
    void discard() {
        state.set(State.DISCARDED);
        try {
            channel.truncate(0);
        } catch (IOException stillMapped) {
            // Windows refuses. There the space comes back when the mappings are collected.
        }
        close();
    }

    /** Closes the file, and leaves its mappings readable. */
    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException nothingToSave) {
            // The file goes with the process at the latest.
        }
    }

    private static RuntimeException failure(IOException cause, Path folder) {
        if (cause instanceof ClosedChannelException) {
            return new CancellationException("The log was closed");
        }
        String why = FileErrors.isFullDisk(cause, folder) ? "the disk is full" : FileErrors.cause(cause);
        return new KeyheatException(
                "The log does not fit in memory, and temporary files cannot be written in " + folder + ": " + why + ". "
                        + READ_LESS + ". Or name another folder with TMPDIR (TMP on Windows).",
                cause);
    }
}
