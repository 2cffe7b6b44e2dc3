package dev.keyheat.ui.settings;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.internal.files.FileErrors;
import dev.keyheat.access.internal.files.JsonDocuments;
import dev.keyheat.export.JsonOutput;
import dev.keyheat.export.OutputFile;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Named values in one versioned JSON file, saved on every change. Values that this release does not know are kept,
 * and so are those that another running copy has saved meanwhile.
 * Nothing here can stop the app: a damaged file is set aside, and trouble is told to a listener.
 */
public final class Settings {
    private static final int VERSION = 1;

    /** Made on first use: what a launch needs is read without it. */
    private static final class Binding {
        static final ObjectMapper JSON = new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
    }

    private final Path file;
    private ObjectNode values = JsonNodeFactory.instance.objectNode().put("version", VERSION);
    private boolean saves = true;
    private Optional<String> trouble = Optional.empty();
    private Consumer<String> onTrouble = sentence -> trouble = Optional.of(sentence);

    private Settings(Path file) {
        this.file = file;
    }

    public static Settings load(Path file) {
        Settings settings = new Settings(file);
        settings.read();
        return settings;
    }

    /** Another file in the same folder, for what is too precious to share a fate with window sizes. */
    public Settings beside(String name) {
        Settings other = load(file.resolveSibling(name));
        other.onTrouble(onTrouble);
        return other;
    }

    /** Sets who is told when the file cannot be read or saved, and tells them of any trouble so far. */
    public void onTrouble(Consumer<String> listener) {
        onTrouble = listener;
        trouble.ifPresent(listener);
    }

    /** A value as it is stored, or a missing node. */
    public JsonNode get(String name) {
        return values.path(name);
    }

    /** A value bound to a type, or the fallback if there is none of that type. Use an array type for a list. */
    public <T> T get(String name, Class<T> type, T fallback) {
        try {
            return values.hasNonNull(name) ? Binding.JSON.treeToValue(values.get(name), type) : fallback;
        } catch (JacksonException | IllegalArgumentException otherType) {
            return fallback;
        }
    }

    /** Stores text, a number, an enum, a record, or a list or map of these. */
    public void put(String name, Object value) {
        if (!Binding.JSON.valueToTree(value).equals(values.get(name))) {
            store(name, () -> value);
        }
    }

    /** Changes a value as it now stands in the file, so that what another running copy added to it is kept. */
    public <T> void update(String name, Class<T> type, T fallback, UnaryOperator<T> change) {
        store(name, () -> change.apply(get(name, type, fallback)));
    }

    /** The value is worked out after the file is read again. If it cannot be saved, it still holds for this run. */
    private void store(String name, Supplier<Object> value) {
        // A file lock keeps other processes out, but not other threads.
        synchronized (Settings.class) {
            Optional<FileChannel> lock = saves ? lock() : Optional.empty();
            try {
                if (saves) {
                    read();
                }
                JsonNode stored = Binding.JSON.valueToTree(value.get());
                if (!stored.equals(values.replace(name, stored)) && saves) {
                    write();
                }
            } finally {
                lock.ifPresent(Settings::release);
            }
        }
    }

    /** Saving replaces the file, so the lock is on another. Where there can be no lock, saving goes on without. */
    private Optional<FileChannel> lock() {
        Optional<FileChannel> channel = Optional.empty();
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            channel = Optional.of(FileChannel.open(
                    file.resolveSibling("." + file.getFileName() + ".lock"),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.WRITE));
            channel.get().lock();
        } catch (IOException noLock) {
            // If the folder cannot be written at all, saving says so.
        }
        return channel;
    }

    private static void release(FileChannel lock) {
        try {
            lock.close();
        } catch (IOException e) {
            // Nothing was written through it, and the lock ends with the process at the latest.
        }
    }

    private void write() {
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            OutputFile.at(file, List.of())
                    .write(out -> JsonOutput.stream(out, json -> Binding.JSON.writeTree(json, values)));
        } catch (IOException e) {
            stopSaving("Cannot write " + file + ": " + FileErrors.cause(e) + ".");
        } catch (KeyheatException e) {
            stopSaving(String.valueOf(e.getMessage()));
        }
    }

    private void read() {
        try {
            if (!(parse(Files.readAllBytes(file)) instanceof ObjectNode stored)
                    || !stored.path("version").isInt()) {
                setAside();
            } else if (stored.path("version").intValue() > VERSION) {
                stopSaving(file + " is from a newer Keyheat, so it is left as it is.");
            } else {
                values = stored;
            }
        } catch (NoSuchFileException firstRun) {
            // There is nothing to remember yet.
        } catch (IOException e) {
            stopSaving("Cannot read " + file + ": " + FileErrors.cause(e) + ".");
        }
    }

    private static JsonNode parse(byte[] content) {
        try {
            return JsonDocuments.parse(content);
        } catch (IOException damaged) {
            return JsonNodeFactory.instance.missingNode();
        }
    }

    private void setAside() throws IOException {
        Path aside = file.resolveSibling(file.getFileName() + ".damaged");
        for (int copy = 2; Files.exists(aside); copy++) {
            aside = file.resolveSibling(file.getFileName() + ".damaged-" + copy);
        }
        Files.move(file, aside);
        onTrouble.accept(
                file.getFileName() + " was damaged, so Keyheat started afresh. The old file is now " + aside + ".");
    }

    private void stopSaving(String why) {
        saves = false;
        onTrouble.accept(why + " Changes are not remembered.");
    }
}
