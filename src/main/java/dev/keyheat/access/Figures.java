package dev.keyheat.access;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/** Numbers as people read them, the same in the window, in pictures and on the command line, in any locale. */
public final class Figures {
    private static final MathContext THREE_DIGITS = new MathContext(3);
    private static final String[] MAGNITUDES = {"", "k", "M", "G", "T", "P", "E"};

    private Figures() {}

    /** {@code 240,000}. */
    public static String whole(long number) {
        // A formatter looks up its symbols anew each time, and a pane shows a hundred numbers.
        StringBuilder text = new StringBuilder().append(number);
        for (int at = text.length() - 3; at > (number < 0 ? 1 : 0); at -= 3) {
            text.insert(at, ',');
        }
        return text.toString();
    }

    /** {@code 1 key}, {@code 1,368 keys}, {@code 2 accesses}. */
    public static String counted(long number, String noun) {
        String ending = number == 1 ? "" : noun.endsWith("s") || noun.endsWith("x") ? "es" : "s";
        return whole(number) + " " + noun + ending;
    }

    /** {@code a, b or c}, with the given word before the last. */
    public static String listed(List<String> items, String conjunction) {
        int last = items.size() - 1;
        return last < 1
                ? String.join("", items)
                : String.join(", ", items.subList(0, last)) + " " + conjunction + " " + items.get(last);
    }

    /** How many times one amount holds another: {@code 2.5}, {@code 1,182}, {@code 4.9 million}. */
    public static String ratio(double times) {
        if (times >= 1e6) {
            return times >= 1e9 ? twoDigits(times / 1e9) + " billion" : twoDigits(times / 1e6) + " million";
        }
        return times >= 1 ? twoDigits(times) : compact(times);
    }

    /** {@code 1.0}, {@code 8.7}. */
    public static String oneDecimal(double number) {
        return String.format(Locale.ROOT, "%,.1f", number);
    }

    /** Three digits at most: {@code 0.25}, {@code 807}, {@code 12.5k}, {@code 3M}. */
    public static String compact(double number) {
        return scaled(number, "");
    }

    /** Per second, minute, hour or day, whichever first makes it 1 or more: {@code 12.5k/s}, {@code 2.01/min}. */
    public static String rate(double perSecond) {
        return rate(perSecond, perSecond);
    }

    /** A rate in the unit that suits a smaller one, so that a reader can compare the two. */
    public static String rate(double perSecond, double smaller) {
        if (smaller >= 1 || smaller == 0) {
            return compact(perSecond) + "/s";
        } else if (smaller * 60 >= 1) {
            return compact(perSecond * 60) + "/min";
        }
        return smaller * 3_600 >= 1 ? compact(perSecond * 3_600) + "/h" : compact(perSecond * 86_400) + "/day";
    }

    /** {@code 512 B}, {@code 1.5 kB}, {@code 700 MB}. */
    public static String bytes(double bytes) {
        return scaled(bytes, " ") + "B";
    }

    /** A share of 1 as {@code 8.07%} or {@code 0.47%}; a share that is not quite none or all never reads as either. */
    public static String percent(double share) {
        if (share > 0 && share < 0.0001) {
            return "<0.01%";
        }
        if (share > 0 && share < 0.01) {
            return threeDigits(BigDecimal.valueOf(100 * share)
                            .round(new MathContext(2))
                            .doubleValue()) + "%";
        }
        return share < 1 && share > 0.999 ? ">99.9%" : threeDigits(100 * share) + "%";
    }

    /** {@code 0.25 ms}, {@code 40 ms}, {@code 1.5 s}, {@code 1 min 20 s}, {@code 3 d 12 h}, {@code 5 y}. A year is 365 days. */
    public static String duration(double millis) {
        if (millis < 999.5) {
            return threeDigits(millis) + " ms";
        } else if (millis < 59_950) {
            return threeDigits(millis / 1_000) + " s";
        }
        long seconds = Math.round(millis / 1_000);
        long minutes = Math.round(millis / 60_000);
        long hours = Math.round(millis / 3_600_000);
        if (seconds < 3_600) {
            return twoUnits(seconds / 60, "min", seconds % 60, "s");
        } else if (minutes < 24 * 60) {
            return twoUnits(minutes / 60, "h", minutes % 60, "min");
        }
        return hours < 365 * 24 ? twoUnits(hours / 24, "d", hours % 24, "h") : twoDigits(hours / (365.0 * 24)) + " y";
    }

    private static String twoUnits(long large, String largeUnit, long small, String smallUnit) {
        return large + " " + largeUnit + (small == 0 ? "" : " " + small + " " + smallUnit);
    }

    private static String twoDigits(double number) {
        return number >= 10 ? whole(Math.round(number)) : threeDigits(Math.round(10 * number) / 10.0);
    }

    private static String scaled(double number, String gap) {
        int magnitude = 0;
        double rest = number;
        while (Math.abs(rest) >= 999.5 && magnitude < MAGNITUDES.length - 1) {
            rest /= 1_000;
            magnitude++;
        }
        return threeDigits(rest) + gap + MAGNITUDES[magnitude];
    }

    private static String threeDigits(double number) {
        return BigDecimal.valueOf(number)
                .round(THREE_DIGITS)
                .stripTrailingZeros()
                .toPlainString();
    }
}
