package dev.keyheat.ingest.internal.parquet.pages;

import dev.keyheat.access.Figures;
import dev.keyheat.access.internal.time.Dates;
import dev.keyheat.ingest.internal.bytes.StoredNumber;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;

/** How a column's stored values are spelt, by what its schema says that they mean. */
public final class LogicalTypes {
    /** Spells a stored number. A float or a double is given as its bits. For one thread. */
    @FunctionalInterface
    interface OfNumbers {
        void add(long stored, TextBuffer out);
    }

    /** Spells stored bytes. For one thread. */
    @FunctionalInterface
    interface OfBytes {
        void add(byte[] bytes, int from, int length, TextBuffer out);
    }

    /** BigQuery's BIGNUMERIC, the widest decimal in use, has 32 bytes and 38 decimals. */
    private static final int MOST_DECIMAL_BYTES = 64;

    private static final int MOST_DECIMALS = 150;
    private static final int UUID_BYTES = 16;
    private static final int INTERVAL_BYTES = 12;
    private static final int DAYS_IN_AN_INTERVALS_MONTH = 30;

    private static final Set<ConvertedType> SIGNED =
            Set.of(ConvertedType.INT_8, ConvertedType.INT_16, ConvertedType.INT_32, ConvertedType.INT_64);

    private LogicalTypes() {}

    public static boolean isTimestamp(SchemaElement element) {
        return element.getType() == Type.INT96
                || logical(element).isSetTIMESTAMP()
                || element.getConverted_type() == ConvertedType.TIMESTAMP_MILLIS
                || element.getConverted_type() == ConvertedType.TIMESTAMP_MICROS;
    }

    /** None unless a column's values mean just what their text would. A float's does not: it has fewer digits. */
    static Optional<StoredNumber> storedNumber(SchemaElement element) {
        if (element.getType() == Type.INT64 && isTimestamp(element)) {
            return Optional.of(new StoredNumber.Timestamp(
                    (long) Math.pow(10, timestampDecimals(element) - MomentText.MILLIS), isUtc(element)));
        }
        boolean whole = (element.getType() == Type.INT32 || element.getType() == Type.INT64)
                && (!element.isSetLogicalType() || logical(element).isSetINTEGER())
                && (!element.isSetConverted_type() || SIGNED.contains(element.getConverted_type()))
                && !isUnsigned(element);
        return whole || element.getType() == Type.DOUBLE
                ? Optional.of(new StoredNumber.Amount(!whole))
                : Optional.empty();
    }

    static OfNumbers ofNumbers(SchemaElement element) {
        return switch (element.getType()) {
            case BOOLEAN -> (stored, out) -> out.add(stored == 0 ? "false" : "true");
            case FLOAT -> (stored, out) -> NumberText.addFloat(Float.intBitsToFloat((int) stored), out);
            case DOUBLE -> (stored, out) -> NumberText.addDouble(Double.longBitsToDouble(stored), out);
            default -> ofIntegers(element);
        };
    }

    static OfBytes ofBytes(SchemaElement element) {
        if (element.getType() == Type.INT96) {
            MomentText moments = new MomentText(MomentText.NANOS, true);
            return (bytes, from, length, out) -> moments.addJulian(bytes, from, out);
        } else if (isDecimal(element)) {
            int scale = scale(element);
            return (bytes, from, length, out) -> addDecimal(bytes, from, length, scale, out);
        }
        int fixed = element.getType() == Type.FIXED_LEN_BYTE_ARRAY ? element.getType_length() : 0;
        if (fixed == UUID_BYTES && logical(element).isSetUUID()) {
            return LogicalTypes::addUuid;
        } else if (fixed == INTERVAL_BYTES && element.getConverted_type() == ConvertedType.INTERVAL) {
            return LogicalTypes::addInterval;
        }
        return (bytes, from, length, out) -> out.add(bytes, from, length);
    }

    /** Older writers give only a converted type, whose timestamps are all in UTC. */
    private static boolean isUtc(SchemaElement timestamps) {
        return !logical(timestamps).isSetTIMESTAMP()
                || logical(timestamps).getTIMESTAMP().isIsAdjustedToUTC();
    }

    private static int timestampDecimals(SchemaElement timestamps) {
        if (logical(timestamps).isSetTIMESTAMP()) {
            return decimals(logical(timestamps).getTIMESTAMP().getUnit());
        }
        return timestamps.getConverted_type() == ConvertedType.TIMESTAMP_MILLIS ? MomentText.MILLIS : MomentText.MICROS;
    }

    private static OfNumbers ofIntegers(SchemaElement element) {
        LogicalType logical = logical(element);
        ConvertedType converted = element.getConverted_type();
        if (isTimestamp(element)) {
            return new MomentText(timestampDecimals(element), isUtc(element))::addTimestamp;
        } else if (logical.isSetTIME()) {
            return new MomentText(decimals(logical.getTIME().getUnit()), false)::addTimeOfDay;
        } else if (converted == ConvertedType.TIME_MILLIS || converted == ConvertedType.TIME_MICROS) {
            boolean millis = converted == ConvertedType.TIME_MILLIS;
            return new MomentText(millis ? MomentText.MILLIS : MomentText.MICROS, false)::addTimeOfDay;
        } else if (logical.isSetDATE() || converted == ConvertedType.DATE) {
            return MomentText::addDate;
        } else if (isDecimal(element)) {
            int scale = scale(element);
            return (stored, out) -> NumberText.addDecimal(stored, scale, out);
        } else if (!isUnsigned(element)) {
            return (stored, out) -> out.addNumber(stored);
        }
        return element.getType() == Type.INT32
                ? (stored, out) -> out.addNumber(Integer.toUnsignedLong((int) stored))
                : LogicalTypes::addUnsigned;
    }

    private static LogicalType logical(SchemaElement element) {
        return element.isSetLogicalType() ? element.getLogicalType() : new LogicalType();
    }

    private static boolean isUnsigned(SchemaElement element) {
        return logical(element).isSetINTEGER()
                ? !logical(element).getINTEGER().isIsSigned()
                : element.getConverted_type() == ConvertedType.UINT_32
                        || element.getConverted_type() == ConvertedType.UINT_64;
    }

    private static boolean isDecimal(SchemaElement element) {
        return logical(element).isSetDECIMAL() || element.getConverted_type() == ConvertedType.DECIMAL;
    }

    private static int scale(SchemaElement element) {
        int scale =
                logical(element).isSetDECIMAL() ? logical(element).getDECIMAL().getScale() : element.getScale();
        if (scale < 0 || scale > MOST_DECIMALS) {
            throw BadParquet.unsupported("a decimal with a scale of " + scale);
        }
        return scale;
    }

    private static int decimals(TimeUnit unit) {
        if (!unit.isSet()) {
            throw BadParquet.unsupported("an unknown unit of time");
        }
        return unit.isSetMILLIS() ? MomentText.MILLIS : unit.isSetMICROS() ? MomentText.MICROS : MomentText.NANOS;
    }

    private static void addUnsigned(long stored, TextBuffer out) {
        if (stored < 0) {
            out.add(Long.toUnsignedString(stored));
        } else {
            out.addNumber(stored);
        }
    }

    /** The bytes are a signed number, highest first. Even in a wide column most fit a long. */
    private static void addDecimal(byte[] bytes, int from, int length, int scale, TextBuffer out) {
        if (length == 0 || length > MOST_DECIMAL_BYTES) {
            throw BadParquet.unsupported("a decimal of " + Figures.counted(length, "byte"));
        }
        long unscaled = bytes[from];
        int at = from + 1;
        for (; at < from + length && unscaled >>> (Long.SIZE - Byte.SIZE - 1) == 0; at++) {
            unscaled = unscaled << Byte.SIZE | (bytes[at] & 0xFF);
        }
        if (at == from + length) {
            NumberText.addDecimal(unscaled, scale, out);
        } else {
            NumberText.addDecimal(new BigDecimal(new BigInteger(bytes, from, length), scale), out);
        }
    }

    private static void addUuid(byte[] bytes, int from, int length, TextBuffer out) {
        ByteBuffer halves = ByteBuffer.wrap(bytes, from, length);
        out.add(new UUID(halves.getLong(), halves.getLong()).toString());
    }

    /** Months, days and milliseconds. DuckDB writes the difference of two timestamps so. */
    private static void addInterval(byte[] bytes, int from, int length, TextBuffer out) {
        PageBytes parts = new PageBytes(bytes, from, from + length);
        long days = (long) DAYS_IN_AN_INTERVALS_MONTH * parts.readInt() + parts.readInt();
        out.addNumber(days * Dates.DAY + parts.readInt());
        out.add("ms");
    }
}
