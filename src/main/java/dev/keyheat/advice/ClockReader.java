package dev.keyheat.advice;

import dev.keyheat.access.Clock;
import dev.keyheat.access.RowKey;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds a time in a key: a written date, or a number in any common base and unit that comes out near the time of its
 * access, forward or reversed. One key can match by chance, so callers ask for agreement among many.
 */
record ClockReader(Clock clock) {
    private static final double DAY = 86_400_000;
    private static final double NEAR = 400 * DAY;

    /** There are many unusual encodings, and any number is a time of this year in one of them. */
    private static final double NEAR_IF_UNUSUAL = 3 * DAY;

    /** Where the log has no dates, any decimal time within some 15 years of 2025 counts. */
    private static final double MIDDLE_OF_OUR_TIME = 1.74e12;

    private static final int LONGEST_TIME = 32;
    private static final String YEAR = "(?:19|20)\\d\\d";
    private static final String MONTH = "(?:0[1-9]|1[0-2])";
    private static final String DAY_OF_MONTH = "(?:0[1-9]|[12]\\d|3[01])";
    private static final String TIME_OF_DAY =
            "(?:[-T _/:.]?[0-2]\\d(?:[-:/._]?[0-5]\\d(?:[-:/._]?[0-5]\\d(?:[.,]\\d{1,9})?)?)?(?:Z|[-+]\\d\\d:\\d\\d)?)?";
    private static final Pattern DATE = Pattern.compile(YEAR + "([-/._]?)" + MONTH + "\\1" + DAY_OF_MONTH + TIME_OF_DAY
            + "|\\d\\d[-/.]\\d\\d[-/.]" + YEAR + TIME_OF_DAY
            + "|" + YEAR + "-" + MONTH + "(?!\\d)"
            + "|[0-2]\\d:[0-5]\\d(?::[0-5]\\d(?:\\.\\d{1,9})?)?");

    private static final String DIGITS = "0123456789";

    /**
     * One way to write a count of some unit since 1970.
     *
     * @param alphabet its digits in order; empty for raw bytes
     */
    private record Encoding(String alphabet, int length, double millisAUnit) {
        double read(String text, int from) {
            double value = 0;
            for (int at = from; at < from + length; at++) {
                if (equals(UUID_7) && at == from + 8 && text.charAt(at) == '-') {
                    continue;
                }
                int digit =
                        alphabet.isEmpty() ? text.charAt(at) : alphabet.indexOf(Character.toLowerCase(text.charAt(at)));
                if (digit < 0) {
                    return Double.NaN;
                }
                value = value * base() + digit;
            }
            return value;
        }

        int base() {
            return alphabet.isEmpty() ? 256 : alphabet.length();
        }
    }

    private static final String HEX = DIGITS + "abcdef";
    private static final String BASE_36 = HEX + "ghijklmnopqrstuvwxyz";
    private static final String BASE_32 = BASE_36.replaceAll("[ilou]", "");

    /** The milliseconds of a version 7 UUID, which a dash cuts in two. */
    private static final Encoding UUID_7 = new Encoding(HEX, 13, 1);

    /** Longest first, since the start of a long time is a time too. */
    private static final List<Encoding> ENCODINGS = List.of(
            new Encoding(DIGITS, 19, 1e-6),
            new Encoding(DIGITS, 19, 1),
            new Encoding(DIGITS, 16, 1e-3),
            new Encoding(DIGITS, 13, 1),
            new Encoding(DIGITS, 10, 1e3),
            new Encoding(DIGITS, 8, 6e4),
            new Encoding(HEX, 16, 1e-6),
            new Encoding(HEX, 16, 1),
            UUID_7,
            new Encoding(HEX, 12, 1),
            new Encoding(HEX, 11, 1),
            new Encoding(HEX, 8, 1e3),
            new Encoding(BASE_32, 10, 1),
            new Encoding(BASE_36, 8, 1),
            new Encoding("", 8, 1e-6),
            new Encoding("", 8, 1e-3),
            new Encoding("", 8, 1),
            new Encoding("", 8, 1e3),
            new Encoding("", 6, 1),
            new Encoding("", 4, 1e3));

    /** The length of the time that starts at a byte of a key, or 0 if none does. */
    int lengthAt(TimedText key, int start) {
        String text = Span.characters(key.text());
        if (start >= text.length()) {
            return 0;
        }
        Matcher date = DATE.matcher(text).region(start, text.length());
        boolean insideNumber = start > 0 && Character.isDigit(text.charAt(start - 1));
        if (date.lookingAt()) {
            // A date among other digits is believed only if it runs to the second: 20250115-000178 is an invoice.
            boolean runsOn = date.end() < text.length() && Character.isDigit(text.charAt(date.end()));
            if (!(insideNumber || runsOn) || date.end() - start >= 14) {
                return date.end() - start;
            }
        }
        // Four letters read as a time near ours all too easily: "gift" is one in January 2025.
        boolean binary = text.chars().anyMatch(c -> c < ' ' || c > '~');
        return ENCODINGS.stream()
                .filter(encoding -> start + encoding.length <= text.length())
                .filter(encoding -> binary || !encoding.alphabet.isEmpty())
                .filter(encoding -> tellsTime(encoding, encoding.read(text, start), key.time()))
                .mapToInt(Encoding::length)
                .findFirst()
                .orElse(0);
    }

    /** The written date that holds a byte of a key; if there is none, an empty span at that byte. */
    static Span dateAround(RowKey key, int position) {
        return DATE.matcher(Span.characters(key))
                .results()
                .map(date -> new Span(date.start(), date.end()))
                .filter(date -> date.contains(position))
                .findFirst()
                .orElse(new Span(position, position));
    }

    /** The time that most of some keys have around one byte, if they agree on where it starts. */
    Optional<Span> around(List<TimedText> keys, int position) {
        for (int start = Math.max(0, position - LONGEST_TIME); start <= position; start++) {
            int from = start;
            int[] lengths = keys.stream()
                    .mapToInt(key -> lengthAt(key, from))
                    .filter(length -> from + length > position)
                    .sorted()
                    .toArray();
            if (lengths.length > 0.85 * keys.size()) {
                return Optional.of(new Span(start, start + lengths[lengths.length / 2]));
            }
        }
        return Optional.empty();
    }

    /** Whether a value is a part of the clock that comes round again: the hour, the minute, the second. */
    boolean isTimeOfDay(TimedText value) {
        String digits = Span.characters(value.text()).replaceAll("[-:._]", "");
        if (clock != Clock.WALL || !digits.matches("\\d{1,6}")) {
            return false;
        }
        long seconds = Math.floorDiv(value.time(), 1_000);
        long number = Long.parseLong(digits);
        long last = number % 100;
        return last == Math.floorMod(seconds, 60)
                || last == Math.floorMod(seconds / 60, 60)
                || last == Math.floorMod(seconds, 100)
                || number == Math.floorMod(seconds / 3_600, 24);
    }

    private boolean tellsTime(Encoding encoding, double value, long time) {
        boolean dated = clock == Clock.WALL;
        boolean usual = encoding.alphabet.equals(DIGITS) && encoding.length >= 10;
        if (!dated && !usual) {
            return false;
        }
        double now = dated ? (double) time : MIDDLE_OF_OUR_TIME;
        double near = dated ? (usual ? NEAR : NEAR_IF_UNUSUAL) : 14 * NEAR;
        double all = Math.pow(encoding.base(), encoding.length);
        for (double forward : new double[] {value, all - value, 0x1p63 - value, 0x1p31 - value}) {
            if (Math.abs(forward * encoding.millisAUnit - now) < near) {
                return true;
            }
        }
        return false;
    }
}
