package dev.keyheat.schema.internal.model;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The digits in which a number may be written. Letters count in either case. */
public enum Digits {
    DECIMAL("decimal", "0123456789"),
    HEX("hex", "0123456789abcdef"),
    /** Crockford's, as in a ULID. */
    BASE_32("base 32", "0123456789abcdefghjkmnpqrstvwxyz"),
    BASE_36("base 36", "0123456789abcdefghijklmnopqrstuvwxyz"),
    BYTES("big-endian bytes", "");

    /** A UUID has a dash after so many digits, in the midst of the time that version 7 starts with. */
    private static final int UUID_DASH = 8;

    private final String title;
    private final String alphabet;

    Digits(String title, String alphabet) {
        this.title = title;
        this.alphabet = alphabet;
    }

    /** The smallest set that can write all of some values. */
    public static Digits of(List<String> values) {
        return Stream.of(DECIMAL, HEX, BASE_36)
                .filter(digits -> values.stream().allMatch(digits::writes))
                .findFirst()
                .orElse(BYTES);
    }

    public String title() {
        return title;
    }

    public int base() {
        return this == BYTES ? 256 : alphabet.length();
    }

    /** A character's value, or -1 if it is no digit here. */
    public int valueOf(char character) {
        return this == BYTES ? character : alphabet.indexOf(Character.toLowerCase(character));
    }

    public boolean writes(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (valueOf(text.charAt(at)) < 0) {
                return false;
            }
        }
        return true;
    }

    /** The number in the first so many digits of a text, or null if it does not start with that many. */
    public @Nullable BigInteger read(String text, int width) {
        BigInteger number = BigInteger.ZERO;
        long lastDigits = 0;
        long scale = 1;
        for (int at = 0, read = 0; read < width; at++, read++) {
            at += this == HEX && at == UUID_DASH && text.startsWith("-", at) ? 1 : 0;
            int digit = at < text.length() ? valueOf(text.charAt(at)) : -1;
            if (digit < 0) {
                return null;
            }
            lastDigits = lastDigits * base() + digit;
            scale *= base();
            // Big numbers are slow, so digits are gathered in a long for as long as one more is sure to fit.
            if (read == width - 1 || scale > Long.MAX_VALUE >> Character.SIZE) {
                number = number.multiply(BigInteger.valueOf(scale)).add(BigInteger.valueOf(lastDigits));
                lastDigits = 0;
                scale = 1;
            }
        }
        return number;
    }
}
