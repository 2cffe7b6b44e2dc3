package dev.keyheat.schema.internal.model;

import dev.keyheat.access.Clock;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeText;
import dev.keyheat.access.internal.time.Dates;
import java.math.BigInteger;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** How a field's bytes stand for its value. */
public sealed interface Encoding
        permits Encoding.Text,
                Encoding.BigEndian,
                Encoding.OrderedCode,
                Encoding.WithLength,
                Encoding.Padded,
                Encoding.Escaped,
                WrittenDate,
                CompactDate,
                Epoch {
    @SuppressWarnings(
            "ClassInitializationDeadlock") // Nothing but this line makes a Text, so no thread can start with it.
    Encoding TEXT = new Text();

    /** The value as people read it. A value that does not decode is shown as its bytes. */
    default String show(RowKey value, ZoneId zone) {
        return value.toString();
    }

    /** A value as a column or a filter would hold it: an integer in decimal, and text with no length or padding. */
    default RowKey bare(RowKey value) {
        return decodes() && !isTime() ? RowKey.of(show(value, ZoneOffset.UTC)) : value;
    }

    /** The time that a value tells, in milliseconds since 1970. */
    default OptionalLong millis(RowKey value) {
        return OptionalLong.empty();
    }

    /** Whether {@link #show} gives other text than the bytes themselves. */
    default boolean decodes() {
        return false;
    }

    default boolean isBinary() {
        return false;
    }

    /** Whether its values are text, with a length or with padding. */
    default boolean isFramed() {
        return this instanceof WithLength || this instanceof Padded;
    }

    /** Whether its values are text, with bytes that are none to say where it ends. */
    default boolean isTextInBytes() {
        return false;
    }

    /** Whether its values are times that can be read. */
    default boolean isTime() {
        return this instanceof Epoch || isDate();
    }

    /** Whether its values are dates as a calendar has them, and no count of some unit. */
    default boolean isDate() {
        return this instanceof WrittenDate || this instanceof CompactDate;
    }

    /** A few words for people, such as {@code big-endian integer}. */
    String describe();

    /** Bytes that are their own value. */
    record Text() implements Encoding {
        @Override
        public String describe() {
            return "text";
        }
    }

    /**
     * Bytes that are a number with its highest byte first. More than eight are shown in hex.
     *
     * @param signFlipped whether it is signed, with its highest bit turned over so that it sorts
     */
    record BigEndian(boolean signFlipped) implements Encoding {
        @Override
        public String show(RowKey value, ZoneId zone) {
            if (value.length() == 0 || value.length() > Long.BYTES) {
                return KeyStyle.HEX.show(value);
            }
            byte[] bytes = value.toBytes();
            bytes[0] ^= signFlipped ? Byte.MIN_VALUE : (byte) 0;
            return (signFlipped ? new BigInteger(bytes) : new BigInteger(1, bytes)).toString();
        }

        @Override
        public boolean decodes() {
            return true;
        }

        @Override
        public boolean isBinary() {
            return true;
        }

        @Override
        public String describe() {
            return signFlipped ? "sign-flipped integer" : "big-endian integer";
        }
    }

    /**
     * A signed number in Bigtable's ordered code, of 1 to 10 bytes. It starts with a one bit for each of its bytes, and a
     * negative number has all its bits inverted.
     *
     * @param unit what it counts since 1970, if it is a time
     */
    record OrderedCode(@Nullable TimeUnit unit) implements Encoding {
        /** Each byte gives one bit to the length. */
        private static final int VALUE_BITS_A_BYTE = 7;

        @Override
        public String show(RowKey value, ZoneId zone) {
            OptionalLong time = millis(value);
            OptionalLong number = number(value);
            if (time.isPresent()) {
                return new TimeText(Clock.WALL, zone).moment(time.getAsLong());
            }
            return number.isPresent() && unit == null ? Long.toString(number.getAsLong()) : value.toString();
        }

        @Override
        public OptionalLong millis(RowKey value) {
            long millis = unit == null ? -1 : unit.toMillis(number(value).orElse(Long.MIN_VALUE));
            return millis >= 0 && millis < Dates.END ? OptionalLong.of(millis) : OptionalLong.empty();
        }

        @Override
        public boolean decodes() {
            return true;
        }

        @Override
        public boolean isBinary() {
            return true;
        }

        @Override
        public boolean isTime() {
            return unit != null;
        }

        @Override
        public String describe() {
            return (unit == null ? "integer" : unit.name().toLowerCase(Locale.ROOT)) + " in ordered code";
        }

        private static OptionalLong number(RowKey value) {
            if (value.length() == 0) {
                return OptionalLong.empty();
            }
            // Read as two's complement, the bits that give the length are the sign bits, and are opposite to the sign.
            BigInteger written = new BigInteger(value.toBytes());
            int bits = VALUE_BITS_A_BYTE * value.length();
            BigInteger offset = BigInteger.ONE.shiftLeft(bits);
            BigInteger number = written.signum() < 0 ? written.add(offset) : written.subtract(offset);
            return number.signum() < 0 == written.signum() >= 0 && number.bitLength() < Math.min(bits, Long.SIZE)
                    ? OptionalLong.of(number.longValue())
                    : OptionalLong.empty();
        }
    }

    /**
     * Text behind a big-endian number that says how many bytes it has, as Java's {@code writeUTF} stores it.
     *
     * @param plain how the text stands for its value
     */
    record WithLength(int lengthBytes, Encoding plain) implements Encoding {
        public RowKey text(RowKey value) {
            return value.slice(Math.min(lengthBytes, value.length()), value.length());
        }

        @Override
        public String show(RowKey value, ZoneId zone) {
            return plain.show(text(value), zone);
        }

        @Override
        public OptionalLong millis(RowKey value) {
            return plain.millis(text(value));
        }

        @Override
        public boolean decodes() {
            return true;
        }

        @Override
        public boolean isTime() {
            return plain.isTime();
        }

        @Override
        public boolean isTextInBytes() {
            return true;
        }

        @Override
        public String describe() {
            return plain.describe() + " behind its length";
        }
    }

    /** Text that zero bytes or spaces fill up to a fixed width. */
    record Padded(char fill) implements Encoding {
        @Override
        public String show(RowKey value, ZoneId zone) {
            return Span.bytes(Span.characters(value).replaceFirst(fill + "+$", ""))
                    .toString();
        }

        @Override
        public boolean decodes() {
            return true;
        }

        @Override
        public boolean isTextInBytes() {
            return fill == 0;
        }

        @Override
        public String describe() {
            return "text padded with " + (fill == 0 ? "zeros" : "spaces");
        }
    }

    /** Another encoding with each zero byte written as 00 FF, as in a key whose fields are joined in ordered code. */
    record Escaped(Encoding plain) implements Encoding {
        public static RowKey unescape(RowKey value) {
            return Span.bytes(Span.characters(value).replace("\0\u00FF", "\0"));
        }

        @Override
        public String show(RowKey value, ZoneId zone) {
            return plain.show(unescape(value), zone);
        }

        @Override
        public OptionalLong millis(RowKey value) {
            return plain.millis(unescape(value));
        }

        @Override
        public boolean decodes() {
            return plain.decodes();
        }

        @Override
        public boolean isBinary() {
            return plain.isBinary();
        }

        @Override
        public boolean isTime() {
            return plain.isTime();
        }

        @Override
        public String describe() {
            return plain.describe() + ", zero bytes escaped";
        }
    }
}
