package dev.keyheat.ingest.internal.delimited;

import dev.keyheat.ingest.internal.bytes.ByteScan;
import dev.keyheat.ingest.internal.bytes.Limits;
import dev.keyheat.ingest.internal.bytes.Lines;
import dev.keyheat.ingest.internal.files.ChunkSource;

/**
 * How a file separates and quotes its fields, and so where its records end.
 *
 * <p>A quote opens a field only at the field's start, and only if it is closed just before a separator or a line end.
 * Any other quote is text, so one stray quote cannot swallow the lines after it.
 *
 * @param padded whether spaces around a field are layout, not part of it
 */
public record CsvDialect(byte separator, boolean padded) implements ChunkSource.Cutter {
    private static final int UNQUOTED = -1;

    /** The bytes ended before it was clear whether a quote is closed. */
    private static final int UNDECIDED = -2;

    public static byte separatorNamed(String name) {
        String mark = switch (name) {
            case "tab", "\\t" -> "\t";
            case "space" -> " ";
            default -> name;
        };
        if (!mark.matches("[\\p{Punct}\\t \\x01\\x1F&&[^\"]]")) {
            throw new IllegalArgumentException(name);
        }
        return (byte) mark.charAt(0);
    }

    /**
     * The quote that closes the one at {@code open}, or -1. Within the field a quote is doubled, or follows a
     * backslash.
     */
    int closingQuote(byte[] bytes, int open, int to) {
        int close = closingQuoteSoFar(bytes, open, to);
        return close == UNDECIDED ? closingQuoteAfterBackslashes(bytes, open, to) : close;
    }

    private int closingQuoteSoFar(byte[] bytes, int open, int to) {
        int limit = (int) Math.min(to, (long) open + Limits.QUOTED_BYTES);
        int at = ByteScan.indexOf(bytes, open + 1, limit, '"');
        while (at < limit) {
            boolean doubled = at + 1 < to && bytes[at + 1] == '"';
            if (!doubled && endsField(bytes, at + 1, to)) {
                return spansRows(bytes, open, at) ? UNQUOTED : at;
            }
            if (!doubled && bytes[at - 1] != '\\') {
                return closingQuoteAfterBackslashes(bytes, open, to);
            }
            at = ByteScan.indexOf(bytes, at + (doubled ? 2 : 1), limit, '"');
        }
        return limit < to ? closingQuoteAfterBackslashes(bytes, open, to) : UNDECIDED;
    }

    /** Spark's way of quoting, tried within one line where the standard way fails. */
    private int closingQuoteAfterBackslashes(byte[] bytes, int open, int to) {
        int end = Lines.lineEnd(bytes, open, to);
        int at = ByteScan.closingQuote(bytes, open, end);
        return at < end && endsField(bytes, at + 1, end) ? at : UNQUOTED;
    }

    @Override
    public int cut(byte[] bytes, int length) {
        int end = Lines.afterLastLine(bytes, 0, length);
        if (ByteScan.count(bytes, 0, end, '"') == 0) {
            return end;
        }
        // The start of the record that the search has reached, and how far that is known to hold.
        int record = 0;
        int settled = 0;
        int quote = ByteScan.indexOf(bytes, 0, end, '"');
        while (quote < end) {
            int close = startsField(bytes, quote) ? closingQuoteSoFar(bytes, quote, end) : UNQUOTED;
            int line = Lines.afterLastLine(bytes, settled, quote + 1);
            record = line > settled ? line : record;
            if (close == UNDECIDED) {
                return record;
            }
            settled = Math.max(quote, close);
            quote = ByteScan.indexOf(bytes, settled + 1, end, '"');
        }
        return end;
    }

    /** Most tab-separated files quote nothing, so quotes around both tabs and line ends are taken for text. */
    private boolean spansRows(byte[] bytes, int open, int close) {
        return separator == '\t'
                && Lines.lineEnd(bytes, open, close) < close
                && ByteScan.contains(bytes, open, close, '\t');
    }

    private boolean startsField(byte[] bytes, int quote) {
        int at = quote;
        while (padded && separator != ' ' && at > 0 && bytes[at - 1] == ' ') {
            at--;
        }
        if (at > 0 && bytes[at - 1] == separator) {
            return true;
        }
        while (at > 0
                && (bytes[at - 1] == 0
                        || (at >= 3 && Lines.recordStart(bytes, at - 3, at) == at && bytes[at - 1] < 0))) {
            at -= bytes[at - 1] == 0 ? 1 : 3;
        }
        return at == 0 || Lines.isLineEnd(bytes[at - 1]);
    }

    private boolean endsField(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && bytes[at] == ' ' && separator != ' ') {
            at++;
        }
        return at == to || bytes[at] == separator || Lines.isLineEnd(bytes[at]);
    }
}
