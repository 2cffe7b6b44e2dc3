package dev.keyheat.index.internal.columns;

import dev.keyheat.access.Access;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.internal.rows.SortableKey;
import dev.keyheat.index.internal.storage.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads an index's distinct keys by rank, for one thread. They are stored as {@link SortableKey} writes them. */
public final class KeyReader {
    /** Most scans are short, so the search for an end key first looks at so many keys after the start. */
    private static final int NEAR = 8;

    /** A search that starts at a rank looks so many times further away with each step, until it has passed its key. */
    private static final int STEP_GROWTH = 16;

    /** The most keys that a search keeps decoded, and the longest of them: 4 MB at worst. */
    private static final int MOST_KEPT = 1 << 15;

    private static final int LONGEST_KEPT = 128;

    private final BytesColumn.Cursor cursor;
    private final int size;
    private byte[] plain = new byte[0];
    private int length;

    /** Evenly spaced keys, each decoded when a search first meets it. Every search starts by bisecting these. */
    private byte[] @Nullable [] kept = new byte[0][];

    public KeyReader(BytesColumn stored) {

        cursor = stored.cursor();
        size = stored.size();
    }

    public RowKey key(int rank) {
        byte[] bytes = read(rank);
        return RowKey.of(bytes, 0, length);
    }

    /** Points an access at a key, which is good until the next call. */
    void setKeyOf(int rank, Access access) {
        byte[] bytes = read(rank);
        access.key(bytes, 0, length);
    }

    /** The rank of the first key at or after the given one; the number of keys if there is none. */
    public int rankOf(RowKey key) {
        return search(key.toBytes(), 0, size);
    }

    /** As {@link #rankOf}, and the quicker the nearer that is to some key's rank. */
    public int rankNear(int rank, RowKey key) {
        byte[] wanted = key.toBytes();
        int low = 0;
        int high = size;
        if (isBefore(rank, wanted)) {
            low = rank + 1;
            for (long step = BytesColumn.GROUP; rank + step < high; step *= STEP_GROWTH) {
                int probe = cursor.startOfGroup((int) (rank + step));
                low = isBefore(probe, wanted) ? probe + 1 : low;
                high = low > probe ? high : probe;
            }
        } else {
            high = rank;
            for (long step = 1; rank - step >= low; step *= STEP_GROWTH) {
                int probe = cursor.startOfGroup((int) (rank - step));
                low = isBefore(probe, wanted) ? probe + 1 : low;
                high = low > probe ? high : probe;
            }
        }
        return search(wanted, low, high);
    }

    /** As {@link #rankOf}, but no less than some rank, and quick if it is near that or if it is called often. */
    int rankFrom(int least, RowKey key) {
        byte[] wanted = key.toBytes();
        int near = (int) Math.min(size, (long) least + NEAR);
        if (near == size || !isBefore(near, wanted)) {
            return search(wanted, least, near);
        }
        int spacing = BytesColumn.GROUP * (1 + size / BytesColumn.GROUP / MOST_KEPT);
        if (kept.length == 0) {
            kept = new byte[1 + (size - 1) / spacing][];
        }
        int low = 0;
        for (int high = kept.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (isKeptBefore(middle, middle * spacing, wanted)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return search(wanted, (low - 1) * spacing + 1, (int) Math.min(size, (long) low * spacing));
    }

    private boolean isKeptBefore(int place, int rank, byte[] wanted) {
        byte[] key = kept[place];
        if (key == null) {
            byte[] bytes = read(rank);
            key = Arrays.copyOf(bytes, length);
            kept[place] = length <= LONGEST_KEPT ? key : null;
        }
        return Arrays.compareUnsigned(key, wanted) < 0;
    }

    /** The last few keys are tried in order, since going back decodes a group anew. */
    private int search(byte[] wanted, int from, int to) {
        int low = from;
        int high = to;
        while (high - low > BytesColumn.GROUP) {
            int middle = cursor.startOfGroup((low + high + BytesColumn.GROUP) >>> 1);
            if (isBefore(middle, wanted)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        while (low < high && isBefore(low, wanted)) {
            low++;
        }
        return low;
    }

    private boolean isBefore(int rank, byte[] wanted) {
        byte[] bytes = read(rank);
        return Arrays.compareUnsigned(bytes, 0, length, wanted, 0, wanted.length) < 0;
    }

    /** The length of the key that was read last. */
    public int length() {
        return length;
    }

    /** A buffer that starts with a key, and is good until the next call. */
    public byte[] read(int rank) {
        byte[] sortable = cursor.read(rank);
        length = cursor.length();
        if (!SortableKey.hasEscapes(sortable, 0, length)) {
            return sortable;
        }
        plain = Bytes.withRoom(plain, length);
        length = SortableKey.unescape(sortable, 0, length, plain);
        return plain;
    }
}
