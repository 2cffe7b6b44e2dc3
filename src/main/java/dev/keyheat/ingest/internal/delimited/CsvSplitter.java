package dev.keyheat.ingest.internal.delimited;

import dev.keyheat.access.internal.ByteWords;
import dev.keyheat.ingest.internal.bytes.ByteScan;
import dev.keyheat.ingest.internal.bytes.Fields;
import dev.keyheat.ingest.internal.bytes.Limits;
import dev.keyheat.ingest.internal.bytes.Lines;
import java.util.BitSet;

/** Splits records into their fields. For one thread. */
public final class CsvSplitter {
    private final CsvDialect dialect;
    private final byte separator;
    private final Fields fields;
    private final BitSet withQuotes = new BitSet();
    private boolean unclosed;

    public CsvSplitter(CsvDialect dialect, Fields fields) {
        this.dialect = dialect;
        this.separator = dialect.separator();
        this.fields = fields;
    }

    /** Splits the record that starts at {@code from}, and gives the place of its line end, or {@code to}. */
    public int split(byte[] bytes, int from, int to) {
        unclosed = false;
        int end = dialect.padded() ? -1 : splitPlain(bytes, from, to);
        return end >= 0 ? end : splitAny(bytes, from, to);
    }

    /** Whether the last record had a field that opens with a quote and has no other. */
    boolean sawUnclosedQuote() {
        return unclosed;
    }

    /** Finds separators and the line end eight bytes at a time. Gives -1 on meeting a quote or the buffer's end. */
    private int splitPlain(byte[] bytes, int from, int to) {
        fields.start(bytes);
        int start = from;
        for (int at = from; at <= to - Long.BYTES && fields.size() <= Limits.COLUMNS; at += Long.BYTES) {
            long word = ByteWords.getLong(bytes, at);
            // The cheap tests may mark a byte too many, which is then passed over.
            long marks = ByteScan.firstEqual(word, separator)
                    | ByteScan.firstEqual(word, '"')
                    | ByteScan.firstBelow(word, '\r' + 1);
            for (; marks != 0; marks &= marks - 1) {
                int mark = at + ByteScan.first(marks);
                byte found = bytes[mark];
                if (found == separator) {
                    fields.add(start, mark);
                    start = mark + 1;
                } else if (Lines.isLineEnd(found)) {
                    fields.add(start, mark);
                    return mark;
                } else if (found == '"') {
                    return -1;
                }
            }
        }
        return -1;
    }

    private int splitAny(byte[] bytes, int from, int to) {
        fields.start(bytes);
        withQuotes.clear();
        int at = from;
        while (true) {
            while (dialect.padded() && at < to && bytes[at] == ' ') {
                at++;
            }
            if (separator == ' ' && fields.size() > 0 && (at == to || Lines.isLineEnd(bytes[at]))) {
                // Spaces at the end of a row start no field.
                at = Math.min(at + 1, to);
                break;
            }
            at = field(bytes, at, to);
            if (at == to || bytes[at++] != separator) {
                break;
            }
        }
        if (!withQuotes.isEmpty()) {
            fields.detach();
            withQuotes.stream().forEach(this::unquote);
        }
        // The loop has stepped over a line end, unless the bytes ran out.
        return at > from && Lines.isLineEnd(bytes[at - 1]) ? at - 1 : at;
    }

    /** Adds the field that starts here, and gives the place of the separator or line end after it. */
    private int field(byte[] bytes, int from, int to) {
        boolean opens = from < to && bytes[from] == '"';
        int close = opens ? dialect.closingQuote(bytes, from, to) : -1;
        int end = close >= 0 ? close + 1 : from;
        while (end < to && bytes[end] != separator && !Lines.isLineEnd(bytes[end])) {
            end++;
        }
        if (fields.size() > Limits.COLUMNS) {
            return end;
        }
        if (close >= 0) {
            if (ByteScan.indexOf(bytes, from + 1, close, '"') < close) {
                withQuotes.set(fields.size());
            }
            fields.add(from + 1, close);
            return end;
        }
        // Tab-separated files mostly know nothing of quoting.
        unclosed |= opens && separator != '\t' && ByteScan.indexOf(bytes, from + 1, end, '"') == end;
        int last = end;
        while (dialect.padded() && last > from && bytes[last - 1] == ' ') {
            last--;
        }
        fields.add(from, last);
        return end;
    }

    private void unquote(int slot) {
        byte[] bytes = fields.bytes();
        int to = fields.to(slot);
        byte escape = quotesAreDoubled(bytes, fields.from(slot), to) ? (byte) '"' : (byte) '\\';
        int written = fields.from(slot);
        for (int at = written; at < to; at++) {
            if (bytes[at] == escape && at + 1 < to && (bytes[at + 1] == '"' || bytes[at + 1] == escape)) {
                at++;
            }
            bytes[written++] = bytes[at];
        }
        fields.shorten(slot, written);
    }

    private static boolean quotesAreDoubled(byte[] bytes, int from, int to) {
        for (int at = ByteScan.indexOf(bytes, from, to, '"'); at < to; at = ByteScan.indexOf(bytes, at + 2, to, '"')) {
            if (at + 1 == to || bytes[at + 1] != '"') {
                return false;
            }
        }
        return true;
    }
}
