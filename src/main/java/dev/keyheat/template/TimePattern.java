package dev.keyheat.template;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.time.Dates;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A date pattern such as {@code yyyyMMdd'T'HHmmss'Z'}. Only fixed-width numbers are offered: they sort, and read the
 * same in every language and locale.
 */
public record TimePattern(String text, List<Piece> pieces) {
    /** How <code>{time}</code> is spelt when no filter says otherwise. */
    public static final TimePattern DEFAULT = parse("yyyyMMdd'T'HHmmss.SSS'Z'", 0, 24);

    /** A number of the date, or text between two. */
    public sealed interface Piece {}

    public record Literal(RowKey bytes) implements Piece {}

    public enum Unit implements Piece {
        YEAR("yyyy"),
        YEAR_OF_CENTURY("yy"),
        MONTH("MM"),
        DAY("dd"),
        HOUR("HH"),
        MINUTE("mm"),
        SECOND("ss"),
        MILLISECOND("SSS");

        private final String letters;

        Unit(String letters) {
            this.letters = letters;
        }

        public int width() {
            return letters.length();
        }
    }

    public TimePattern {
        pieces = List.copyOf(pieces);
    }

    /** Parses the stretch of a template that holds a pattern. */
    static TimePattern parse(String template, int start, int end) {
        List<Piece> pieces = new ArrayList<>();
        for (int at = start; at < end; ) {
            int next = at + 1;
            char first = template.charAt(at);
            if (first == '\'') {
                int closing = template.indexOf('\'', next);
                if (closing < 0 || closing >= end) {
                    throw new TemplateException(template, at, end, "This quote is never closed.");
                }
                pieces.add(new Literal(RowKey.of(closing == next ? "'" : template.substring(next, closing))));
                next = closing + 1;
            } else if (isLetter(first)) {
                while (next < end && template.charAt(next) == first) {
                    next++;
                }
                pieces.add(unit(template, at, next));
            } else {
                next = template.offsetByCodePoints(at, 1);
                pieces.add(new Literal(RowKey.of(template.substring(at, next))));
            }
            at = next;
        }
        if (pieces.stream().noneMatch(Unit.class::isInstance)) {
            throw new TemplateException(template, start, end, "format needs a pattern, as in format:yyyyMMddHH.");
        }
        refuseMonthForMinute(pieces, template, start, end);
        return new TimePattern(template.substring(start, end), pieces);
    }

    /** Such a slip would give keys that look right and do not sort by time. */
    private static void refuseMonthForMinute(List<Piece> pieces, String template, int start, int end) {
        List<Piece> units = pieces.stream().filter(Unit.class::isInstance).toList();
        if (Collections.indexOfSubList(units, List.of(Unit.MINUTE, Unit.DAY)) >= 0 && !units.contains(Unit.MONTH)) {
            throw new TemplateException(template, start, end, "mm is the minute. For the month, write MM.");
        }
        if (Collections.indexOfSubList(units, List.of(Unit.DAY, Unit.HOUR, Unit.MONTH)) >= 0) {
            throw new TemplateException(template, start, end, "MM is the month. For the minute, write mm.");
        }
    }

    private static boolean isLetter(char character) {
        return character < 0x80 && Character.isLetter(character);
    }

    private static Unit unit(String template, int start, int end) {
        String letters = template.substring(start, end);
        for (Unit unit : Unit.values()) {
            if (unit.letters.equals(letters.replace('u', 'y'))) {
                return unit;
            }
        }
        throw new TemplateException(
                template,
                start,
                end,
                "A time pattern has no " + letters
                        + ". Use yyyy, yy, MM, dd, HH, mm, ss and SSS, and put other letters in 'quotes'.");
    }

    void write(long time, KeyBuffer out) {
        int date = Dates.dateOf(Math.floorDiv(time, Dates.DAY));
        int millis = (int) Math.floorMod(time, Dates.DAY);
        for (int i = 0; i < pieces.size(); i++) {
            if (pieces.get(i) instanceof Unit unit) {
                int width = unit.width();
                int value = switch (unit) {
                    case YEAR -> date / 10_000;
                    case YEAR_OF_CENTURY -> date / 10_000 % 100;
                    case MONTH -> date / 100 % 100;
                    case DAY -> date % 100;
                    case HOUR -> millis / 3_600_000;
                    case MINUTE -> millis / 60_000 % 60;
                    case SECOND -> millis / 1_000 % 60;
                    case MILLISECOND -> millis % 1_000;
                };
                out.addDecimal(value, width);
            } else {
                out.add(((Literal) pieces.get(i)).bytes());
            }
        }
    }
}
