package dev.keyheat.ui.importing;

import dev.keyheat.ingest.ReadOption;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ui.settings.Settings;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The reading options last chosen for each shape of file, stored under their command line flags. */
final class RememberedOptions {
    private static final String SETTING = "imports";
    private static final int MOST = 100;

    private record Entry(String shape, @Nullable Map<String, String> options) {}

    private final Settings settings;

    RememberedOptions(Settings settings) {
        this.settings = settings;
    }

    ReadOptions of(String shape) {
        Map<String, String> stored = entries()
                .filter(entry -> shape.equals(entry.shape()))
                .findFirst()
                .map(Entry::options)
                .orElse(Map.of());
        ReadOptions options = ReadOptions.DEFAULTS;
        try {
            for (ReadOption option : ReadOption.values()) {
                options = options.with(option, Objects.requireNonNullElse(stored.get(option.flag()), ""));
            }
            return options;
        } catch (IllegalArgumentException fromAnotherRelease) {
            return ReadOptions.DEFAULTS;
        }
    }

    /** Remembering the defaults is forgetting. */
    void put(String shape, ReadOptions options) {
        Map<String, String> stored = new TreeMap<>();
        options.values().forEach((option, value) -> stored.put(option.flag(), value));
        Stream<Entry> newest =
                stored.isEmpty() || shape.isEmpty() ? Stream.empty() : Stream.of(new Entry(shape, stored));
        settings.update(
                SETTING,
                Entry[].class,
                new Entry[0],
                before -> Stream.concat(
                                newest,
                                Arrays.stream(before).filter(entry -> entry != null && !shape.equals(entry.shape())))
                        .limit(MOST)
                        .toArray(Entry[]::new));
    }

    private Stream<Entry> entries() {
        return Arrays.stream(settings.get(SETTING, Entry[].class, new Entry[0])).filter(Objects::nonNull);
    }
}
