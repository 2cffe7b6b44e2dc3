package dev.keyheat.schema.internal.rowtypes;

import static java.util.stream.Collectors.groupingBy;

import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.infer.KeySample;
import dev.keyheat.schema.internal.infer.SchemaFinder;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.ScopedKeys;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.template.internal.Claim;
import dev.keyheat.template.internal.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the row types whose name follows an id: {@code <tenant>#order#<counter>} beside {@code <tenant>#user#<id>}. */
record TypesBehindIds(AccessIndex index, RowKey stem, Progress progress) {
    /** The keys that have one word, and what they look like from that word on. */
    record Worded(Claim pattern, KeySet keys, KeyShape shape) {}

    static KeySet keysOf(List<Worded> found) {
        return KeySet.union(found.stream().map(Worded::keys).toList());
    }

    /** None if the words behind the ids all lead to keys of one shape, as the names of metrics do. */
    List<Worded> among(KeySet keys) {
        return among(keys, 1);
    }

    private List<Worded> among(KeySet keys, int firstPlace) {
        if (firstPlace > InnerWords.MOST_SEGMENTS_AHEAD || !Claim.pattern(stem).equals(Claim.prefix(stem))) {
            return List.of();
        }
        InnerWords words = new InnerWords(index, keys, stem);
        for (int place = firstPlace; place <= InnerWords.MOST_SEGMENTS_AHEAD; place++) {
            List<Worded> found = withKeys(namingRowTypes(words, place), keys);
            if (!found.isEmpty()) {
                return withNested(withRare(found, keys, place), place);
            }
        }
        return List.of();
    }

    /** Decides on the sample alone, since finding a pattern's keys takes a pass over them all. */
    private List<Claim> namingRowTypes(InnerWords words, int place) {
        Predicate<List<Claim>> hasWordlessRows =
                patterns -> words.hasOwnRows(patterns.get(0)) || words.areMostlyTimes(patterns.get(0), place);
        return words.behind(place).stream()
                .collect(groupingBy(Claim::stem, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(patterns -> patterns.size() > 1 || hasWordlessRows.test(patterns))
                .filter(patterns -> !words.areStates(patterns))
                .filter(patterns -> {
                    List<KeyShape> shapes = patterns.stream()
                            .map(pattern -> shape(pattern, words.sample(pattern)))
                            .takeWhile(Optional::isPresent)
                            .map(Optional::orElseThrow)
                            .toList();
                    return shapes.size() == patterns.size()
                            && (hasWordlessRows.test(patterns)
                                    || shapes.stream().anyMatch(shape -> !shape.isLike(shapes.get(0), true)));
                })
                .flatMap(List::stream)
                .toList();
    }

    /** A word too rare to be drawn among all keys is drawn among those that the others leave. */
    private List<Worded> withRare(List<Worded> found, KeySet keys, int place) {
        List<Worded> all = new ArrayList<>(found);
        List<RowKey> stems = found.stream().map(one -> one.pattern.stem()).toList();
        KeySet rest = keys.within(KeySet.withPrefixes(index, stems)).without(keysOf(found));
        if (!rest.isEmpty() && KeySample.holdsRows(index, rest)) {
            all.addAll(withKeys(new InnerWords(index, rest, stem).behind(place), rest));
        }
        return all;
    }

    /** A project's tasks and members lie within the keys of projects, which keep only their own rows. */
    private List<Worded> withNested(List<Worded> found, int place) {
        List<Worded> all = new ArrayList<>();
        for (Worded outer : found) {
            List<Worded> inner = among(outer.keys, place + 1);
            all.addAll(inner);
            if (inner.isEmpty()) {
                all.add(outer);
            } else {
                describe(outer.pattern, outer.keys.without(keysOf(inner))).ifPresent(all::add);
            }
        }
        return all;
    }

    private List<Worded> withKeys(List<Claim> patterns, KeySet among) {
        List<KeySet> keys =
                ScopedKeys.of(index, patterns.stream().map(Scope::of).toList());
        return IntStream.range(0, patterns.size())
                .mapToObj(at -> describe(patterns.get(at), keys.get(at).within(among)))
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<Worded> describe(Claim pattern, KeySet keys) {
        if (keys.isEmpty() || !KeySample.holdsRows(index, keys)) {
            return Optional.empty();
        }
        KeySample sample = KeySample.ofKeys(index, keys, KeyShape.KEYS_LOOKED_AT);
        return Optional.of(new Worded(pattern, keys, shapeFromItsWord(pattern, sample, schemaOf(pattern, sample))));
    }

    /** None behind a time or a counter. All the words then share one tail and need one fix, so they are no row types. */
    private Optional<KeyShape> shape(Claim pattern, KeySample sample) {
        KeySchema schema = schemaOf(pattern, sample);
        List<Span> spans = schema.spans(schema.example());
        int end = pattern.end(schema.example());
        boolean moves = schema.fields().stream()
                .limit(spans.size())
                .filter(field -> spans.get(field.index()).end() < end)
                .anyMatch(field -> field.kind().moves() || field.encoding().isTime());
        return moves ? Optional.empty() : Optional.of(shapeFromItsWord(pattern, sample, schema));
    }

    private KeySchema schemaOf(Claim pattern, KeySample sample) {
        progress.check();
        return new SchemaFinder(sample).infer(pattern.stem());
    }

    private static KeyShape shapeFromItsWord(Claim pattern, KeySample sample, KeySchema schema) {
        int end = pattern.end(schema.example());
        int word = schema.spans(schema.example()).stream()
                .mapToInt(Span::start)
                .filter(start -> start < end)
                .max()
                .orElse(0);
        return KeyShape.of(sample, schema, schema.example().slice(0, end), word);
    }
}
