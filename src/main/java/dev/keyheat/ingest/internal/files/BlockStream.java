package dev.keyheat.ingest.internal.files;

import java.io.IOException;
import java.io.InputStream;

/** A stream whose subclasses implement only the reading of blocks. */
public abstract class BlockStream extends InputStream {
    @Override
    public abstract int read(byte[] bytes, int offset, int length) throws IOException;

    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
    }
}
