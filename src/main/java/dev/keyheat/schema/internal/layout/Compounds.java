package dev.keyheat.schema.internal.layout;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.keyheat.access.internal.time.Dates;
import dev.keyheat.access.internal.time.TimeScanner;
import dev.keyheat.schema.internal.model.Digits;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.LooseDates;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.schema.internal.model.WrittenDate;
import dev.keyheat.template.internal.KeyPattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** Joins the pieces of values that have punctuation inside them: dates, times with a fraction, UUIDs and addresses. */
final class Compounds {
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final int UUID_PIECES = 5;
    private static final Pattern YEAR_FIRST = Pattern.compile("(19[7-9]|20\\d)\\d(\\d\\d)*(T(\\d\\d)+Z?)?");
    private static final Pattern DATE_PART = Pattern.compile("(\\d\\d){1,3}Z?|\\d\\dT(\\d\\d)+Z?|\\d{3}Z?");
    /** Labels that carry on a date which has none between its own numbers, as in {@code dt=2025-01-15/hour=10}. */
    private static final Pattern TIME_OF_DAY = Pattern.compile("(?i)h|hh|hr|hour|mm|min|minute");

    /** The only fraction of a second that never changes. */
    private static final Pattern ZEROS = Pattern.compile("0+Z?");

    private static final Pattern FRACTION = Pattern.compile("(\\d{3}){1,3}");
    /** A floating-point number is printed with no zeros at its end, where one id in ten has one. */
    private static final Pattern FRACTION_OF_A_FLOAT = Pattern.compile("0|\\d{0,8}[1-9]");

    /** A time with colons, or a whole date with its usual marks, can be nothing else, however old its rows are. */
    private static final Pattern PLAINLY_WRITTEN = Pattern.compile(
            "(.*\\D)?\\d\\d:\\d\\d:\\d\\d.*|.*T\\d\\d:\\d\\d.*|\\d\\d\\D\\d\\d\\D\\d{4}|(19|20)\\d\\d([-/.])\\d\\d\\3\\d\\d");

    /** A time of day and its zone in four digits, as in {@code 10:00:01+0530}. Few ids look like that in every key. */
    private static final Pattern WITH_AN_OFFSET =
            Pattern.compile(".*[T ]\\d\\d:?\\d\\d:?\\d\\d([.,]\\d+)?[-+](0\\d|1[0-4])(00|30|45)");

    private static final Pattern HOUR_AND_MINUTE = Pattern.compile("([01]\\d|2[0-3]):[0-5]\\d");

    private static final Encoding DATE = new WrittenDate();

    /** From the year to the fraction and the zone, each with a label. */
    private static final int MOST_DATE_PIECES = 16;

    /** As in {@code Wed, 15 Jan 2025 10:00:01.250 GMT}. */
    private static final int MOST_LOOSE_PIECES = 10;

    private static final Pattern END_OF_A_LOOSE_DATE =
            Pattern.compile("\\+?\\d+|\\d+\\p{Alpha}{3}\\d+|\\d*W\\d\\d|(?i:[ap]m)|GMT|UTC");

    /** A further part of a date never makes it follow the clock worse, but for rounding. An id there does. */
    private static final double JITTER_TOLERANCE = 1.1;

    private static final int DIGITS_TO_THE_SECOND = "yyyyMMddHHmmss".length();

    private static final int DIGITS_TO_THE_DAY = "yyyyMMdd".length();

    /** A date whose rows are written all day long strays from the clock by some nine hours, and by over three in any working day. */
    private static final long JITTER_OVER_A_DAY = Dates.DAY / 8;

    private Compounds() {}

    static List<Piece> join(List<Piece> pieces) {
        List<Piece> joined = new ArrayList<>();
        for (int at = 0; at < pieces.size(); ) {
            List<Piece> ahead = pieces.subList(at, Math.min(pieces.size(), at + MOST_DATE_PIECES));
            int count = dateLength(ahead);
            Encoding encoding = DATE;
            Optional<ShortDate> shortDate = count == 0 ? ShortDate.at(ahead) : Optional.empty();
            if (shortDate.isPresent()) {
                count = dateLength(shortDate.get(), ahead);
                encoding = shortDate.get().encoding(Piece.joined(ahead.subList(0, count)));
            } else if (count == 0 && isUuid(ahead)) {
                count = UUID_PIECES;
                encoding = uuidEncoding(Piece.joined(ahead.subList(0, count)));
            } else if (count == 0 && ahead.size() > 1 && isSecondsAndFraction(ahead.get(0), ahead.get(1))) {
                count = 2;
                encoding = TimeFinder.whole(ahead.get(0).values()).orElseThrow();
            }
            Optional<Address> address = count == 0 ? Address.at(ahead, pieces.size()) : Optional.empty();
            joined.add(
                    count == 0
                            ? address.map(found -> found.join(ahead)).orElse(ahead.get(0))
                            : Piece.whole(ahead.get(0).separator(), Piece.joined(ahead.subList(0, count)), encoding));
            at += address.map(Address::pieces).orElse(Math.max(1, count));
        }
        return joined;
    }

    /** How many of some pieces are one date or time of day; 0 if the first starts none. */
    private static int dateLength(List<Piece> pieces) {
        int first = labelLength(pieces, 0);
        int labelled = first > 0 && labelLength(pieces, first + 1) > 0 ? first : 0;
        int byNumbers = pieces.get(labelled).values().nearlyAll(YEAR_FIRST) ? numberedLength(pieces, labelled) : 0;
        int length = Math.max(byNumbers, Math.max(writtenLength(pieces), looseLength(pieces)));
        if (length == 0 && isHourAndMinute(pieces)) {
            return 2;
        }
        return length > 0 && length < pieces.size() && endInAnOffset(pieces.subList(0, length + 1))
                ? length + 1
                : length;
    }

    /** Its time of day is found as that of any other date. */
    private static int dateLength(ShortDate date, List<Piece> pieces) {
        List<Piece> rewritten = new ArrayList<>(pieces.subList(ShortDate.PIECES - 1, pieces.size()));
        rewritten.set(0, Piece.text("", date.yearFirst()));
        return ShortDate.PIECES - 1 + Math.max(1, numberedLength(rewritten, 0));
    }

    /** Two numbers around a colon are one time of day only where other marks part the key's fields. */
    private static boolean isHourAndMinute(List<Piece> pieces) {
        return pieces.size() > 1
                && pieces.stream()
                                .limit(3)
                                .filter(piece -> piece.separator().equals(":"))
                                .count()
                        == 1
                && (pieces.size() > 2 || !pieces.get(0).separator().isEmpty())
                && Piece.joined(pieces.subList(0, 2)).nearlyAll(HOUR_AND_MINUTE);
    }

    private static boolean endInAnOffset(List<Piece> pieces) {
        return Piece.joined(pieces).nearlyAll(WITH_AN_OFFSET);
    }

    /** Of a date with words in it, or with no padding. Other letters behind it are an id, and no zone. */
    private static int looseLength(List<Piece> pieces) {
        int length = 0;
        for (int count = 1; count <= Math.min(MOST_LOOSE_PIECES, pieces.size()); count++) {
            Values last = pieces.get(count - 1).values();
            boolean ends = last.nearlyAll(END_OF_A_LOOSE_DATE);
            length = ends
                            && Piece.joined(pieces.subList(0, count))
                                    .nearlyAll(text -> LooseDates.millis(text).isPresent())
                    ? count
                    : length;
        }
        return length;
    }

    private static int writtenLength(List<Piece> pieces) {
        TimeScanner scanner = new TimeScanner();
        Values text = pieces.get(0).values();
        if (!text.nearlyAll(value -> !value.isEmpty() && Character.isDigit(value.charAt(0)))) {
            return 0;
        }
        int length = 0;
        for (int count = 2; count <= pieces.size(); count++) {
            text = text.followedBy(
                    pieces.get(count - 1).separator(), pieces.get(count - 1).values());
            boolean written = text.nearlyAll(
                    value -> scanner.endOfDate(value.getBytes(ISO_8859_1), 0, value.length()) == value.length()
                            && PLAINLY_WRITTEN.matcher(value).matches());
            length = written ? count : length;
        }
        return length;
    }

    /** A year, and as many further numbers as make a date that follows the clock no worse than before. */
    private static int numberedLength(List<Piece> pieces, int year) {
        Values text = pieces.get(year).values();
        if (!isDate(text)) {
            return 0;
        }
        int count = year + 1;
        for (int next = count; next < pieces.size(); next = count) {
            int label = labelLength(pieces, next);
            next += label > 0
                            && (year > 0
                                    || pieces.get(next + label - 1).values().nearlyAll(TIME_OF_DAY))
                    ? label
                    : 0;
            Values longer = Piece.joined(pieces.subList(0, next + 1));
            if (!pieces.get(next).values().nearlyAll(DATE_PART)
                    || pieces.get(next).values().width() == KeyPattern.OPEN
                    || startsADate(pieces.subList(next, pieces.size()))
                    || !isDate(longer)
                    || !isFinerPart(text, longer, pieces.get(next))) {
                break;
            }
            text = longer;
            count = next + 1;
        }
        // One number alone is for the time finder to judge. It looks for no month, which starts every longer date.
        return count > year + 1 || !text.nearlyAll(Digits.DECIMAL::writes) || TimeFinder.areMonths(text) ? count : 0;
    }

    /** Behind a day, the year of a whole time would pass for an hour and a minute. */
    private static boolean startsADate(List<Piece> pieces) {
        return writtenLength(pieces) > 0 && pieces.get(0).values().nearlyAll(YEAR_FIRST);
    }

    private static boolean isFinerPart(Values date, Values longer, Piece part) {
        if (part.values().width() == "DDD".length() && date.nearlyAll(text -> digits(text) == "yyyy".length())) {
            return TimeFinder.areRecentDates(longer);
        }
        double before = TimeFinder.jitter(date, DATE);
        double after = TimeFinder.jitter(longer, DATE);
        // Digits that could be a fraction of a second are as often an id, so they must prove it.
        boolean fraction = part.values().width() == 3 || date.nearlyAll(text -> digits(text) >= DIGITS_TO_THE_SECOND);
        if (fraction && part.values().isConstant() && !part.values().nearlyAll(ZEROS)) {
            return false;
        }
        // Any small, padded number is a moment just after midnight.
        boolean padded = !part.values().isConstant()
                && part.values().nearlyAll(text -> text.length() > 2 && text.startsWith("00"));
        // Where a day's rows are written all through that day, a real hour follows the clock far better, and a salt
        // does not.
        boolean hour = date.nearlyAll(text -> digits(text) == DIGITS_TO_THE_DAY)
                && before > JITTER_OVER_A_DAY
                && before < Dates.DAY
                && !part.values().isConstant();
        boolean mayBeId = (fraction || padded || hour) && !part.separator().equals(".");
        return mayBeId ? 2 * after < before : after <= JITTER_TOLERANCE * before + 1;
    }

    private static long digits(String text) {
        return text.chars().filter(Character::isDigit).count();
    }

    private static boolean isDate(Values text) {
        return text.nearlyAll(value -> DATE.millis(Span.bytes(value)).isPresent());
    }

    /** How many pieces from some place on are the name of the next, as in {@code month=01} or {@code event_hour=10}. */
    private static int labelLength(List<Piece> pieces, int at) {
        for (int last = at;
                last + 1 < pieces.size() && pieces.get(last).values().isConstant();
                last++) {
            String mark = pieces.get(last + 1).separator();
            if (mark.equals("=")) {
                return last + 1 - at;
            } else if (!mark.equals("_")) {
                break;
            }
        }
        return 0;
    }

    private static boolean isUuid(List<Piece> pieces) {
        return pieces.size() >= UUID_PIECES
                && pieces.get(1).separator().equals("-")
                && Piece.joined(pieces.subList(0, UUID_PIECES)).nearlyAll(UUID);
    }

    /** Version 7 starts with the milliseconds, in 12 hex digits around its first dash. */
    private static Encoding uuidEncoding(Values uuids) {
        return TimeFinder.whole(uuids.map(uuid -> uuid.replace("-", "")).slice(0, 12))
                .orElse(Encoding.TEXT);
    }

    /** With no point ahead of them, or in an unusual number, digits are a fraction only if they bring the time far nearer to that of the access. */
    private static boolean followsTheClock(Piece seconds, Piece fraction) {
        Values millis = seconds.values()
                .followedBy(
                        "",
                        fraction.values()
                                .map(digits -> (digits + "00").substring(0, Math.min(3, digits.length() + 2))));
        return TimeFinder.whole(seconds.values())
                .flatMap(coarse -> TimeFinder.whole(millis)
                        .filter(fine ->
                                2 * TimeFinder.jitter(millis, fine) < TimeFinder.jitter(seconds.values(), coarse)))
                .isPresent();
    }

    private static boolean isSecondsAndFraction(Piece seconds, Piece fraction) {
        boolean point = fraction.separator().equals(".");
        return seconds.values().width() == 10
                && (fraction.values().nearlyAll(FRACTION)
                        ? point || followsTheClock(seconds, fraction)
                        : point
                                && (fraction.values().width() == KeyPattern.OPEN
                                        ? fraction.values().nearlyAll(FRACTION_OF_A_FLOAT)
                                        : followsTheClock(seconds, fraction)))
                && TimeFinder.whole(seconds.values()).isPresent();
    }
}
