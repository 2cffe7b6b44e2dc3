package dev.keyheat.ingest.internal.json;

import dev.keyheat.ingest.internal.bytes.BadLine;
import dev.keyheat.ingest.internal.bytes.ByteScan;
import dev.keyheat.ingest.internal.bytes.Lines;
import dev.keyheat.ingest.internal.format.ChunkReader;
import dev.keyheat.ingest.internal.format.ReaderOutput;

/** Hands each object of a JSON log to a reader, and reports the text around them. */
public abstract class JsonRecords implements ChunkReader {
    protected final ReaderOutput output;
    private final boolean oneALine;

    protected JsonRecords(ReaderOutput output, boolean oneALine) {
        this.output = output;
        this.oneALine = oneALine;
    }

    /** Reads text that starts with a brace and should be one object, or throws {@link BadLine}. */
    protected abstract void object(byte[] bytes, int from, int to);

    /** Reads a line if that can be done without first finding its objects, and says whether it could. */
    boolean quickLine(byte[] bytes, int from, int to) {
        return false;
    }

    /** Whether text outside any object is part of the format. */
    protected boolean expects(byte[] bytes, int from, int to) {
        return false;
    }

    @Override
    public final void read(byte[] bytes, int length) {
        if (!oneALine) {
            readObjects(bytes, 0, length);
            return;
        }
        int at = Lines.recordStart(bytes, 0, length);
        while (at < length) {
            at = Lines.recordStart(bytes, readLine(bytes, at, length), length);
        }
    }

    private int readLine(byte[] bytes, int from, int length) {
        int end = Lines.lineEnd(bytes, from, length);
        try {
            if (!quickLine(bytes, from, end)) {
                readObjects(bytes, from, end);
            }
        } catch (BadLine bad) {
            output.skip(from, end, bad);
        }
        return end;
    }

    private void readObjects(byte[] bytes, int from, int to) {
        int at = JsonFraming.skipPunctuation(bytes, from, to);
        while (at < to) {
            // Text before an object on its line is a logger's prefix.
            int lineEnd = bytes[at] == '{' ? to : Lines.lineEnd(bytes, at, to);
            int open = ByteScan.indexOf(bytes, at, lineEnd, '{');
            int end = open == lineEnd ? lineEnd : JsonFraming.objectEnd(bytes, open, to);
            end = end < 0 ? to : end;
            try {
                if (open < lineEnd) {
                    object(bytes, open, end);
                } else if (!expects(bytes, at, end)) {
                    throw new BadLine("it is not a JSON object");
                }
            } catch (BadLine bad) {
                output.skip(at, end, bad);
            }
            at = JsonFraming.skipPunctuation(bytes, end, to);
        }
    }
}
