package dev.keyheat.index.internal.storage;

import dev.keyheat.access.internal.ByteWords;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A block of bytes, in the heap or in a temporary file. Threads may write different parts of it at once. */
public sealed interface ByteBlock {
    void write(int at, byte[] source, int length);

    void read(int at, byte[] target, int length);

    /** Eight bytes, the lowest first. */
    long getLong(int at);

    /** A new block as a buffer of zeros. From then on it must be used through that buffer alone. */
    ByteBuffer zeroed(int length);

    /** Part of the heap. */
    final class InMemory implements ByteBlock {
        private final byte[] bytes;

        InMemory(int size) {
            bytes = new byte[size];
        }

        public byte[] bytes() {
            return bytes;
        }

        @Override
        public void write(int at, byte[] source, int length) {
            System.arraycopy(source, 0, bytes, at, length);
        }

        @Override
        public void read(int at, byte[] target, int length) {
            System.arraycopy(bytes, at, target, 0, length);
        }

        @Override
        public long getLong(int at) {
            return ByteWords.getLong(bytes, at);
        }

        @Override
        public ByteBuffer zeroed(int length) {
            return ByteBuffer.wrap(bytes, 0, length);
        }
    }

    /** Part of a file. It is read through system calls until it is mapped, and as memory after that. */
    final class OnDisk implements ByteBlock {
        private final SpillFile file;
        private final long position;
        private int written;
        private @Nullable ByteBuffer mapped;

        OnDisk(SpillFile file, long position) {
            this.file = file;
            this.position = position;
        }

        @Override
        public void write(int at, byte[] source, int length) {
            file.write(position + at, source, length);
            synchronized (this) {
                written = Math.max(written, at + length);
            }
        }

        @Override
        public void read(int at, byte[] target, int length) {
            if (mapped == null) {
                file.read(position + at, target, length);
            } else {
                file.beforeMappedRead();
                mapped.get(at, target, 0, length);
            }
        }

        @Override
        public long getLong(int at) {
            file.beforeMappedRead();
            return Objects.requireNonNull(mapped).getLong(at);
        }

        @Override
        public ByteBuffer zeroed(int length) {
            return file.mapZeros(position, length);
        }

        synchronized void map() {
            mapped = file.map(position, written);
        }
    }
}
