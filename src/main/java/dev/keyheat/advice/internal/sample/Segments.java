package dev.keyheat.advice.internal.sample;

import dev.keyheat.access.Delimiter;
import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.internal.KeySlices;
import dev.keyheat.index.internal.PerIndex;
import dev.keyheat.index.internal.columns.Columns;
import dev.keyheat.index.internal.columns.KeyReader;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Counts the segments of every key of a row type, which a sample could not be sure of. */
public final class Segments {
    private static final PerIndex<Map<KeySet, Integer>> KNOWN = new PerIndex<>();

    private Segments() {}

    /** The most that any key has. The first call for a row type takes a pass over its keys. */
    public static int most(AccessIndex index, RowType type) {
        return KNOWN.get(index, known -> true, Progress.NONE, ConcurrentHashMap::new)
                .computeIfAbsent(
                        type.keys(),
                        keys -> keys.ranges().stream()
                                .flatMap(range -> KeySlices.map(index, range, slice -> most(index, slice)).stream())
                                .reduce(1, Math::max));
    }

    private static int most(AccessIndex index, KeyRange keys) {
        KeyReader reader = new KeyReader(Columns.of(index).keys());
        Delimiter delimiter = index.delimiter();
        if (delimiter.isNone()) {
            return 1;
        }
        byte mark = (byte) delimiter.text().byteAt(0);
        int most = 1;
        for (int rank = keys.from(); rank < keys.to(); rank++) {
            byte[] key = reader.read(rank);
            if (occurrences(mark, key, reader.length()) >= most) {
                most = Math.max(most, count(delimiter, key, reader.length()));
            }
        }
        return most;
    }

    /** A key has at most one segment more than this count of its delimiter's first byte, which takes no branch. */
    private static int occurrences(byte mark, byte[] key, int end) {
        int count = 0;
        for (int at = 0; at < end; at++) {
            count += (((key[at] ^ mark) & 0xFF) - 1) >>> 31;
        }
        return count;
    }

    private static int count(Delimiter delimiter, byte[] key, int end) {
        int count = 1;
        for (int at = delimiter.segmentEnd(key, delimiter.firstSegmentStart(key, 0, end), end); at < end; count++) {
            at = delimiter.segmentEnd(key, at + delimiter.length(), end);
        }
        return count;
    }
}
