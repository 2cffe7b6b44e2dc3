package dev.keyheat.ingest.internal.format;

import dev.keyheat.access.internal.time.TimeUnits;
import dev.keyheat.ingest.ReadOption;
import dev.keyheat.ingest.ReadOptions;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Gives the values of {@link ReadOptions}, which are held as they were typed, as the types that readers need. */
public final class OptionValues {
    private OptionValues() {}

    /** An option whose choices are the names of an enum's constants. */
    public static <E extends Enum<E>> Optional<E> choice(ReadOptions options, ReadOption option, Class<E> type) {
        return options.get(option).map(value -> Enum.valueOf(type, value.toUpperCase(Locale.ROOT)));
    }

    public static Optional<TimeUnit> unit(ReadOptions options, ReadOption option) {
        return options.get(option).flatMap(TimeUnits::named);
    }

    /** The options, with values for those that the user has not set. */
    public static ReadOptions withDefaults(ReadOptions options, Map<ReadOption, String> defaults) {
        Map<ReadOption, String> values = new HashMap<>(defaults);
        values.putAll(options.values());
        return new ReadOptions(values, options.strict());
    }
}
