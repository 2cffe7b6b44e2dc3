package dev.keyheat.heatmap.internal;

import dev.keyheat.access.RowKey;
import dev.keyheat.schema.internal.model.Encoding;
import java.math.BigInteger;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One way to round a field's values, so that an axis can be marked at every ten seconds or every thousand ids. */
@FunctionalInterface
public interface RoundStep {
    /** Something that is equal for the values of one step. For a time, the {@link KeyTime} at which the step starts. */
    Object round(RowKey value);

    /** The steps for a field of which some values are given in order, coarsest first. */
    static Stream<RoundStep> among(Encoding encoding, List<RowKey> values, ZoneId zone) {
        RowKey first = values.get(0);
        RowKey last = values.get(values.size() - 1);
        Optional<KeyTime> start = KeyTime.of(encoding, first, zone);
        Optional<KeyTime> end = KeyTime.of(encoding, last, zone);
        if (start.isPresent() && end.isPresent() && !start.equals(end)) {
            return ofTimes(encoding, zone);
        }
        boolean isNumber = encoding instanceof Encoding.BigEndian && first.length() <= Long.BYTES;
        return isNumber ? ofNumbers(encoding, zone) : ofText(values, first.sharedLength(last));
    }

    private static Stream<RoundStep> ofTimes(Encoding encoding, ZoneId zone) {
        // Each value is rounded by many steps, and decoding it is the slow part.
        Map<RowKey, Optional<KeyTime>> decoded = new HashMap<>();
        return Stream.of(
                        Map.entry(ChronoUnit.YEARS, List.of(100, 50, 20, 10, 5, 2, 1)),
                        Map.entry(ChronoUnit.MONTHS, List.of(6, 3, 1)),
                        Map.entry(ChronoUnit.DAYS, List.of(7, 2, 1)),
                        Map.entry(ChronoUnit.HOURS, List.of(12, 6, 3, 2, 1)),
                        Map.entry(ChronoUnit.MINUTES, List.of(30, 15, 10, 5, 2, 1)),
                        Map.entry(ChronoUnit.SECONDS, List.of(30, 15, 10, 5, 2, 1)),
                        Map.entry(ChronoUnit.MILLIS, List.of(500, 200, 100, 50, 20, 10, 5, 2, 1)))
                .flatMap(unit -> unit.getValue().stream()
                        .map(count -> value -> decoded.computeIfAbsent(value, raw -> KeyTime.of(encoding, raw, zone))
                                .<Object>map(time -> time.rounded(count, unit.getKey()))
                                .orElse(value)));
    }

    private static Stream<RoundStep> ofNumbers(Encoding encoding, ZoneId zone) {
        Map<RowKey, BigInteger> decoded = new HashMap<>();
        int digitsOfALong = 19;
        return IntStream.iterate(digitsOfALong, power -> power >= 0, power -> power - 1)
                .mapToObj(BigInteger.TEN::pow)
                .flatMap(power -> Stream.of(5, 2, 1).map(BigInteger::valueOf).map(power::multiply))
                .map(step -> value -> value.length() == 0 || value.length() > Long.BYTES
                        ? value
                        : decoded.computeIfAbsent(value, raw -> new BigInteger(encoding.show(raw, zone)))
                                .divide(step));
    }

    /** Text is rounded to ever more leading bytes. A decimal digit goes by fives and by twos before ones. */
    private static Stream<RoundStep> ofText(List<RowKey> values, int shared) {
        int longest = values.stream().mapToInt(RowKey::length).max().orElse(0);
        return IntStream.range(shared, longest).boxed().flatMap(last -> {
            boolean decimal =
                    values.stream().allMatch(value -> value.length() <= last || Character.isDigit(value.byteAt(last)));
            return (decimal ? Stream.of(5, 2, 1) : Stream.of(1)).map(by -> value -> leadingBytes(value, last, by));
        });
    }

    private static RowKey leadingBytes(RowKey value, int last, int lastBy) {
        byte[] kept = value.slice(0, Math.min(value.length(), last + 1)).toBytes();
        if (kept.length > last) {
            kept[last] = (byte) (kept[last] - Math.floorMod(kept[last] - '0', lastBy));
        }
        return RowKey.of(kept);
    }
}
