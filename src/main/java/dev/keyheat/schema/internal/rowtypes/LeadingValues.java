package dev.keyheat.schema.internal.rowtypes;

import static dev.keyheat.schema.internal.rowtypes.LeadingWords.FEW;
import static dev.keyheat.schema.internal.rowtypes.LeadingWords.FEWEST_SAMPLED;
import static dev.keyheat.schema.internal.rowtypes.LeadingWords.KEYS_LOOKED_AT;
import static dev.keyheat.schema.internal.rowtypes.LeadingWords.SHARE_BEYOND_CHANCE;
import static dev.keyheat.schema.internal.rowtypes.LeadingWords.SHORTEST_WORD;
import static dev.keyheat.schema.internal.rowtypes.LeadingWords.isWord;
import static dev.keyheat.schema.internal.rowtypes.LeadingWords.shared;
import static dev.keyheat.schema.internal.rowtypes.LeadingWords.word;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.text.Signs;
import dev.keyheat.access.internal.time.TimeScanner;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.infer.KeySample;
import dev.keyheat.schema.internal.infer.SampledKey;
import dev.keyheat.schema.internal.infer.SchemaFinder;
import dev.keyheat.schema.internal.layout.Address;
import dev.keyheat.schema.internal.layout.Hosts;
import dev.keyheat.schema.internal.layout.Values;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.Span;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Proposes the constants that may start row types among some keys. Their shapes then decide which really do. */
final class LeadingValues {
    /** Each costs a sample of its own. A table with more row types than this has the smallest joined to the rest. */
    private static final int MOST = 32;

    /** Random bytes do not spell a word of this many letters. */
    private static final int LETTERS_BEYOND_CHANCE = 6;

    private static final String MARK = "(?:[\\p{Punct}\\x00\\x1F\\t ]|" + Signs.ANY + ")";
    private static final String LETTER = "(?:(?!" + Signs.ANY + ")[\\p{Alpha}\\x80-\\xFF])";

    /** A word or a short code, and the punctuation that ends it. A mark ahead of a word sorts its rows apart. */
    private static final Pattern TOKEN = Pattern.compile("(?:[~_$!@%]{0,2}\\d*" + LETTER + "(?:\\d|" + LETTER
            + ")*(?:[-_]\\p{Alpha}+(?=[#|/:;~^!,]|" + Signs.ANY + "))*|\\d{1,3})(?:->|\\+\\+|::|__|" + MARK + ")");

    private static final Pattern PLAIN_WORD =
            Pattern.compile("[~_$!@%]{0,2}\\p{Alnum}+(?:[-_]\\p{Alpha}+)*[#|/:;~^!,]");

    private static final Pattern HASH = Pattern.compile("(?s)\\p{XDigit}{8,}.");
    private static final Pattern HEX = Pattern.compile("(?s)\\p{XDigit}+.");
    /** Too long to be a token. Among such ids with no padding, the short ones are ids too. */
    private static final Pattern LONG_NUMBER = Pattern.compile("[1-9]\\d{3,6}\\p{Punct}");

    /** A letter behind a digit, as in a random id and in no numbered word. */
    private static final Pattern MIXED = Pattern.compile("\\d\\p{Alpha}");

    private static final Pattern LEADING_MARKS = Pattern.compile("^\\p{Punct}+");
    private static final Pattern STEM = Pattern.compile("(?s).*" + MARK + "|");

    private final AccessIndex index;
    private final KeySet keys;
    private final List<SampledKey> byKey;
    private final List<SampledKey> all;
    private final KeySchema schema;
    private final boolean binary;
    private final int from;
    private final Map<Integer, Optional<String>> tokenOfRank = new HashMap<>();

    /** @param prefix what the keys are known to start with */
    LeadingValues(AccessIndex index, KeySet keys, RowKey prefix) {
        this.index = index;
        this.keys = keys;
        KeySample sample = KeySample.ofKeys(index, keys, KEYS_LOOKED_AT);
        byKey = sample.keys();
        all = Stream.concat(byKey.stream(), KeySample.ofRecords(index, keys, KEYS_LOOKED_AT).keys().stream())
                .distinct()
                .toList();
        schema = new SchemaFinder(sample).infer(prefix);
        String shared = shared(index, keys);
        binary = sample.values(KEYS_LOOKED_AT).isBinary();
        List<Span> spans = schema.spans(schema.example());
        // A constant stretch of a time or a number is no stem.
        int firstField = spans.isEmpty()
                ? shared.length()
                : spans.get(firstOpenField(schema).index()).start();
        Matcher stem = STEM.matcher(shared.substring(0, Math.min(shared.length(), firstField)));
        boolean whole = binary && !Values.isText(shared + "a");
        from = Math.max(
                prefix.length(), whole ? Math.min(shared.length(), firstField) : stem.lookingAt() ? stem.end() : 0);
    }

    /** The first field that is no constant. A date is none, even in a log too short to see it change. */
    private static KeyField firstOpenField(KeySchema schema) {
        return schema.fields().stream()
                .filter(field -> field.kind() != FieldKind.CONSTANT)
                .findFirst()
                .orElse(schema.firstVarying());
    }

    /** What all the keys start with, ahead of the values that are proposed. */
    RowKey stem() {
        return all.get(0).key().slice(0, Math.min(from, all.get(0).key().length()));
    }

    /** Whether most keys start with a part of a host's or a person's name, which says nothing of the row. */
    boolean areNames() {
        List<String> names = byKey.stream()
                .flatMap(key -> token(key).stream())
                .filter(token -> token.matches("(?s).*[. ]"))
                .toList();
        // A few words ahead of a full stop are row types like any others, unless they start reversed hosts.
        return 2 * names.size() > byKey.size()
                && (names.stream().distinct().count() > FEW
                        || Sampling.share(names, name -> Hosts.isTopLevel(word(name))) > 0.5
                        || from > 0);
    }

    /** The stem and one value each, commonest first. */
    List<RowKey> prefixes() {
        if (startWithHosts() || areFewWords()) {
            return List.of();
        }
        Optional<List<RowKey>> whole = wholeValues(firstOpenField(schema));
        if (whole.isPresent()) {
            return whole.get();
        }
        Map<String, Integer> counts = new TreeMap<>();
        Map<String, Set<String>> tokensOfWords = new HashMap<>();
        all.forEach(key -> token(key).ifPresent(token -> {
            counts.merge(token, 1, Integer::sum);
            tokensOfWords
                    .computeIfAbsent(sharedWord(token), unused -> new HashSet<>())
                    .add(token);
        }));
        counts.keySet().removeIf(LeadingValues::isAHash);
        dropIds(counts);
        dropMoving(counts);
        // In user17#, the constant is the word alone. In v1# and v2#, it is the whole token.
        counts.keySet()
                .removeIf(token ->
                        tokensOfWords.getOrDefault(sharedWord(token), Set.of()).size() > FEW);
        dropRare(counts);
        counts.entrySet()
                .removeIf(token -> binary
                        && (word(token.getKey()).length() < SHORTEST_WORD || isAsLongAsTheRest(token.getKey()))
                        && !isBeyondChance(token.getKey(), token.getValue()));
        counts.keySet().removeIf(token -> binary && endsInRandomBytes(token));
        // Base 64 has two marks among its digits, so the start of a random id passes for a token now and then.
        counts.entrySet()
                .removeIf(token -> token.getKey().matches(".*[-_]")
                        && token.getValue() < SHARE_BEYOND_CHANCE * all.size()
                        && isAsLongAsTheRest(token.getKey()));
        Map<Character, Integer> firsts = new TreeMap<>();
        for (SampledKey key : all) {
            if (key.text().length() > from
                    && token(key)
                            .filter(token -> counts.containsKey(token) || isAHash(token))
                            .isEmpty()) {
                firsts.merge(key.text().charAt(from), 1, Integer::sum);
            }
        }
        KeySet rest = keys.without(KeySet.withPrefixes(
                index, counts.keySet().stream().map(this::prefix).toList()));
        UndelimitedValues undelimited = new UndelimitedValues(index, keys, byKey, schema, binary, stem());
        firsts.forEach((first, count) -> undelimited
                .startingWith(first, rest, firsts.size() <= FEW)
                .ifPresent(value -> counts.put(value, count)));
        return counts.entrySet().stream()
                .filter(value -> !binary || firsts.size() <= FEW || isBeyondChance(value.getKey(), value.getValue()))
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .limit(MOST)
                .map(value -> prefix(value.getKey()))
                .toList();
    }

    /** A row for each of a few words is a category. Letters that two of the words start with name no row type. */
    private boolean areFewWords() {
        return keys.size() <= MOST
                && byKey.stream()
                        .allMatch(key -> isWord(
                                key.text().substring(Math.min(from, key.text().length()))));
    }

    /**
     * Cut in two, text among bytes would pass for numbers. So it is proposed whole or, if it is one of many, not at all. None
     * for any other field, and for many words with zeros behind them that nothing shows to be of one sort.
     */
    private Optional<List<RowKey>> wholeValues(KeyField first) {
        int zero = binary
                        && !first.encoding().isBinary()
                        && Span.characters(schema.separatorBefore(first.index() + 1))
                                .startsWith("\0")
                ? 1
                : 0;
        if (zero == 0 && !first.encoding().isFramed()) {
            return Optional.empty();
        }
        List<RowKey> values = all.stream()
                .map(SampledKey::key)
                .filter(key -> schema.value(first, key) != null)
                .map(key -> key.slice(0, schema.span(first, key).end() + zero))
                .distinct()
                .toList();
        if (values.size() <= MOST) {
            return Optional.of(values);
        }
        return zero == 0
                        || schema.fields().stream()
                                .anyMatch(field -> field.encoding().isTime())
                ? Optional.of(List.of())
                : Optional.empty();
    }

    private boolean startWithHosts() {
        KeyField first = firstOpenField(schema);
        return Hosts.areHosts(byKey.stream()
                .map(key -> Span.characters(Objects.requireNonNullElse(schema.value(first, key.key()), RowKey.EMPTY)))
                .toList());
    }

    /** Among keys of one width, the bytes of an id spell a word now and then. */
    private boolean isAsLongAsTheRest(String token) {
        int length = index.key(index.keysWithPrefix(prefix(token)).from()).length();
        return Sampling.share(byKey, key -> key.key().length() == length) > 1 - SHARE_BEYOND_CHANCE;
    }

    /** Behind a word, the first bytes of an id are letters and a mark now and then. Such keys are rare, and as long as the others. */
    private boolean endsInRandomBytes(String token) {
        KeyRange own = index.keysWithPrefix(prefix(token));
        KeyRange around = index.keysWithPrefix(prefix(token.substring(0, Math.min(SHORTEST_WORD, token.length()))));
        return own.size() < SHARE_BEYOND_CHANCE * around.size()
                && index.key(own.from()).length()
                        == index.key(around.from() + around.size() / 2).length();
    }

    private boolean isBeyondChance(String value, int sampled) {
        return sampled >= SHARE_BEYOND_CHANCE * all.size()
                || (word(value).length() >= LETTERS_BEYOND_CHANCE && !areTextBehindAHash());
    }

    /** Where a few random bytes stand ahead of a name, only those need be letters by chance to spell a long word. */
    private boolean areTextBehindAHash() {
        KeyField first = firstOpenField(schema);
        int next = first.index() + 1;
        return first.encoding().isBinary()
                && first.example().length() < LETTERS_BEYOND_CHANCE
                && next < schema.fields().size()
                && schema.fields().get(next).encoding().equals(Encoding.TEXT);
    }

    /** Among many hex numbers, or many ids of one form, those that start with letters are ids too, unless one is as common as a word. */
    private void dropIds(Map<String, Integer> counts) {
        boolean manyHex =
                counts.keySet().stream().filter(HEX.asMatchPredicate()).count() > FEW
                        || Sampling.share(
                                        byKey,
                                        key -> LONG_NUMBER
                                                .matcher(key.text())
                                                .region(
                                                        Math.min(
                                                                from, key.text().length()),
                                                        key.text().length())
                                                .lookingAt())
                                > SHARE_BEYOND_CHANCE;
        Map<String, Long> idsOfForm = counts.keySet().stream()
                .filter(MIXED.asPredicate())
                .collect(Collectors.groupingBy(LeadingValues::form, Collectors.counting()));
        counts.entrySet()
                .removeIf(token -> token.getValue() < SHARE_BEYOND_CHANCE * all.size()
                        && ((manyHex && HEX.matcher(token.getKey()).matches())
                                || idsOfForm.getOrDefault(form(token.getKey()), 0L) > FEW));
    }

    /** The letters of a serial number that run through the alphabet, as a number plate's or a hex number's do, are no words. */
    private void dropMoving(Map<String, Integer> counts) {
        if (firstOpenField(schema).kind().moves()) {
            Map<String, Long> ofForm =
                    counts.keySet().stream().collect(Collectors.groupingBy(LeadingValues::form, Collectors.counting()));
            counts.keySet().removeIf(token -> ofForm.getOrDefault(form(token), 0L) > FEW);
        }
    }

    /** Nobody names a row type with a hash. However few of them a log has, the table will get another. */
    private static boolean isAHash(String token) {
        return HASH.matcher(token).matches();
    }

    /** A token's length, its last mark and the case of its letters. */
    private static String form(String token) {
        return token.length()
                + token.substring(token.length() - 1)
                + (token.chars().anyMatch(Character::isUpperCase) ? "A" : "")
                + (token.chars().anyMatch(Character::isLowerCase) ? "a" : "");
    }

    /** A value that is rare among the keys may still be that of a few busy rows. */
    private void dropRare(Map<String, Integer> counts) {
        if (counts.size() > FEW) {
            counts.values().removeIf(count -> count < FEWEST_SAMPLED);
        }
    }

    private Optional<String> token(SampledKey key) {
        return tokenOfRank.computeIfAbsent(key.rank(), unused -> findToken(key));
    }

    private Optional<String> findToken(SampledKey key) {
        String text = key.text();
        Matcher token = TOKEN.matcher(text).region(Math.min(from, text.length()), Math.min(text.length(), from + 48));
        if (!token.lookingAt()
                || text.startsWith("  ", token.end() - 1)
                || Address.holds(text.substring(from), token.group())
                || new TimeScanner().endOfDate(key.key().toBytes(), from, text.length()) > from) {
            return Optional.empty();
        }
        // In binary keys, text is only what cannot be bytes of a number: a word, and a mark that is no zero.
        return Optional.of(token.group())
                .filter(found ->
                        Values.isText(text) || PLAIN_WORD.matcher(found).matches());
    }

    private RowKey prefix(String value) {
        return Span.bytes(Span.characters(stem()) + value);
    }

    /** The word that a token shares with others that differ from it in a number. The letters of a hash are no word. */
    private static String sharedWord(String token) {
        return isAHash(token) ? "" : word(LEADING_MARKS.matcher(token).replaceFirst(""));
    }
}
