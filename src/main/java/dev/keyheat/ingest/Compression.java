package dev.keyheat.ingest;

import io.airlift.compress.zstd.ZstdInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Map;

/** Unpacks gzip and zstd, told by their first bytes, and names the containers that are not read. */
final class Compression {
    private static final int MAGIC_LENGTH = 262;
    private static final int TAR_MAGIC_AT = 257;
    private static final int MOST_LAYERS = 3;
    private static final String UNPACK = " Unpack it first; gzip and zstd are read as they are.";
    private static final String EXPORT = " Export it as CSV or JSON Lines.";
    private static final Map<String, String> FOREIGN = Map.of(
            "PK\3\4", "a zip archive or a spreadsheet. Unpack it, or save it as CSV.",
            "\u00D0\u00CF\u0011\u00E0", "an Office file." + EXPORT,
            "BZh9", "a bzip2 file." + UNPACK,
            "\u00FD7zXZ", "an xz file." + UNPACK,
            "\4\"M\u0018", "an LZ4 file." + UNPACK,
            "PAR1\u0015", "a Parquet file." + EXPORT,
            "Obj\1", "an Avro file." + EXPORT,
            "SQLite format 3", "an SQLite database." + EXPORT,
            "PWAL", "a raw HBase write-ahead log. Print it as text with 'hbase wal'.",
            "%PDF-", "a PDF document.");

    private Compression() {}

    static InputStream unpack(String name, InputStream raw) throws IOException {
        InputStream in = raw;
        for (int layer = 0; layer <= MOST_LAYERS; layer++) {
            PushbackInputStream peekable = new PushbackInputStream(in, MAGIC_LENGTH);
            byte[] magic = peekable.readNBytes(MAGIC_LENGTH);
            peekable.unread(magic);
            if (ByteScan.startsWith(magic, 0, magic.length, "\u001F\u008B")) {
                in = new Unpacked("gzip", new GzipMembers(peekable));
            } else if (ByteScan.startsWith(magic, 0, magic.length, "(\u00B5/\u00FD")) {
                in = new Unpacked("zstd", new ZstdInputStream(peekable));
            } else if (ByteScan.startsWith(magic, 0, magic.length, "P*M\u0018")) {
                throw new IOException("it is in pzstd's frames; pipe it in through 'zstd -dc'");
            } else {
                refuseForeign(name, magic);
                return peekable;
            }
        }
        throw new NotALogException(name + " is compressed more than " + MOST_LAYERS + " times over." + UNPACK);
    }

    private static void refuseForeign(String name, byte[] magic) {
        FOREIGN.forEach((start, what) -> {
            if (ByteScan.startsWith(magic, 0, magic.length, start)) {
                throw new NotALogException(name + " is a binary file, not a text log: it is " + what);
            }
        });
        if (ByteScan.startsWith(magic, TAR_MAGIC_AT, magic.length, "ustar") && magic[TAR_MAGIC_AT - 1] == 0) {
            throw new NotALogException(name + " is a tar archive. Unpack it, and open the folder.");
        }
    }

    /** Puts a decompressor's failures in plain words. */
    private static final class Unpacked extends BlockStream {
        private final String kind;
        private final InputStream in;

        Unpacked(String kind, InputStream in) {
            this.kind = kind;
            this.in = in;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            try {
                return in.read(bytes, offset, length);
            } catch (IOException | RuntimeException e) {
                // The zstd decoder meets damage with unchecked exceptions of several kinds.
                throw explain(e);
            }
        }

        @Override
        public void close() throws IOException {
            in.close();
        }

        private IOException explain(Exception cause) {
            String detail = String.valueOf(cause.getMessage());
            if (cause instanceof EOFException || detail.contains("Not enough input")) {
                return new IOException("its " + kind + " data is truncated; copy or download it again", cause);
            }
            if (detail.contains("Window size too large")) {
                return new IOException("its zstd window is too large; pipe it in through 'zstd -dc --long=31'", cause);
            }
            return new IOException("its " + kind + " data is damaged (" + detail + ")", cause);
        }
    }
}
