package dev.keyheat.advice.internal.fixes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyheat.access.RowKey;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Prose;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.schema.internal.model.TableSchema;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A word such as {@code undefined} in the place of an id. All who lack the id meet under it, which no new key cures. */
public final class Placeholder {
    /** A short number of zeros may well be a real id, so only as many as fill a random one count. */
    private static final Pattern NO_ID = Pattern.compile(
            "(?i)|undefined|null|nil|<nil>|none|nan|unknown|anonymous|guest|-1|\\[object object]|0[0-]{15,}|\\x00{16}");

    private static final Pattern CHOSEN = Pattern.compile("(?i)unknown|anonymous|guest");

    private static final Pattern NEVER_A_NAME = Pattern.compile("undefined|null|nil|None|NaN");
    private static final RowKey ROOT_OF_A_SITE = RowKey.of("/");

    /** What code most often hashes where it has no id. */
    private static final List<String> HASHED_WORDS = List.of("", "null", "undefined", "None", "nil");

    private static final List<String> DIGESTS = List.of("MD5", "SHA-1", "SHA-256");

    /** Among so many digests, a shorter id starts one by chance now and then. */
    private static final int FEWEST_DIGITS_OF_A_DIGEST = 6;

    private Placeholder() {}

    /** The fixes, led by one for the placeholder if a key has any before some position. */
    public static List<Fix> lead(List<Fix> fixes, TableSchema table, RowType type, RowKey key, int end) {
        Stream<RowKey> ids = lacksItsLead(table, type) ? Stream.of(RowKey.EMPTY) : ids(type, key, end);
        return Stream.concat(ids.filter(Placeholder::isOne).limit(1).map(Placeholder::fix), fixes.stream())
                .toList();
    }

    /** Whether an id before some position is one that no code means to write. A word such as {@code guest} may be meant, and its row of use. */
    public static boolean isAMistake(RowType type, RowKey key, int end) {
        return mistakes(type, key, end).findAny().isPresent();
    }

    /** The same, enough so to warn of a light row. A key that ends where others have an id may be their directory or their index. */
    public static boolean isSurelyAMistake(RowType type, RowKey key, int end) {
        return mistakes(type, key, end).anyMatch(id -> id.length() > 0);
    }

    private static Stream<RowKey> mistakes(RowType type, RowKey key, int end) {
        return ids(type, key, end)
                .filter(id -> isOne(id) && !CHOSEN.matcher(Span.characters(id)).matches());
    }

    /** Whether a key has one before some position. */
    public static boolean isIn(RowType type, RowKey key, int end) {
        return ids(type, key, end).anyMatch(Placeholder::isOne);
    }

    /** Whether its keys start with just the delimiter, where those of another row type have something ahead of that. */
    private static boolean lacksItsLead(TableSchema table, RowType type) {
        return table.rowTypes().stream()
                .map(RowType::schema)
                .anyMatch(other -> other.delimiter().equals(type.prefix())
                        && !other.example().startsWith(type.prefix()));
    }

    /** A placeholder often breaks the pattern of its row type, and then all that follows the prefix may be it. */
    private static Stream<RowKey> ids(RowType type, RowKey key, int end) {
        KeySchema schema = type.schema();
        List<Span> spans = schema.spans(key);
        int start = type.prefix().length();
        if (key.equals(ROOT_OF_A_SITE)) {
            return Stream.empty();
        } else if (spans.isEmpty()) {
            // Nothing ahead of a tail's moving field is no empty id: the key has no id there.
            return end > start || end == key.length()
                    ? Stream.of(new Span(start, Math.max(start, end)).of(key))
                    : Stream.empty();
        }
        return schema.fields().stream()
                .filter(field ->
                        field.kind() == FieldKind.ID || field.kind() == FieldKind.UNIQUE || hasBecomeAName(field))
                .filter(field -> !schema.isTail(field))
                .map(field -> spans.get(field.index()))
                .filter(span -> span.end() <= end)
                .map(span -> span.of(key));
    }

    /** With enough of the load, a placeholder passes for the name of a row type. */
    private static boolean hasBecomeAName(KeyField field) {
        return field.kind() == FieldKind.CONSTANT
                && NEVER_A_NAME.matcher(Span.characters(field.example())).matches();
    }

    private static boolean isOne(RowKey value) {
        return NO_ID.matcher(Span.characters(value)).matches()
                || asADigest(value).isPresent();
    }

    /** Says which word's digest a value is, or the start of, in hex. */
    private static Optional<String> asADigest(RowKey value) {
        String digits = Span.characters(value).toLowerCase(Locale.ROOT);
        return DIGESTS.stream()
                .filter(digest -> digits.length() >= FEWEST_DIGITS_OF_A_DIGEST)
                .flatMap(digest -> HASHED_WORDS.stream()
                        .filter(word -> hexOf(digest, word).startsWith(digits))
                        .map(word ->
                                "the " + digest + " of " + (word.isEmpty() ? "an empty text" : "the word " + word)))
                .findFirst();
    }

    private static String hexOf(String digest, String word) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance(digest).digest(word.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException("Every Java has " + digest, impossible);
        }
    }

    private static Fix fix(RowKey value) {
        return Candidate.inWords(
                "Give these requests a real id",
                "{}, so everyone who lacks one shares these keys, and perhaps each other's data. Find the code that"
                        + " builds the key, and have it skip or refuse such a request, or make up an id for each session.",
                value.length() == 0
                        ? Prose.of("The id in the key is empty")
                        : asADigest(value)
                                .map(digest -> Prose.of("{} comes from {}, and not of an id", value, digest))
                                .orElseGet(() -> Prose.of("{} looks like a stand-in for a missing id", value)));
    }
}
