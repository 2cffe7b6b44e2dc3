package dev.keyheat.template;

import dev.keyheat.access.RowKey;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a field's value comes from. Its {@code toString} is its spelling between braces. */
public sealed interface Source {
    /** The whole of the logged key. */
    record Key() implements Source {
        @Override
        public String toString() {
            return "key";
        }
    }

    /** Neighbouring segments of the logged key with the delimiters between them, counted from 1, both ends included. */
    record Segments(int first, int last) implements Source {
        /** As {@link #last}: however many the key has. */
        public static final int END = Integer.MAX_VALUE;

        public static Segments of(int position) {
            return new Segments(position, position);
        }

        @Override
        public String toString() {
            return first == last ? Integer.toString(first) : first + ".." + (last == END ? "" : Integer.toString(last));
        }
    }

    /** The time of the access, as {@code 20250115T100001.000Z} unless a filter spells it another way. */
    record Time() implements Source {
        @Override
        public String toString() {
            return "time";
        }
    }

    /** A further column of the log. */
    record Column(String name) implements Source {
        private static final Pattern SYNTAX = Pattern.compile("[{}|,]|^ | $");
        private static final Pattern CLASHING = Pattern.compile("key|time|random|[-\\d.].*|.*:.*");

        @Override
        public String toString() {
            String escaped = SYNTAX.matcher(RowKey.of(name).toString())
                    .replaceAll(match -> Matcher.quoteReplacement("\\x"
                            + HexFormat.of().toHexDigits((byte) match.group().charAt(0))));
            return CLASHING.matcher(escaped).matches() ? "col:" + escaped : escaped;
        }
    }
}
