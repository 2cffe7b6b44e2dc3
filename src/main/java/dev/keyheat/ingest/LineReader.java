package dev.keyheat.ingest;

/** Reads a format that has one record a line. */
abstract class LineReader implements ChunkReader {
    final Outlet outlet;

    LineReader(Outlet outlet) {
        this.outlet = outlet;
    }

    /** Reads a line that is not blank, without its indent and its line end, or throws {@link BadLine}. */
    abstract void line(byte[] bytes, int from, int to);

    @Override
    public final void read(byte[] bytes, int length) {
        int at = ByteScan.recordStart(bytes, 0, length);
        while (at < length) {
            int end = ByteScan.lineEnd(bytes, at, length);
            int start = ByteScan.skipBlanks(bytes, at, end);
            try {
                if (start < end) {
                    line(bytes, start, end);
                }
            } catch (BadLine bad) {
                outlet.skip(start, end, bad);
            }
            at = ByteScan.recordStart(bytes, end, length);
        }
    }
}
