package dev.keyheat.schema.internal.layout;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.keyheat.access.internal.time.Dates;
import dev.keyheat.schema.internal.model.CompactDate;
import dev.keyheat.schema.internal.model.Digits;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.Epoch;
import dev.keyheat.schema.internal.model.WrittenDate;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** One way to write a time in a key, and how near the access it must come out to be believed. */
record Spelling(Encoding encoding, Digits digits, int width, double near) {
    /** Rows of last year are still read and loaded, and a long number is seldom that near by chance. */
    static final double NEAR = 400.0 * Dates.DAY;

    /** Any short number is a time of this year in one spelling or another. */
    static final double NEAR_IF_SHORT = 3.0 * Dates.DAY;

    static final List<Spelling> ALL = List.copyOf(spellings());

    private static List<Spelling> spellings() {
        List<Spelling> all = new ArrayList<>();
        for (int width : new int[] {20, 17, 14, 12, 10, 8}) {
            all.add(new Spelling(new WrittenDate(), Digits.DECIMAL, width, NEAR));
        }
        for (String pattern : List.of(
                "yyMMddHHmmssSSS",
                "yyMMddHHmmss",
                "yyMMddHHmm",
                "yyMMdd",
                "yyyyDDDHHmmss",
                "yyyyDDDHHmm",
                "yyyyDDD",
                "ddMMyyyyHHmmss",
                "MMddyyyyHHmmss",
                "ddMMyyyyHHmm",
                "ddMMyyyy")) {
            all.add(new Spelling(new CompactDate(pattern), Digits.DECIMAL, pattern.length(), NEAR_IF_SHORT));
        }
        add(all, Digits.DECIMAL, 20, NEAR, NANOSECONDS, MICROSECONDS, MILLISECONDS);
        add(all, Digits.DECIMAL, 19, NEAR, NANOSECONDS, MICROSECONDS, MILLISECONDS, SECONDS);
        for (int width : new int[] {20, 19, 18}) {
            Epoch.ticks(width).forEach(ticks -> all.add(new Spelling(ticks, Digits.DECIMAL, width, NEAR)));
        }
        add(all, Digits.DECIMAL, 16, NEAR, MICROSECONDS);
        add(all, Digits.DECIMAL, 13, NEAR, MILLISECONDS);
        add(all, Digits.DECIMAL, 10, NEAR, SECONDS);
        add(all, Digits.DECIMAL, 8, NEAR_IF_SHORT, MINUTES);
        add(all, Digits.DECIMAL, 6, NEAR_IF_SHORT, HOURS);
        add(all, Digits.DECIMAL, 5, NEAR_IF_SHORT, DAYS);
        add(all, Digits.HEX, 16, NEAR, NANOSECONDS, MICROSECONDS, MILLISECONDS, SECONDS);
        add(all, Digits.HEX, 13, NEAR, MICROSECONDS);
        add(all, Digits.HEX, 12, NEAR, MILLISECONDS);
        add(all, Digits.HEX, 11, NEAR_IF_SHORT, MILLISECONDS);
        add(all, Digits.HEX, 8, NEAR_IF_SHORT, SECONDS);
        add(all, Digits.BASE_32, 10, NEAR, MILLISECONDS);
        add(all, Digits.BASE_36, 8, NEAR_IF_SHORT, MILLISECONDS);
        add(all, Digits.BYTES, 8, NEAR, NANOSECONDS, MICROSECONDS, MILLISECONDS, SECONDS);
        add(all, Digits.BYTES, 6, NEAR, MILLISECONDS);
        add(all, Digits.BYTES, 4, NEAR_IF_SHORT, SECONDS);
        return all;
    }

    /** Forward, sign-flipped, and taken from the largest number of its width or of a signed 32 or 64 bits. */
    private static void add(List<Spelling> all, Digits digits, int width, double near, TimeUnit... units) {
        BigInteger limit = BigInteger.valueOf(digits.base()).pow(width);
        Set<BigInteger> tops = new LinkedHashSet<>(List.of(limit.subtract(BigInteger.ONE)));
        Stream.of(Long.MAX_VALUE, (long) Integer.MAX_VALUE)
                .map(BigInteger::valueOf)
                .filter(top ->
                        top.toString(Math.min(digits.base(), 16)).length() == (digits == Digits.BYTES ? 2 : 1) * width)
                .forEach(tops::add);
        for (TimeUnit unit : units) {
            List<Encoding> encodings = new ArrayList<>(List.of(new Epoch(digits, width, unit, BigInteger.ZERO, false)));
            tops.forEach(top -> encodings.add(new Epoch(digits, width, unit, top, true)));
            if (digits == Digits.BYTES || (digits == Digits.HEX && width == 2 * Long.BYTES)) {
                encodings.add(new Epoch(digits, width, unit, limit.shiftRight(1), false));
            }
            encodings.forEach(encoding -> all.add(new Spelling(encoding, digits, width, near)));
        }
    }
}
