package dev.keyheat.export.internal.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/**
 * A hidden file that is written beside its target and then takes the target's place. Otherwise it is removed: on
 * closing, when the JVM exits (as on SIGINT or SIGTERM), or after a harder kill by the next write into its folder.
 *
 * <p>A writer locks its draft, and the system ends a lock with its process. So a draft that can be locked is abandoned.
 */
public final class DraftFile implements AutoCloseable {
    private static final Pattern NAME = Pattern.compile("\\.keyheat-draft-[0-9a-f]{16}\\.tmp");

    /** This process's own drafts. A sweep must not even open one: on POSIX, closing it again would end the lock. */
    private static final Set<String> OPEN_NAMES = new HashSet<>();

    private final Path target;
    private final Path path;
    private final FileChannel channel;

    private DraftFile(Path target) throws IOException {
        this.target = target;
        String id = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
        path = target.resolveSibling(".keyheat-draft-" + id + ".tmp");
        path.toFile().deleteOnExit();
        channel = FileChannel.open(path, CREATE_NEW, WRITE);
        OPEN_NAMES.add(nameOf(path));
        try {
            channel.lock();
        } catch (IOException noLocksHere) {
            // A sweep cannot lock it either, and so leaves it alone.
        }
    }

    /** Starts an empty draft for an absolute path, and removes the abandoned drafts in its folder. */
    public static synchronized DraftFile beside(Path target) throws IOException {
        removeAbandoned(target.resolveSibling("."));
        while (true) {
            DraftFile draft = new DraftFile(target);
            if (Files.exists(draft.path)) {
                return draft;
            }
            // Another process swept it away in the instant before it was locked.
            draft.close();
        }
    }

    /** Gives the draft its target's permissions, and opens it. Closing the stream leaves the draft open and locked. */
    public OutputStream open() throws IOException {
        PosixFileAttributeView permissions = Files.getFileAttributeView(path, PosixFileAttributeView.class);
        if (permissions != null && Files.exists(target)) {
            permissions.setPermissions(Files.getPosixFilePermissions(target));
        }
        return new FilterOutputStream(Channels.newOutputStream(channel)) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                out.write(bytes, offset, length);
            }

            @Override
            public void close() {}
        };
    }

    /** Moves the draft into its target's place in one step. */
    public void commit() throws IOException {
        if (Files.exists(target)) {
            // A network disk may report a failed write late, and that must come before the old file is lost.
            channel.force(false);
        }
        Files.move(path, target, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        synchronized (DraftFile.class) {
            OPEN_NAMES.remove(nameOf(path));
            try (channel) {
                Files.deleteIfExists(path);
            }
        }
    }

    private static void removeAbandoned(Path folder) {
        try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folder, DraftFile::isAnothersDraft)) {
            drafts.forEach(DraftFile::removeUnlessLocked);
        } catch (IOException | DirectoryIteratorException unlistable) {
            // A folder that cannot be listed may still take the write.
        }
    }

    private static boolean isAnothersDraft(Path file) {
        String name = nameOf(file);
        return NAME.matcher(name).matches() && !OPEN_NAMES.contains(name) && Files.isRegularFile(file, NOFOLLOW_LINKS);
    }

    private static void removeUnlessLocked(Path draft) {
        try (FileChannel probe = FileChannel.open(draft, READ, NOFOLLOW_LINKS)) {
            if (probe.tryLock(0, Long.MAX_VALUE, /* shared= */ true) != null) {
                Files.delete(draft);
            }
        } catch (IOException notOursToRemove) {
            // It is another user's, or has just gone.
        }
    }

    private static String nameOf(Path file) {
        return String.valueOf(file.getFileName());
    }
}
