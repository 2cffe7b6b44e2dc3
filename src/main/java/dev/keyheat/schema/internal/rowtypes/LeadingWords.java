package dev.keyheat.schema.internal.rowtypes;

import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.Span;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What counts as a word at the start of a key, whether a delimiter ends it or not. */
final class LeadingWords {
    static final int KEYS_LOOKED_AT = 400;

    /** So few different values are a list that someone chose, and more are data. */
    static final int FEW = 8;

    /** A value that fewer of the sampled keys have may be any one of very many. */
    static final int FEWEST_SAMPLED = 3;

    /** Random bytes spell a short word now and then, but not one that this part of the keys share. */
    static final double SHARE_BEYOND_CHANCE = 0.02;

    /** Fewer letters than this start the values of an id as often as they name a row type. */
    static final int SHORTEST_WORD = 3;

    private static final Pattern WORD = Pattern.compile("\\p{Alpha}*");

    private LeadingWords() {}

    /** What all of some keys start with. */
    static String shared(AccessIndex index, KeySet some) {
        RowKey first = index.key(some.extent().from());
        return Span.characters(
                first.slice(0, first.sharedLength(index.key(some.extent().to() - 1))));
    }

    static boolean isWord(String text) {
        return WORD.matcher(text).matches();
    }

    /** The letters that a text starts with. */
    static String word(String text) {
        Matcher word = WORD.matcher(text);
        return word.lookingAt() ? word.group() : "";
    }
}
