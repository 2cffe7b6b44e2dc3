package dev.keyheat.export;

import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.internal.files.FileErrors;
import dev.keyheat.export.internal.file.DraftFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.Objects;

/** A file that is written whole or not at all, and never over an input. */
public final class OutputFile {
    private static final int BUFFER = 1 << 16;

    /** Writes what a file holds. It may close the stream, but need not. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private final Path path;

    private OutputFile(Path path) {
        this.path = path;
    }

    /**
     * Checks a path, so call it before slow work.
     *
     * @param inputs the files and folders that are being read
     * @throws KeyheatException if the path is an input, or cannot be written
     */
    public static OutputFile at(Path path, Collection<Path> inputs) {
        OutputFile file = new OutputFile(path);
        try {
            file.check(inputs);
        } catch (IOException e) {
            throw file.failure(e);
        }
        return file;
    }

    /** Writes beside the path and then moves into place, so that a failure or a cancel leaves what was there. */
    public void write(Content content) {
        try {
            if (isDeviceOrPipe()) {
                fill(Files.newOutputStream(path, StandardOpenOption.WRITE), content);
            } else {
                replace(target(), content);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void check(Collection<Path> inputs) throws IOException {
        if (Files.isDirectory(path)) {
            throw refusal("it is a folder. Name a file");
        } else if (isDeviceOrPipe()) {
            return;
        }
        Path folder = folderOf(target());
        if (!Files.isDirectory(folder)) {
            throw refusal("there is no folder " + folder + ". Make it, or choose another");
        }
        for (Path input : inputs) {
            if (Files.exists(path) && Files.exists(input) && isPartOf(input)) {
                throw refusal("it is part of the input, which is never changed. Choose another name");
            }
        }
        if (!Files.isWritable(folder) || (Files.exists(path) && !Files.isWritable(path))) {
            throw refusal("permission is denied. Choose another place");
        }
    }

    private boolean isPartOf(Path input) throws IOException {
        return Files.isSameFile(path, input)
                || (Files.isDirectory(input)
                        && (target().startsWith(input.toRealPath())
                                || folderOf(path).toRealPath().startsWith(input.toRealPath())));
    }

    private boolean isDeviceOrPipe() {
        return Files.exists(path) && !Files.isRegularFile(path);
    }

    /** A link is written through, and stays a link. */
    private Path target() throws IOException {
        return Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
    }

    private void replace(Path target, Content content) throws IOException {
        try (DraftFile draft = DraftFile.beside(target)) {
            try {
                fill(draft.open(), content);
                draft.commit();
            } catch (IOException e) {
                // The disk is asked whether it is full while the draft still fills it.
                throw failure(e);
            }
        }
    }

    private static void fill(OutputStream file, Content content) throws IOException {
        try (OutputStream out = new BufferedOutputStream(file, BUFFER)) {
            content.writeTo(out);
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }

    private static Path folderOf(Path file) {
        return Objects.requireNonNullElse(file.toAbsolutePath().getParent(), file);
    }

    private KeyheatException refusal(String why) {
        return new KeyheatException("Cannot write " + path + ": " + why + ".");
    }

    private KeyheatException failure(IOException cause) {
        String why = FileErrors.isFullDisk(cause, folderOf(path))
                ? "the disk is full. Free some space, or choose another disk"
                : FileErrors.cause(cause) + ". Choose another place";
        return new KeyheatException("Cannot write " + path + ": " + why + ".", cause);
    }
}
