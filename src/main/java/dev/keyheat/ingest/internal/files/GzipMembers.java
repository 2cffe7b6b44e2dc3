package dev.keyheat.ingest.internal.files;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * Unpacks every member of a gzip file. Java's own stream ends quietly at a later member whose header is cut or damaged,
 * and on a pipe at one that has not yet arrived; either would lose lines without a word.
 */
final class GzipMembers extends BlockStream {
    private static final int HAS_HEADER_CHECK = 2;
    private static final int HAS_EXTRA = 4;
    private static final int HAS_NAME = 8;
    private static final int HAS_COMMENT = 16;

    private final InputStream in;
    private final ByteBuffer packed = ByteBuffer.allocate(1 << 16).limit(0);
    private final Inflater inflater = new Inflater(true);
    private final CRC32 check = new CRC32();
    private boolean inMember;

    GzipMembers(InputStream in) {
        this.in = in;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        while (length > 0 && (inMember || startMember())) {
            requireInput();
            int unpacked;
            try {
                inflater.setInput(packed);
                unpacked = inflater.inflate(bytes, offset, length);
            } catch (DataFormatException e) {
                throw new IOException(e.getMessage(), e);
            }
            check.update(bytes, offset, unpacked);
            if (inflater.finished()) {
                endMember();
            }
            if (unpacked > 0) {
                return unpacked;
            }
        }
        return length == 0 ? 0 : -1;
    }

    @Override
    public void close() throws IOException {
        inflater.end();
        in.close();
    }

    /** Reads a member's header, or says that the file has ended. Zeros may pad it. */
    private boolean startMember() throws IOException {
        long first = 0;
        while (first == 0) {
            if (!hasInput()) {
                return false;
            }
            first = number(1);
        }
        if (first != 0x1F || number(2) != 0x088B) {
            throw new IOException("something that is not gzip follows it");
        }
        long flags = number(1);
        number(6);
        for (long extra = (flags & HAS_EXTRA) == 0 ? 0 : number(2); extra > 0; extra--) {
            number(1);
        }
        for (int texts = Long.bitCount(flags & (HAS_NAME | HAS_COMMENT)); texts > 0; ) {
            texts -= number(1) == 0 ? 1 : 0;
        }
        number((flags & HAS_HEADER_CHECK) == 0 ? 0 : 2);
        inflater.reset();
        check.reset();
        inMember = true;
        return true;
    }

    private void endMember() throws IOException {
        if (number(4) != check.getValue() || (int) number(4) != (int) inflater.getBytesWritten()) {
            throw new IOException("its checksum is wrong");
        }
        inMember = false;
    }

    /** Takes a number of some bytes, lowest first. */
    private long number(int size) throws IOException {
        long number = 0;
        for (int i = 0; i < size; i++) {
            requireInput();
            number |= (packed.get() & 0xFFL) << (Byte.SIZE * i);
        }
        return number;
    }

    private void requireInput() throws IOException {
        if (!hasInput()) {
            throw new EOFException();
        }
    }

    private boolean hasInput() throws IOException {
        if (!packed.hasRemaining()) {
            packed.clear().limit(Math.max(0, in.read(packed.array(), packed.arrayOffset(), packed.capacity())));
        }
        return packed.hasRemaining();
    }
}
