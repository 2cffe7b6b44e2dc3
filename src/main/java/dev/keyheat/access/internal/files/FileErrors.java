package dev.keyheat.access.internal.files;

import dev.keyheat.access.KeyheatException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;

/** Why the system refused to read or write a file, in plain words. */
public final class FileErrors {

    /** A disk with less free than this is taken to be why a write failed. */
    private static final long NEARLY_NO_SPACE = 1 << 20;

    private FileErrors() {}

    /** A clause to follow a colon: {@code permission is denied}. */
    public static String cause(IOException failure) {
        if (failure instanceof AccessDeniedException) {
            return "permission is denied";
        } else if (failure instanceof NoSuchFileException) {
            return "there is no such file or folder";
        }
        String reason = failure instanceof FileSystemException named ? named.getReason() : failure.getMessage();
        return Objects.requireNonNullElse(reason, "the system gave no reason").toLowerCase(Locale.ROOT);
    }

    /** The failure to read a file, as a sentence. */
    public static KeyheatException ofReading(String file, IOException failure) {
        return new KeyheatException("Cannot read " + file + ": " + cause(failure) + ".", failure);
    }

    /** Whether a write into a folder failed for want of space. The system may say so in any language. */
    public static boolean isFullDisk(IOException failure, Path folder) {
        String cause = cause(failure);
        if (cause.contains("no space") || cause.contains("not enough space") || cause.contains("quota")) {
            return true;
        }
        try {
            return Files.isWritable(folder)
                    && Files.getFileStore(folder).getTotalSpace() > 0
                    && Files.getFileStore(folder).getUsableSpace() < NEARLY_NO_SPACE;
        } catch (IOException unknown) {
            return false;
        }
    }
}
