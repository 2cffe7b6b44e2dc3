package dev.keyheat.schema.internal.rowtypes;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.infer.KeySample;
import dev.keyheat.schema.internal.infer.SampledKey;
import dev.keyheat.schema.internal.layout.Values;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.template.internal.Claim;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Proposes the words that may name row types behind an id, as {@code order} and {@code user} do in {@code acme#order#17}
 * and {@code acme#user#ann}. Their shapes then decide whether they do.
 */
final class InnerWords {
    private static final int KEYS_LOOKED_AT = 400;
    private static final int KEYS_FOR_STATES = 30;

    /** An organisation and a project, each with its label, is as much as stands ahead of a row type's name. */
    static final int MOST_SEGMENTS_AHEAD = 4;

    /** A list that someone chose is no longer. More words are data, such as the names of metrics. */
    private static final int MOST = 32;

    /** Two values ahead of the same words, such as prod and test, are spelt out. From three on, there will be a fourth. */
    static final int FEWEST_IDS = 3;

    /** Two random draws of one short id are chance. */
    private static final int FEWEST_SAMPLED = 3;

    /** Among ids of letters, a few busy ones recur. Words must be this part of all that look like one. */
    private static final double LEAST_COVERED = 0.9;

    /** Two shares that come from a sample of some hundreds are the same to within this. */
    private static final double SAMPLING_ERROR = 0.1;

    /** An entity's own row, with nothing behind its id, is a row type from this part of the sample on. */
    private static final double LEAST_OWN_ROWS = 0.02;

    private static final String STRONG_MARKS = "#|/:;~^!,=\\\0\u001F";
    private static final Pattern WORD = Pattern.compile("[~_$@]{0,2}\\p{Alpha}+(?:[-_]\\p{Alpha}+)*\\d?");
    private static final Pattern LONG_NUMBER = Pattern.compile("\\d{8,}|\\d{4}-\\d\\d-\\d\\d.*");
    private static final Pattern RUN = Pattern.compile("\\p{Alnum}+");

    /** A key behind the stem, in segments. Each ends with its marks, but for the last. */
    private record Cut(List<String> segments) {
        String lead(int place) {
            return String.join("", segments.subList(0, place));
        }
    }

    private final String stem;
    private final String marks;
    private final KeySample sample;
    private final List<Cut> cuts;

    /** @param stem what all the keys start with, in whole fields */
    InnerWords(AccessIndex index, KeySet keys, RowKey stem) {
        this.stem = Span.characters(stem);
        marks = STRONG_MARKS + Span.characters(index.delimiter().text());
        List<SampledKey> byKey = KeySample.ofKeys(index, keys, KEYS_LOOKED_AT).keys();
        // One large tenant may have nearly all the keys, and it takes the others to show that a word recurs.
        String middle = byKey.get(byKey.size() / 2).text();
        KeySet others = keys.without(KeySet.of(
                index.keysWithPrefix(Span.bytes(this.stem + cut(middle).segments.get(0)))));
        List<SampledKey> drawn = Stream.of(
                        byKey,
                        KeySample.ofRecords(index, keys, KEYS_LOOKED_AT).keys(),
                        others.isEmpty()
                                ? byKey
                                : KeySample.ofKeys(index, others, KEYS_LOOKED_AT)
                                        .keys())
                .flatMap(List::stream)
                .distinct()
                .sorted(Comparator.comparingInt(SampledKey::rank))
                .toList();
        sample = new KeySample(index, keys, drawn, keys.size());
        cuts = drawn.stream()
                .map(SampledKey::text)
                .filter(Values::isText)
                .map(this::cut)
                .toList();
    }

    /** A pattern for each word that stands behind so many segments; none if the values there are no list of words. */
    List<Claim> behind(int place) {
        if (2 * cuts.size() < sample.keys().size()) {
            return place > 1
                    ? List.of()
                    : InnerCodes.among(
                            sample.keys().stream().map(SampledKey::text).toList(), stem);
        }
        List<Cut> worded = cuts.stream()
                .filter(cut -> cut.segments.size() > place
                        && WORD.matcher(value(cut.segments.get(place))).matches())
                .toList();
        Map<String, List<Cut>> byWord =
                worded.stream().collect(groupingBy(cut -> skeleton(cut, place), TreeMap::new, Collectors.toList()));
        byWord.values().removeIf(own -> own.size() < FEWEST_SAMPLED);
        List<Cut> covered = byWord.values().stream().flatMap(List::stream).toList();
        byWord.values().removeIf(own -> leads(own, place) < 2);
        List<Cut> shared = byWord.values().stream().flatMap(List::stream).toList();
        if (byWord.size() > MOST
                || covered.size() < LEAST_COVERED * worded.size()
                || leads(shared, place) < FEWEST_IDS
                || leadsTellMore(shared, place)) {
            return List.of();
        }
        return byWord.values().stream()
                .map(own -> pattern(own, place))
                .filter(Claim::isPattern)
                .toList();
    }

    /** The sampled keys that fit one of the patterns proposed. */
    KeySample sample(Claim pattern) {
        List<SampledKey> own = sample.keys().stream()
                .filter(key -> pattern.end(key.key()) != Claim.MISFIT)
                .toList();
        return new KeySample(
                sample.index(),
                sample.from(),
                own,
                sample.population() * own.size() / sample.keys().size());
    }

    /** Whether the rows under some word are mostly deleted, and come again under another with the same id behind it. */
    boolean areStates(List<Claim> patterns) {
        AccessIndex index = sample.index();
        return index.accesses(Operation.DELETE) > 0
                && patterns.stream()
                        .anyMatch(pattern -> Sampling.share(
                                        Sampling.spread(sample(pattern).keys(), KEYS_FOR_STATES),
                                        key -> index.operation(index.firstRecord(key.rank() + 1) - 1)
                                                        == Operation.DELETE
                                                && livesOn(key, pattern, patterns))
                                > 0.5);
    }

    private boolean livesOn(SampledKey key, Claim own, List<Claim> patterns) {
        List<String> segments = cut(key.text()).segments;
        int place = cut(Span.characters(own.key())).segments.size() - 1;
        return segments.size() > place + 1
                && patterns.stream()
                        .filter(other -> !other.equals(own))
                        .map(other -> cut(Span.characters(other.key())).segments)
                        .map(other -> stem
                                + new Cut(segments).lead(place)
                                + other.get(other.size() - 1)
                                + value(segments.get(place + 1)))
                        .anyMatch(moved -> !sample.index()
                                .keysWithPrefix(Span.bytes(moved))
                                .isEmpty());
    }

    /** Whether entities also have a row that ends with the last id of a pattern. */
    boolean hasOwnRows(Claim pattern) {
        String text = Span.characters(pattern.key());
        String ending = text.substring(Math.max(text.lastIndexOf(Claim.STAR), text.lastIndexOf(Claim.ANY_BYTE)) + 1);
        return Sampling.share(sample.keys(), key -> {
                    RowKey longer = Span.bytes(key.text() + ending);
                    return pattern.end(longer) == longer.length();
                })
                >= LEAST_OWN_ROWS;
    }

    /** Whether most keys of a pattern's stem have a long number where it has a word, as a device's readings do beside its settings. */
    boolean areMostlyTimes(Claim pattern, int place) {
        String start = Span.characters(pattern.stem());
        List<Cut> own = cuts.stream()
                .filter(cut -> (stem + String.join("", cut.segments)).startsWith(start))
                .toList();
        return Sampling.share(
                        own,
                        cut -> cut.segments.size() > place
                                && LONG_NUMBER
                                        .matcher(value(cut.segments.get(place)))
                                        .matches())
                > 0.5;
    }

    /**
     * Whether what follows the word goes by the leading value instead. A dozen row types with a region behind each, as in
     * {@code order#eu#17}, are no tenants.
     */
    private boolean leadsTellMore(List<Cut> some, int place) {
        Function<Cut, String> lead = cut -> cut.lead(place);
        Function<Cut, String> word = cut -> cut.segments.get(place);
        return agreement(some, lead, word, place) > agreement(some, word, lead, place) + SAMPLING_ERROR;
    }

    /** Of the pairs of keys that agree in one thing and differ in another, the part whose ends have the same form. */
    private static double agreement(
            List<Cut> some, Function<Cut, String> same, Function<Cut, String> other, int place) {
        Function<Cut, String> form = cut -> form(cut, place);
        long pairs = pairs(some, List.of(same)) - pairs(some, List.of(same, other));
        return pairs == 0
                ? 0
                : (double) (pairs(some, List.of(same, form)) - pairs(some, List.of(same, other, form)))
                        / (double) pairs;
    }

    private static long pairs(List<Cut> some, List<Function<Cut, String>> agreeing) {
        return some.stream()
                .collect(groupingBy(
                        cut -> agreeing.stream().map(one -> one.apply(cut)).toList(), counting()))
                .values()
                .stream()
                .mapToLong(count -> count * (count - 1) / 2)
                .sum();
    }

    /** The marks behind the word, and between them whether a value is a number. */
    private static String form(Cut cut, int place) {
        return RUN.matcher(String.join("", cut.segments.subList(place + 1, cut.segments.size())))
                .replaceAll(run -> run.group().chars().allMatch(Character::isDigit) ? "0" : "a");
    }

    private static long leads(Collection<Cut> some, int place) {
        return some.stream().map(cut -> cut.lead(place)).distinct().count();
    }

    /** The word with its marks, behind those of the segments ahead. */
    private String skeleton(Cut cut, int place) {
        return cut.segments.stream().limit(place).map(this::starred).collect(joining()) + cut.segments.get(place);
    }

    /** A segment in which all keys with the word agree is spelt out. */
    private Claim pattern(List<Cut> own, int place) {
        List<String> first = own.get(0).segments;
        return Claim.pattern(Span.bytes(stem
                + IntStream.rangeClosed(0, place)
                        .mapToObj(at -> own.stream()
                                        .allMatch(cut -> cut.segments.get(at).equals(first.get(at)))
                                ? first.get(at)
                                : starred(first.get(at)))
                        .collect(joining())));
    }

    private String starred(String segment) {
        return (char) Claim.STAR + segment.substring(value(segment).length());
    }

    private String value(String segment) {
        return segment.substring(0, skip(segment, 0, false));
    }

    private Cut cut(String key) {
        List<String> segments = new ArrayList<>();
        int start = Math.min(stem.length(), key.length());
        do {
            int end = skip(key, skip(key, start, false), true);
            segments.add(key.substring(start, end));
            start = end;
        } while (start < key.length());
        return new Cut(segments);
    }

    /** The end of a run of marks, or of other characters. */
    private int skip(String text, int from, boolean ofMarks) {
        int at = from;
        while (at < text.length() && (marks.indexOf(text.charAt(at)) >= 0) == ofMarks) {
            at++;
        }
        return at;
    }
}
