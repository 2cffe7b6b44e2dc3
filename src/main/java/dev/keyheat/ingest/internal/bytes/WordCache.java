package dev.keyheat.ingest.internal.bytes;

import dev.keyheat.access.internal.ByteWords;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Caches what recurring texts mean, such as operation names, and looks them up by their bytes. For one thread. */
public final class WordCache<T> {
    /** 512 slots hold the operations, tables and recent times of a log with few collisions. */
    private static final int SLOT_BITS = 9;

    /** Longer texts seldom recur, and would make the cache large. */
    private static final int LONGEST_KEPT = 256;

    private static final long MIX = 0x9E3779B97F4A7C15L;

    private static final class Entry<T> {
        private final long hash;
        private final byte[] word;
        private final T meaning;

        Entry(long hash, byte[] word, T meaning) {
            this.hash = hash;
            this.word = word;
            this.meaning = meaning;
        }

        /** A word shorter than a long is its own hash. */
        boolean is(long otherHash, byte[] bytes, int from, int length) {
            return hash == otherHash
                    && word.length == length
                    && (length < Long.BYTES || ByteScan.matches(bytes, from, word));
        }
    }

    private final Function<String, T> lookUp;
    private final List<@Nullable Entry<T>> slots = new ArrayList<>(Collections.nCopies(1 << SLOT_BITS, null));

    public WordCache(Function<String, T> lookUp) {
        this.lookUp = lookUp;
    }

    public T get(byte[] bytes, int from, int to) {
        int length = to - from;
        long hash = length < Long.BYTES ? ByteScan.pack(bytes, from, length) : hash(bytes, from, to);
        int slot = (int) ((hash * MIX) >>> (Long.SIZE - SLOT_BITS));
        Entry<T> entry = slots.get(slot);
        return entry != null && entry.is(hash, bytes, from, length) ? entry.meaning : miss(slot, hash, bytes, from, to);
    }

    /** A word may also lie in the neighbouring slot, so that a pair that collide do not keep evicting each other. */
    private T miss(int slot, long hash, byte[] bytes, int from, int to) {
        Entry<T> other = slots.get(slot ^ 1);
        if (other != null && other.is(hash, bytes, from, to - from)) {
            return other.meaning;
        }
        T meaning = lookUp.apply(ByteScan.text(bytes, from, to));
        if (to - from <= LONGEST_KEPT) {
            Entry<T> evicted = slots.set(slot, new Entry<>(hash, Arrays.copyOfRange(bytes, from, to), meaning));
            slots.set(slot ^ 1, evicted != null ? evicted : other);
        }
        return meaning;
    }

    private static long hash(byte[] bytes, int from, int to) {
        long hash = ByteWords.getLong(bytes, to - Long.BYTES);
        for (int at = from; at < to - Long.BYTES; at += Long.BYTES) {
            hash = Long.rotateLeft(hash * MIX, 29) ^ ByteWords.getLong(bytes, at);
        }
        return hash;
    }
}
