package dev.keyheat.access;

import dev.keyheat.access.internal.files.FileErrors;
import java.io.IOException;
import java.nio.file.Path;

/** The public front of {@link FileErrors}, which documents each member. */
public final class FileFailure {

    private FileFailure() {}

    public static String cause(IOException failure) {
        return FileErrors.cause(failure);
    }

    public static KeyheatException ofReading(String file, IOException failure) {
        return FileErrors.ofReading(file, failure);
    }

    public static boolean isFullDisk(IOException failure, Path folder) {
        return FileErrors.isFullDisk(failure, folder);
    }
}
