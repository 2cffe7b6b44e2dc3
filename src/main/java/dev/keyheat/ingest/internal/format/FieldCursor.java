package dev.keyheat.ingest.internal.format;

import dev.keyheat.access.Access;
import dev.keyheat.ingest.internal.bytes.BadLine;
import dev.keyheat.ingest.internal.bytes.ByteScan;
import dev.keyheat.ingest.internal.bytes.Limits;
import dev.keyheat.ingest.internal.bytes.WordCache;
import java.util.concurrent.TimeUnit;

/** Walks the fields of a line that one character separates. For one thread. */
public final class FieldCursor {
    private final char separator;
    private final String expected;
    private byte[] bytes = new byte[0];
    private int from;
    private int to;
    private int end;

    /** Takes what a line of the format is called, for saying that a line is not one. */
    public FieldCursor(char separator, String expected) {
        this.separator = separator;
        this.expected = expected;
    }

    public FieldCursor start(byte[] line, int lineFrom, int lineTo) {
        bytes = line;
        to = lineFrom - 1;
        end = lineTo;
        return this;
    }

    public boolean hasNext() {
        return to + 1 < end;
    }

    /** Steps to the next field, or throws {@link BadLine}. */
    public FieldCursor next() {
        if (to >= end) {
            throw new BadLine("it has too few fields for " + expected);
        }
        from = to + 1;
        to = ByteScan.indexOf(bytes, from, end, separator);
        return this;
    }

    public int from() {
        return from;
    }

    public int to() {
        return to;
    }

    public boolean is(String text) {
        return to - from == text.length() && ByteScan.startsWith(bytes, from, to, text);
    }

    /** The field as a whole number, or throws {@link BadLine}. */
    public long number() {
        long number = ByteScan.digits(bytes, from, to);
        if (number < 0 || number > Limits.QUANTITY) {
            throw new BadLine(
                    BadLine.quote(ByteScan.text(bytes, from, to)) + " is not a number, as it is in " + expected);
        }
        return number;
    }

    /** As {@link #number}, where a dash stands for {@link Access#UNKNOWN}. */
    public long numberOrDash() {
        return is("-") ? Access.UNKNOWN : number();
    }

    /** The field as a time in a unit, in milliseconds. */
    public long time(TimeUnit unit) {
        return ReaderOutput.checkedTime(unit.toMillis(number()));
    }

    public <T> T in(WordCache<T> meanings) {
        return meanings.get(bytes, from, to);
    }
}
