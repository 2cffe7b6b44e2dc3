package dev.keyheat.ui.heatmap;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.util.HexFormat;
import java.util.Optional;

/** Finds what was typed among the keys: as a prefix if any key starts so, and otherwise anywhere in a key. */
final class Finder {
    private Finder() {}

    /** The keys with that prefix, or else the next run of keys from a rank on that hold the text, wrapping round. */
    static Optional<KeyRange> find(AccessIndex index, String typed, KeyStyle style, int from, Progress progress) {
        String digits = typed.replace(" ", "");
        boolean hex = style == KeyStyle.HEX && digits.matches("(\\p{XDigit}{2})+");
        RowKey wanted = hex ? RowKey.of(HexFormat.of().parseHex(digits)) : RowKey.ofEscaped(typed);
        KeyRange prefixed = index.keysWithPrefix(wanted);
        if (!prefixed.isEmpty()) {
            return Optional.of(prefixed);
        }
        for (int step = 0; step < index.keys(); step++) {
            progress.check();
            int rank = (int) (((long) from + step) % index.keys());
            int end = rank;
            while (end < index.keys() && holds(index.key(end), wanted)) {
                end++;
            }
            if (end > rank) {
                return Optional.of(new KeyRange(rank, end));
            }
        }
        return Optional.empty();
    }

    private static boolean holds(RowKey key, RowKey part) {
        for (int start = 0; start + part.length() <= key.length(); start++) {
            int matched = 0;
            while (matched < part.length() && key.byteAt(start + matched) == part.byteAt(matched)) {
                matched++;
            }
            if (matched == part.length()) {
                return true;
            }
        }
        return false;
    }
}
