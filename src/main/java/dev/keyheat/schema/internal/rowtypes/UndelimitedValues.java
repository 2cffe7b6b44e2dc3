package dev.keyheat.schema.internal.rowtypes;

import static dev.keyheat.schema.internal.rowtypes.LeadingWords.FEWEST_SAMPLED;
import static dev.keyheat.schema.internal.rowtypes.LeadingWords.KEYS_LOOKED_AT;
import static dev.keyheat.schema.internal.rowtypes.LeadingWords.SHARE_BEYOND_CHANCE;
import static dev.keyheat.schema.internal.rowtypes.LeadingWords.SHORTEST_WORD;
import static dev.keyheat.schema.internal.rowtypes.LeadingWords.isWord;
import static dev.keyheat.schema.internal.rowtypes.LeadingWords.shared;
import static dev.keyheat.schema.internal.rowtypes.LeadingWords.word;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.infer.KeySample;
import dev.keyheat.schema.internal.infer.SampledKey;
import dev.keyheat.schema.internal.infer.SchemaFinder;
import dev.keyheat.schema.internal.model.Digits;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.Span;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the words and binary codes that may start row types though no delimiter ends them. */
final class UndelimitedValues {
    private static final int KEYS_FOR_A_TIME = 60;

    /** Among such keys, one that happens to have no digit is an id too. */
    private static final Pattern BARE_ID = Pattern.compile("\\p{Alnum}+");

    /** The longest binary code that names a row type: a table's number in 64 bits. */
    private static final int LONGEST_CODE = Long.BYTES;

    private static final Pattern CODE = Pattern.compile("\\p{Alnum}*\\p{Alpha}\\p{Alnum}*");

    private final AccessIndex index;
    private final KeySet keys;
    private final List<SampledKey> byKey;
    private final KeySchema schema;
    private final boolean binary;
    private final RowKey stem;
    private final int from;

    /** @param stem what all the keys start with, ahead of the values */
    UndelimitedValues(
            AccessIndex index, KeySet keys, List<SampledKey> byKey, KeySchema schema, boolean binary, RowKey stem) {
        this.index = index;
        this.keys = keys;
        this.byKey = byKey;
        this.schema = schema;
        this.binary = binary;
        this.stem = stem;
        from = stem.length();
    }

    /** The word or the binary code that all keys with one first byte start with, where no delimiter follows it. */
    Optional<String> startingWith(char first, KeySet rest, boolean fewFirsts) {
        KeySet holders = rest.within(KeySet.of(index.keysWithPrefix(Span.bytes(Span.characters(stem) + first))));
        if (holders.isEmpty()) {
            return Optional.empty();
        }
        String shared = shared(index, holders).substring(from);
        int time = startOfTime(holders, word(shared));
        if (time == 0 || (!binary && (startsACode(holders) || (!fewFirsts && startsALongerWord(holders, shared))))) {
            return Optional.empty();
        }
        String word = word(shared.substring(0, Math.min(time, shared.length())));
        boolean number = schema.firstVarying().kind().moves() && Digits.HEX.writes(word);
        if (word.length() >= SHORTEST_WORD
                || (!word.isEmpty() && fewFirsts && !number && holders.size() > 1 && !isHex(word))) {
            boolean namedRow = word.equals(shared)
                    && Sampling.share(
                                    byKey,
                                    key -> BARE_ID.matcher(key.text()
                                                    .substring(Math.min(
                                                            from, key.text().length())))
                                            .matches())
                            < 0.5;
            return Optional.of(word).filter(found -> holders.size() > 1 || namedRow || fewFirsts);
        }
        return binary && fewFirsts && first != 0xFF ? code(holders, shared) : Optional.empty();
    }

    /** Codes of letters and digits that are all of one length, as vehicles' numbers are, start with a few makers' letters or digits. */
    private boolean startsACode(KeySet holders) {
        int length = index.key(holders.extent().from()).length();
        return Sampling.share(
                                byKey,
                                key -> key.key().length() == length
                                        && CODE.matcher(key.text().substring(Math.min(from, length)))
                                                .matches())
                        > 1 - SHARE_BEYOND_CHANCE
                && byKey.stream()
                        .anyMatch(key -> key.text().length() > from
                                && Character.isDigit(key.text().charAt(from)));
    }

    /** Among names with many first letters, those of one letter may share their next few too. */
    private boolean startsALongerWord(KeySet holders, String shared) {
        int end = from + shared.length();
        return isWord(shared)
                && Sampling.share(
                                KeySample.ofKeys(index, holders, KEYS_FOR_A_TIME)
                                        .keys(),
                                key -> key.text().length() > end
                                        && Character.isLowerCase(key.text().charAt(end)))
                        > 1 - SHARE_BEYOND_CHANCE;
    }

    /** Where a time starts behind the stem. In base 36 or in bytes, its first digits may look like a word's end. */
    private int startOfTime(KeySet holders, String word) {
        if (word.isEmpty() || holders.size() < FEWEST_SAMPLED) {
            return Integer.MAX_VALUE;
        }
        KeySchema own = new SchemaFinder(KeySample.ofKeys(index, holders, KEYS_FOR_A_TIME)).infer(stem);
        return own.fields().stream()
                .filter(field -> field.encoding().isTime())
                .mapToInt(field -> own.span(field, own.example()).start() - from)
                .filter(start -> start >= 0)
                .findFirst()
                .orElse(Integer.MAX_VALUE);
    }

    /** Whether a letter is one of many first digits, in keys that are hex numbers. */
    private boolean isHex(String word) {
        return Digits.HEX.writes(word)
                && Sampling.share(
                                byKey,
                                key -> key.text().length() > from
                                        && Character.isDigit(key.text().charAt(from)))
                        > 0;
    }

    /** A binary code is a short field of its own, or starts keys of another length than the rest. */
    private Optional<String> code(KeySet holders, String shared) {
        KeyField first = schema.firstVarying();
        // The first key may be the bound of a scan, which is shorter than any row.
        int length = KeySample.ofKeys(index, holders, KEYS_LOOKED_AT)
                .keys()
                .get(0)
                .key()
                .length();
        boolean otherLength = byKey.stream()
                .anyMatch(
                        key -> key.key().length() != length && (holders.equals(keys) || !holders.contains(key.rank())));
        boolean inText = (from > 0 || !holders.equals(keys))
                && !first.encoding().isBinary()
                && Character.isLetterOrDigit(shared.charAt(0))
                && shared.charAt(0) < 0x80;
        boolean aheadOfTheTime = otherLength
                && !holders.equals(keys)
                && schema.span(first, schema.example()).start() > from;
        if (inText
                || (first.encoding().isTime() && !aheadOfTheTime)
                || (first.kind().moves() && !otherLength)) {
            return Optional.empty();
        } else if (holders.equals(keys)) {
            // The codes may differ only in a later byte, which a look behind what they share will show.
            return Optional.of(shared).filter(start -> start.length() < LONGEST_CODE);
        }
        int width = schema.span(first, schema.example()).end() - from;
        boolean ownField = width > 0 && width <= Math.min(LONGEST_CODE, shared.length());
        return Optional.of(shared.substring(0, 1)).filter(code -> ownField || otherLength);
    }
}
