package dev.keyheat.cli;

import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.heatmap.GridSpec;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.index.AccessIndex;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that say how a log is bucketed. */
final class ViewOptions {
    @Option(
            names = "--metric",
            paramLabel = "NAME",
            converter = MetricName.class,
            description = "ops (the default), reads, writes, bytes-read, bytes-written, mean-latency, max-latency,"
                    + " distinct-rows or rows-scanned.")
    private Metric metric = Metric.OPERATIONS;

    @Option(
            names = "--bands",
            paramLabel = "N",
            converter = UpToAThousand.class,
            description = "How many bands of keys, 1 to 1000. Default: what suits the log.")
    private int bands = GridSpec.AUTOMATIC;

    @Option(
            names = "--depth",
            paramLabel = "N",
            converter = UpToAThousand.class,
            description = "A band for each prefix of N segments.")
    private int depth = GridSpec.AUTOMATIC;

    @Option(
            names = "--window",
            paramLabel = "LENGTH",
            converter = Length.class,
            description = "The length of a window, such as 500ms, 10s, 5min, 1h or 1d. Default: what suits the log.")
    private long window = GridSpec.AUTOMATIC;

    GridSpec spec(AccessIndex index, Terminal terminal) {
        metric.lackIn(index).ifPresent(lack -> {
            throw new KeyheatException("Cannot show " + metric.id() + " for "
                    + index.info().name() + ": the log has no " + lack + ". Choose another --metric.");
        });
        if (window != GridSpec.AUTOMATIC && window < index.clockStep()) {
            terminal.warn("The log's clock moves in steps of " + Figures.duration((double) index.clockStep())
                    + ", so windows are that long. Shorter ones would show stripes that are not there.");
        }
        return GridSpec.of(index).withMetric(metric).withBuckets(bands, depth, window);
    }

    static final class MetricName implements ITypeConverter<Metric> {
        @Override
        public Metric convert(String text) {
            String name = text.toLowerCase(Locale.ROOT).replace('_', '-');
            return Arrays.stream(Metric.values())
                    .filter(metric -> metric.id().equals(name) || metric.label().equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow(() -> new TypeConversionException("'" + text + "' is not one of "
                            + Arrays.stream(Metric.values()).map(Metric::id).collect(Collectors.joining(", "))));
        }
    }

    static final class UpToAThousand implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            if (!text.matches("0*([1-9]\\d{0,2}|1000)")) {
                throw new TypeConversionException("'" + text + "' is not a whole number from 1 to 1000");
            }
            return Integer.valueOf(text);
        }
    }

    static final class Length implements ITypeConverter<Long> {
        private static final Pattern SPELLING = Pattern.compile("(\\d{1,6}(?:\\.\\d+)?) ?([a-z]+)");
        private static final Map<String, Long> UNITS =
                Map.of("ms", 1L, "s", 1_000L, "m", 60_000L, "min", 60_000L, "h", 3_600_000L, "d", 86_400_000L);

        @Override
        public Long convert(String text) {
            Matcher parts = SPELLING.matcher(text.toLowerCase(Locale.ROOT));
            long millis = parts.matches()
                    ? new BigDecimal(parts.group(1))
                            .multiply(BigDecimal.valueOf(UNITS.getOrDefault(parts.group(2), 0L)))
                            .longValue()
                    : 0;
            if (millis == 0) {
                throw new TypeConversionException("'" + text + "' is not a length like 500ms, 10s, 5min, 1h or 1d");
            }
            return millis;
        }
    }
}
