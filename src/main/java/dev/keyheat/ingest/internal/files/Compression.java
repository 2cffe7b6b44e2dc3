package dev.keyheat.ingest.internal.files;

import dev.keyheat.ingest.internal.bytes.ByteScan;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;

/** Unpacks gzip and zstd, which it tells by their first bytes. */
final class Compression {
    /** A file may be compressed twice by mistake. The limit stops one that unpacks to itself. */
    private static final int MOST_LAYERS = 3;

    private Compression() {}

    static InputStream unpack(String name, InputStream raw) throws IOException {
        InputStream in = raw;
        for (int layer = 0; layer <= MOST_LAYERS; layer++) {
            PushbackInputStream peekable = new PushbackInputStream(in, BinaryFormats.MAGIC_LENGTH);
            byte[] magic = peekable.readNBytes(BinaryFormats.MAGIC_LENGTH);
            peekable.unread(magic);
            if (ByteScan.startsWith(magic, 0, magic.length, "\u001F\u008B")) {
                in = new Unpacked("gzip", new GzipMembers(peekable));
            } else if (ByteScan.startsWith(magic, 0, magic.length, "(\u00B5/\u00FD")) {
                in = new Unpacked("zstd", new ZstdInputStream(peekable));
            } else if (ByteScan.startsWith(magic, 0, magic.length, "P*M\u0018")) {
                throw new IOException("it is in pzstd's frames; pipe it in through 'zstd -dc'");
            } else {
                BinaryFormats.refuse(name, magic);
                return peekable;
            }
        }
        throw new NotALogException(
                name + " is compressed more than " + MOST_LAYERS + " times over." + BinaryFormats.UNPACK);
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
