package dev.keyheat.ingest.internal.format;

import dev.keyheat.ingest.internal.bytes.BadLine;
import dev.keyheat.ingest.internal.bytes.ByteScan;
import dev.keyheat.ingest.internal.bytes.Lines;

/** Reads a format that has one record a line. */
public abstract class LineReader implements ChunkReader {
    protected final ReaderOutput output;

    protected LineReader(ReaderOutput output) {
        this.output = output;
    }

    /** Reads a line that is not blank, without its indent and its line end, or throws {@link BadLine}. */
    protected abstract void line(byte[] bytes, int from, int to);

    @Override
    public final void read(byte[] bytes, int length) {
        int at = Lines.recordStart(bytes, 0, length);
        while (at < length) {
            int end = Lines.lineEnd(bytes, at, length);
            int start = ByteScan.skipBlanks(bytes, at, end);
            try {
                if (start < end) {
                    line(bytes, start, end);
                }
            } catch (BadLine bad) {
                output.skip(start, end, bad);
            }
            at = Lines.recordStart(bytes, end, length);
        }
    }
}
