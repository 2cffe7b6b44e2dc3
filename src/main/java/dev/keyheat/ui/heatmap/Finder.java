package dev.keyheat.ui.heatmap;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.text.ByteEscapes;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds what was typed among the keys: as a prefix if any key starts so, and otherwise anywhere in a key. */
final class Finder {
    private static final Pattern HEX = Pattern.compile("(\\p{XDigit}{2})+");

    /** Fewer bytes are somewhere in any large table of binary keys. */
    private static final int FEWEST_BYTES_OF_AN_ID = 3;

    private Finder() {}

    /** The keys with that prefix, or else the next run of keys from a rank on that hold the text, wrapping round. */
    static Optional<KeyRange> find(AccessIndex index, String typed, KeyStyle style, int from, Progress progress) {
        String digits = typed.replace(" ", "");
        Optional<RowKey> asHex = Optional.of(digits)
                .filter(HEX.asMatchPredicate())
                .map(hex -> RowKey.of(HexFormat.of().parseHex(hex)));
        if (style == KeyStyle.HEX && asHex.isPresent()) {
            return find(index, asHex.get(), from, progress);
        }
        // Whatever the style, the map shows a binary id in hex.
        return find(index, RowKey.ofEscaped(typed), from, progress)
                .or(() -> asHex.filter(bytes -> bytes.length() >= FEWEST_BYTES_OF_AN_ID
                                && ByteEscapes.needsEscape(bytes.toBytes(), 0, bytes.length()))
                        .flatMap(bytes -> find(index, bytes, from, progress)));
    }

    private static Optional<KeyRange> find(AccessIndex index, RowKey wanted, int from, Progress progress) {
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
