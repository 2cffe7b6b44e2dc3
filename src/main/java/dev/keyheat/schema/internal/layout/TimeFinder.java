package dev.keyheat.schema.internal.layout;

import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.time.Dates;
import dev.keyheat.schema.internal.model.CompactDate;
import dev.keyheat.schema.internal.model.Digits;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.Epoch;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.schema.internal.model.WrittenDate;
import dev.keyheat.template.internal.KeyPattern;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a time among a key's bytes: a number, in any common base and unit, that comes out near the time of its access.
 * One key can match by chance, so most must agree.
 */
public final class TimeFinder {
    /**
     * A time that was found.
     *
     * @param start where it starts; if negative, counted back from the end
     * @param distance how far it usually is from the time of its access, in milliseconds
     * @param jitter how much that distance varies. The finer a time follows the clock, the less it does
     * @param agreeing how many of the keys that were tried have it there
     */
    record Found(int start, int width, Encoding encoding, double distance, double jitter, int agreeing) {}

    /** Where the log has no dates, a decimal time within some 15 years of 2025 counts. */
    private static final double MIDDLE_OF_OUR_TIME = 1.74e12;

    private static final double NEAR_IF_UNDATED = 15 * 365.0 * Dates.DAY;
    private static final double AGREEING = 0.85;
    private static final int KEYS_TRIED = 60;
    private static final int FURTHEST_START = 48;

    /** Two readings of the same bytes are about as near as each other; a chance reading is far worse. */
    private static final double AS_NEAR_FACTOR = 4;

    /** So many digits behind a time may be an id that was written on with no delimiter. */
    private static final int DIGITS_OF_AN_ID = 5;

    /** So many digits further on, a number changes fast enough for even a short log to show all ten. */
    private static final int FURTHER_DIGITS = 2;

    /** A shorter time must be a number by itself. In June 2025, a date starts with the number of its own day. */
    private static final int FEWEST_DIGITS_AMONG_OTHERS = 8;

    private static final String CENTURY = "20";
    private static final Pattern LETTERS = Pattern.compile("\\p{Alpha}+");

    private TimeFinder() {}

    /** The encoding in which each value is a time and nothing more, if there is one. */
    public static Optional<Encoding> whole(Values values) {
        int width = values.width();
        return choose(
                        values,
                        readings(values, IntStream.of(0))
                                .filter(found -> found.width == width)
                                .toList())
                .map(Found::encoding);
    }

    /** Whether each value starts with a time, in any spelling. */
    public static boolean areTimes(Values values) {
        return new Cutter(Marks.ANY).cut(values).get(0).encoding().isTime();
    }

    static boolean holdATime(Values values) {
        return new Cutter(Marks.ANY)
                .cut(values).stream().anyMatch(piece -> piece.encoding().isTime());
    }

    /** Whether each value is a date with marks between its numbers, or a time of day. */
    public static boolean areWrittenDates(Values values) {
        List<Piece> pieces = new Cutter(Marks.ANY).cut(values);
        return pieces.size() == 1 && pieces.get(0).encoding().isDate();
    }

    /** Whether each value is a year and a month with nothing between them, and near its access. */
    static boolean areMonths(Values values) {
        return values.hasDates()
                && values.width() == "yyyyMM".length()
                && lags(values, new WrittenDate(), 0, null, Spelling.NEAR).length > 0;
    }

    /** Whether each value is a written date of the days around its access. */
    static boolean areRecentDates(Values values) {
        return values.hasDates() && lags(values, new WrittenDate(), 0, null, Spelling.NEAR_IF_SHORT).length > 0;
    }

    /** How far some written dates usually are from their accesses; infinite unless nearly all are within a year or so. */
    static double distanceOfDates(Values values) {
        double[] lags = values.hasDates() ? lags(values, new WrittenDate(), 0, null, Spelling.NEAR) : new double[0];
        return lags.length == 0
                ? Double.POSITIVE_INFINITY
                : Sampling.median(Arrays.stream(lags).map(Math::abs));
    }

    /** The time that some values hold at one place from their start, or else from their end. */
    static Optional<Found> find(Values values) {
        int reach = Math.min(FURTHEST_START, values.shortest());
        IntStream starts = IntStream.range(0, reach);
        if (values.width() == KeyPattern.OPEN) {
            starts = IntStream.concat(starts, IntStream.range(-reach, 0));
        }
        return choose(values, readings(values, starts).toList());
    }

    /** How much the distance between some values' times and their accesses varies; 0 if the log has no dates. */
    static double jitter(Values values, Encoding encoding) {
        return values.hasDates() ? jitter(lags(values, encoding, 0, null, Double.MAX_VALUE)) : 0;
    }

    private static Optional<Found> choose(Values values, List<Found> readings) {
        double nearest = readings.stream().mapToDouble(Found::distance).min().orElse(0);
        List<Found> likely = readings.stream()
                .filter(found -> !values.hasDates() || found.distance <= AS_NEAR_FACTOR * nearest + Dates.DAY)
                .toList();
        return likely.stream()
                .filter(found -> likely.stream().noneMatch(other -> isBetterAlone(values, other, found)))
                .max(Comparator.comparingInt(Found::width)
                        .thenComparingInt(Found::agreeing)
                        .thenComparingDouble(found -> -found.distance));
    }

    /** The start of a long time is a time too. It stands alone if what follows it is no finer part of it. */
    private static boolean isBetterAlone(Values values, Found shorter, Found longer) {
        if (shorter.start != longer.start
                || shorter.width >= longer.width
                || shorter.encoding.isBinary()
                || 2 * longer.jitter < shorter.jitter) {
            return false;
        }
        Values behind = values.slice(longer.start, null).slice(longer.width, null);
        if (!behind.nearlyAll(TimeFinder::startsWithNoDigit)) {
            return true;
        }
        List<String> extra = values.slice(longer.start, null)
                .slice(shorter.width, longer.width)
                .present();
        long distinct = extra.stream().distinct().count();
        boolean worsens = longer.jitter > 2 * shorter.jitter + 1_000;
        boolean recurs = distinct > 1
                && distinct < 0.95 * extra.size()
                && !extra.stream().allMatch(text -> text.endsWith("00"));
        return worsens || (longer.width - shorter.width >= DIGITS_OF_AN_ID && recurs);
    }

    private static Stream<Found> readings(Values values, IntStream starts) {
        List<String> few = Sampling.spread(values.present(), 3);
        List<Spelling> spellings = Spelling.ALL.stream()
                .filter(spelling ->
                        (spelling.digits() == Digits.BYTES) == values.isBinary() || spelling.digits() == Digits.DECIMAL)
                .filter(spelling ->
                        values.hasDates() || (spelling.digits() == Digits.DECIMAL && spelling.near() == Spelling.NEAR))
                .toList();
        return starts.boxed().mapMulti((start, found) -> {
            for (Spelling spelling : spellings) {
                if (isWrittenInAny(few, start, spelling)) {
                    read(values, start, spelling).ifPresent(found);
                }
            }
        });
    }

    private static boolean isWrittenInAny(List<String> texts, int start, Spelling spelling) {
        for (String text : texts) {
            int from = start < 0 ? text.length() + start : start;
            if (from >= 0
                    && from + spelling.width() <= text.length()
                    && spelling.digits().writes(text.substring(from, from + spelling.width()))) {
                return true;
            }
        }
        return false;
    }

    private static Optional<Found> read(Values values, int start, Spelling spelling) {
        double[] lags = lags(
                values,
                spelling.encoding(),
                start,
                spelling.width(),
                values.hasDates() ? spelling.near() : NEAR_IF_UNDATED);
        return lags.length == 0 || isChance(values, start, spelling, lags)
                ? Optional.empty()
                : Optional.of(new Found(
                        start,
                        spelling.width(),
                        spelling.encoding(),
                        Sampling.median(Arrays.stream(lags).map(Math::abs)),
                        values.hasDates() ? jitter(lags) : 0,
                        lags.length));
    }

    /** Keys that share their bytes agree with each other whatever those bytes are, so that agreement proves little. */
    private static boolean isChance(Values values, int start, Spelling spelling, double[] lags) {
        Values fromItsStart = values.slice(start, null);
        Values written = fromItsStart.slice(0, spelling.width());
        if (spelling.digits() == Digits.BYTES) {
            boolean insideAWord =
                    start != 0 && values.slice(start - 1, null).slice(0, 2).nearlyAll(LETTERS);
            return (written.isConstant() || insideAWord) && Math.abs(lags[0]) > Spelling.NEAR_IF_SHORT;
        }
        // A padded serial number holds some reversed time or other among its digits.
        if (spelling.encoding() instanceof Epoch epoch
                && epoch.reversed()
                && start != 0
                && Math.abs(lags[0]) > Spelling.NEAR_IF_SHORT
                && !values.slice(start - 1, null).nearlyAll(TimeFinder::startsWithNoDigit)) {
            return true;
        }
        // Behind its century, a short year is the end of a whole one, and only the whole date's reading counts.
        if (spelling.encoding() instanceof CompactDate date
                && date.pattern().startsWith("yyM")
                && (start < 0 || start >= CENTURY.length())
                && values.slice(start - CENTURY.length(), null).nearlyAll(text -> text.startsWith(CENTURY))) {
            return true;
        }
        if (spelling.width() < FEWEST_DIGITS_AMONG_OTHERS) {
            return !fromItsStart.slice(spelling.width(), null).nearlyAll(TimeFinder::startsWithNoDigit)
                    || (start != 0 && !values.slice(start - 1, null).nearlyAll(TimeFinder::startsWithNoDigit));
        }
        // Somewhere in a digest that all keys share, or in the start of a long serial number, some hex digits come out
        // as a time.
        if (spelling.digits() != Digits.DECIMAL
                && standsStill(written, spelling)
                && Math.abs(lags[0]) > Spelling.NEAR_IF_SHORT) {
            return true;
        }
        // The start of a long decimal number changes too slowly to show that it never has a letter.
        return spelling.digits() != Digits.DECIMAL
                && (lacksLetters(written, spelling.width())
                        || lacksLetters(fromItsStart, spelling.width() + FURTHER_DIGITS));
    }

    /** Whether all the times that some values tell lie within a second. */
    private static boolean standsStill(Values written, Spelling spelling) {
        LongSummaryStatistics times = written.present().stream()
                .flatMapToLong(text -> spelling.encoding().millis(Span.bytes(text)).stream())
                .summaryStatistics();
        return times.getMax() - times.getMin() < 1_000;
    }

    private static boolean startsWithNoDigit(String text) {
        return text.isEmpty() || !Character.isDigit(text.charAt(0));
    }

    /** Whether some values are all decimal behind what they share, though one of their first so many digits runs through all ten. */
    private static boolean lacksLetters(Values values, int digits) {
        int shared = (int) IntStream.range(0, digits)
                .takeWhile(at -> values.slice(at, at + 1).isConstant())
                .count();
        return values.slice(shared, null).present().stream().allMatch(Digits.DECIMAL::writes)
                && IntStream.range(shared, digits)
                        .anyMatch(at -> values.slice(at, at + 1).present().stream()
                                        .distinct()
                                        .count()
                                == Digits.DECIMAL.base());
    }

    /** How far each of some keys' times is behind its access; none unless most of them are near it. */
    private static double[] lags(Values values, Encoding encoding, int start, @Nullable Integer width, double near) {
        int tried = Math.min(KEYS_TRIED, values.size());
        int missesLeft = (int) ((1 - AGREEING) * tried);
        DoubleStream.Builder lags = DoubleStream.builder();
        for (int i = 0; i < tried; i++) {
            int key = (int) ((long) i * values.size() / tried);
            String text = values.at(key);
            if (text == null) {
                continue;
            }
            int from = Math.max(0, Math.min(text.length(), start < 0 ? text.length() + start : start));
            int to = width == null ? text.length() : Math.min(text.length(), from + width);
            OptionalLong time = encoding.millis(Span.bytes(text.substring(from, to)));
            double lag = (values.hasDates() ? (double) values.time(key) : MIDDLE_OF_OUR_TIME) - (double) time.orElse(0);
            if (time.isPresent() && Math.abs(lag) < near) {
                lags.add(lag);
            } else if (--missesLeft < 0) {
                return new double[0];
            }
        }
        return lags.build().toArray();
    }

    private static double jitter(double[] lags) {
        double usual = Sampling.median(Arrays.stream(lags));
        return Sampling.quantile(Arrays.stream(lags).map(lag -> Math.abs(lag - usual)), 0.75);
    }
}
