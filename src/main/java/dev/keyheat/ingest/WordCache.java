package dev.keyheat.ingest;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Remembers what the texts that keep recurring in a log mean, and finds them by their bytes. For one thread. */
final class WordCache<T> {
    private static final int SLOT_BITS = 9;
    private static final int LONGEST_KEPT = 256;

    private static final class Entry<T> {
        private final byte[] word;
        private final T meaning;

        Entry(byte[] word, T meaning) {
            this.word = word;
            this.meaning = meaning;
        }
    }

    private final Function<String, T> lookUp;
    private final List<@Nullable Entry<T>> slots = new ArrayList<>(Collections.nCopies(1 << SLOT_BITS, null));

    WordCache(Function<String, T> lookUp) {
        this.lookUp = lookUp;
    }

    T get(byte[] bytes, int from, int to) {
        if (to - from > LONGEST_KEPT) {
            return lookUp.apply(ByteScan.text(bytes, from, to));
        }
        int hash = 0;
        for (int at = from; at < to; at++) {
            hash = 31 * hash + bytes[at];
        }
        // A word may lie in either of two slots, so that a pair that collide do not keep evicting each other.
        int slot = (hash * 0x9E3779B9) >>> (Integer.SIZE - SLOT_BITS);
        Entry<T> entry = slots.get(slot);
        if (entry != null && Arrays.equals(entry.word, 0, entry.word.length, bytes, from, to)) {
            return entry.meaning;
        }
        Entry<T> other = slots.get(slot ^ 1);
        if (other != null && Arrays.equals(other.word, 0, other.word.length, bytes, from, to)) {
            return other.meaning;
        }
        T meaning = lookUp.apply(ByteScan.text(bytes, from, to));
        slots.set(slot ^ 1, entry != null ? entry : other);
        slots.set(slot, new Entry<>(Arrays.copyOfRange(bytes, from, to), meaning));
        return meaning;
    }
}
