package dev.keyheat.ingest;

import dev.keyheat.access.Clock;
import dev.keyheat.access.Placement;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Meta's kvcache traces: CSV in which {@code op_count} is a weight. The 2022 form has no times. */
final class MetaFormat implements LogFormat {
    private static final CsvFormat CSV = new CsvFormat("csv");

    @Override
    public String name() {
        return "meta";
    }

    @Override
    public boolean recognises(Head head) {
        return columns(head).containsAll(List.of("key", "op", "op_count", "key_size"));
    }

    @Override
    public Layout layout(Head head, ReadOptions options, List<String> earlierHeader) {
        Layout csv = CSV.layout(head, withDefaults(head, options), earlierHeader);
        // The traces' clocks are offset to hide when they were taken.
        Clock clock = csv.clock() == Clock.WALL ? Clock.RELATIVE : csv.clock();
        return new Layout(
                clock,
                Placement.HASH,
                1,
                csv.start(),
                csv.cutter(),
                csv.inOrder(),
                csv.readers(),
                csv.header(),
                csv.warnings());
    }

    @Override
    public boolean takes(ReadOption option) {
        return true;
    }

    @Override
    public Optional<Sample> sample(Head head, ReadOptions options) {
        return CSV.sample(head, options);
    }

    @Override
    public ReadOptions withDefaults(Head head, ReadOptions options) {
        return options.withDefault(
                        ReadOption.TIME_COLUMN, columns(head).contains("op_time") ? "op_time" : ReadOption.NONE)
                .withDefault(ReadOption.TIME_UNIT, "s")
                .withDefault(ReadOption.COUNT_COLUMN, "op_count");
    }

    private static List<String> columns(Head head) {
        return List.of(head.lines().get(0).toLowerCase(Locale.ROOT).split("[^a-z_]+", -1));
    }
}
