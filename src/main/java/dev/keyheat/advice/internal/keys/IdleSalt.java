package dev.keyheat.advice.internal.keys;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.internal.movement.Tail;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.Buckets;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A field that looks as if it was meant to spread a tail, and cannot. Whoever added it believes that the table is salted,
 * so the finding must say why it is hot all the same.
 *
 * @param why a sentence
 */
public record IdleSalt(KeyField field, Prose why) {
    /** Fewer numbers from 0 up are as likely a flag or a state. */
    private static final int FEWEST_BUCKETS = 4;

    /** Nor are up to this many a salt for sure, behind the time, where a sensor's channel or a page's number also stands. */
    private static final int MOST_PARTS_OF_A_THING = 10;

    private static final int MOST_BUCKETS = 256;

    /** With fewer values for each bucket, any numbers look even. */
    private static final int VALUES_A_BUCKET = 4;

    /** A value that was seen once follows from anything, so this many keys must repeat one. */
    private static final int FEWEST_REPEATS = 20;

    private static final Pattern NAMED_BUCKET = Pattern.compile("(?i)(?:salt|shard|bucket)[-_=]?(\\p{XDigit}+)");
    private static final Pattern START_OF_A_DIGEST = Pattern.compile("[0-9a-f]{3,8}|[0-9A-F]{3,8}");
    private static final Pattern DIGIT_BEHIND_A_LETTER = Pattern.compile("\\p{Alpha}\\d");
    private static final Pattern LETTER_BEHIND_A_DIGIT = Pattern.compile("\\d\\p{Alpha}");

    /** The first that a tail's key has, going by a sample of its whole row type. */
    public static Optional<IdleSalt> of(Tail tail, Sample all) {
        if (tail.behindSalt().isPresent() || tail.drive() == Tail.Drive.SERIES) {
            return Optional.empty();
        }
        KeySchema schema = tail.schema();
        List<RowKey> keys =
                all.draws().stream().map(draw -> draw.key()).distinct().toList();
        List<KeyField> varying =
                schema.fields().stream().filter(KeyField::varies).toList();
        List<KeyField> ahead = varying.stream()
                .filter(field -> field.index() < tail.field().index())
                .filter(field -> !field.kind().moves())
                .toList();
        Stream<IdleSalt> ofThePrefix = ahead.stream()
                .flatMap(field -> ahead.stream()
                        .filter(source -> source.index() > field.index() && isAHashOf(field, source, schema, keys))
                        .map(source -> because(
                                field,
                                "{} looks like a salt or a hash, but it follows from {} alone, so it cannot spread the rows of one value.",
                                source.title())));
        Stream<IdleSalt> ofTheNumber = ahead.stream()
                .flatMap(field -> Remainder.wastedDivisor(field, tail.field(), schema, all).stream()
                        .mapToObj(divisor -> because(
                                field,
                                "{} is a salt, the {} modulo {}. But that goes up in such steps that only {} of the buckets are used.",
                                tail.movesBy(),
                                divisor,
                                field.cardinality().values())));
        Stream<IdleSalt> atTheEnd = varying.stream()
                .skip(Math.max(0, varying.size() - 1))
                .filter(field -> field.index() > tail.field().index()
                        && (isASalt(field, schema, keys) || isTheSaltOfAnId(field, tail, keys, all.index())))
                .map(field -> because(
                        field,
                        "{} looks like a salt, but rows sort by the {} first, so there it spreads nothing.",
                        tail.movesBy()));
        return Stream.of(ofTheNumber, ofThePrefix, atTheEnd)
                .flatMap(salts -> salts)
                .filter(salt -> !salt.field.hasOwnName())
                .findFirst();
    }

    /** The sentence starts with the field's title. */
    private static IdleSalt because(KeyField field, String sentence, Object... values) {
        return new IdleSalt(
                field,
                Prose.of(
                        sentence,
                        Stream.concat(Stream.of(field.heading()), Stream.of(values))
                                .toArray()));
    }

    /** Even buckets right behind an id that has just one row. They tell no rows apart, so they can only be meant to spread them. */
    private static boolean isTheSaltOfAnId(KeyField field, Tail tail, List<RowKey> keys, AccessIndex index) {
        KeySchema schema = tail.schema();
        List<RowKey> fitting =
                keys.stream().filter(key -> schema.value(field, key) != null).toList();
        return (tail.drive() == Tail.Drive.COUNTER || tail.isAnOrderedId())
                && field.index() == tail.field().index() + 1
                && field.cardinality().values() > MOST_PARTS_OF_A_THING
                && areBuckets(
                        fitting.stream()
                                .map(key ->
                                        Span.characters(schema.span(field, key).of(key)))
                                .toList(),
                        field)
                && Sampling.spread(fitting, FEWEST_REPEATS).stream()
                        .allMatch(key -> index.keysWithPrefix(key.slice(
                                                0, schema.span(field, key).start()))
                                        .size()
                                == 1);
    }

    private static boolean isAHashOf(KeyField field, KeyField source, KeySchema schema, List<RowKey> keys) {
        return valueForEach(source, field, schema, keys)
                .filter(values -> areBuckets(values, field) || areDigests(values))
                .isPresent();
    }

    /** Buckets that say so, or that an id ahead of them decides. Numbers that vary for one id name its parts. */
    private static boolean isASalt(KeyField field, KeySchema schema, List<RowKey> keys) {
        List<String> values = keys.stream()
                .flatMap(key -> Stream.ofNullable(schema.value(field, key)))
                .map(Span::characters)
                .toList();
        List<String> named = values.stream()
                .map(NAMED_BUCKET::matcher)
                .filter(Matcher::matches)
                .map(bucket -> bucket.group(1))
                .toList();
        if (named.size() == values.size()) {
            return areBuckets(named, field);
        }
        return field.cardinality().values() > MOST_PARTS_OF_A_THING
                && schema.fields().subList(0, field.index()).stream()
                        .filter(id -> id.varies() && !id.kind().moves())
                        .flatMap(id -> valueForEach(id, field, schema, keys).stream())
                        .anyMatch(ofEachId -> areBuckets(ofEachId, field));
    }

    /** A field's value for each value of another; none unless that always decides it. */
    private static Optional<Collection<String>> valueForEach(
            KeyField source, KeyField field, KeySchema schema, List<RowKey> keys) {
        Map<RowKey, String> values = new HashMap<>();
        int repeats = 0;
        for (RowKey key : keys) {
            RowKey cause = schema.value(source, key);
            RowKey value = schema.value(field, key);
            if (cause != null && value != null) {
                String earlier = values.putIfAbsent(cause, Span.characters(value));
                if (earlier != null && !earlier.equals(Span.characters(value))) {
                    return Optional.empty();
                }
                repeats += earlier == null ? 0 : 1;
            }
        }
        return repeats < FEWEST_REPEATS ? Optional.empty() : Optional.of(values.values());
    }

    /** Whether some values are 0, 1, 2 and so on, each about as often. */
    private static boolean areBuckets(Collection<String> values, KeyField field) {
        long buckets = values.stream().distinct().count();
        return buckets >= FEWEST_BUCKETS
                && buckets <= MOST_BUCKETS
                && values.size() >= VALUES_A_BUCKET * buckets
                && Buckets.areEven(values, buckets, field.encoding());
    }

    /** Whether some values are hex digits of one width, with letters among the digits. A code such as {@code dc01} has them in front. */
    private static boolean areDigests(Collection<String> values) {
        List<String> all = new ArrayList<>(values);
        return all.stream().distinct().count() > Math.max(1, all.size() / 2)
                && all.stream()
                        .allMatch(value -> value.length() == all.get(0).length()
                                && START_OF_A_DIGEST.matcher(value).matches())
                && Sampling.share(all, LETTER_BEHIND_A_DIGIT.asPredicate()) > 0
                && Sampling.share(all, DIGIT_BEHIND_A_LETTER.asPredicate()) > 0;
    }
}
