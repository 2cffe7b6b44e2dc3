package dev.keyheat.ingest;

/** Hands each object of a JSON log to a reader, and reports the text around them. */
abstract class JsonRecords implements ChunkReader {
    final Outlet outlet;
    private final boolean oneALine;

    JsonRecords(Outlet outlet, boolean oneALine) {
        this.outlet = outlet;
        this.oneALine = oneALine;
    }

    /** Reads text that starts with a brace and should be one object, or throws {@link BadLine}. */
    abstract void object(byte[] bytes, int from, int to);

    /** Reads a line if that can be done without first finding its objects, and says whether it could. */
    boolean quickLine(byte[] bytes, int from, int to) {
        return false;
    }

    /** Whether text outside any object is part of the format. */
    boolean expects(byte[] bytes, int from, int to) {
        return false;
    }

    @Override
    public final void read(byte[] bytes, int length) {
        if (!oneALine) {
            readObjects(bytes, 0, length);
            return;
        }
        int at = ByteScan.recordStart(bytes, 0, length);
        while (at < length) {
            at = ByteScan.recordStart(bytes, readLine(bytes, at, length), length);
        }
    }

    private int readLine(byte[] bytes, int from, int length) {
        int end = ByteScan.lineEnd(bytes, from, length);
        try {
            if (!quickLine(bytes, from, end)) {
                readObjects(bytes, from, end);
            }
        } catch (BadLine bad) {
            outlet.skip(from, end, bad);
        }
        return end;
    }

    private void readObjects(byte[] bytes, int from, int to) {
        int at = JsonFraming.skipPunctuation(bytes, from, to);
        while (at < to) {
            // Text before an object on its line is a logger's prefix.
            int lineEnd = bytes[at] == '{' ? to : ByteScan.lineEnd(bytes, at, to);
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
                outlet.skip(at, end, bad);
            }
            at = JsonFraming.skipPunctuation(bytes, end, to);
        }
    }
}
