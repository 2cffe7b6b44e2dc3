package dev.keyheat.advice;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A number without leading zeros sorts as text, 10 before 9. That is a warning only where its order is of use. */
final class UnpaddedNumber implements Detector {
    private static final Pattern WORD_AND_NUMBER = Pattern.compile("(\\D*)(\\d{1,12})");
    private static final int LEAST_VALUES = 10;

    /** Numbers that leave wider gaps than this are random ids, whose order means nothing. */
    private static final int WIDEST_MEAN_GAP = 50;

    private record Use(Draw draw, String word, String digits) {
        long number() {
            return Long.parseLong(digits);
        }
    }

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        if (!evidence.orderMatters()) {
            return List.of();
        }
        // A counter may be in only one family of keys, among others that look nothing like it.
        Stream<Sample> counters = evidence.tailGroups().stream()
                .filter(group -> group.leader().drive() == Tail.Drive.COUNTER
                        && !group.guiltyOf().isEmpty())
                .map(group -> Sample.of(evidence.index(), group.keys(evidence.index())));
        return Stream.concat(Stream.of(evidence.sample()), counters)
                .flatMap(sample -> sample.segments().stream()
                        .filter(field -> field.values() >= LEAST_VALUES && field.look() != Field.Look.TIME)
                        .filter(field -> !isChangingValue(field, earlier))
                        .flatMap(field -> diagnose(evidence, sample, field).stream()))
                .min(Comparator.comparing(diagnosis -> diagnosis.finding().severity()))
                .stream()
                .toList();
    }

    private static boolean isChangingValue(Field field, List<Diagnosis> earlier) {
        return field.position() > 1
                && earlier.stream().anyMatch(other -> other.finding().kind() == Kind.MUTABLE_KEY);
    }

    private static Optional<Diagnosis> diagnose(Evidence evidence, Sample sample, Field field) {
        List<Use> uses = uses(sample, field);
        Map<Integer, List<Use>> byWidth = uses.stream()
                .collect(Collectors.groupingBy(use -> use.digits.length(), TreeMap::new, Collectors.toList()));
        long largest = uses.stream().mapToLong(Use::number).max().orElse(0);
        if (byWidth.size() < 2
                || uses.size() < 0.8 * sample.draws().size()
                || largest > WIDEST_MEAN_GAP * field.values()
                || byWidth.values().stream().anyMatch(alike -> alike.size() > 0.995 * uses.size())) {
            return Optional.empty();
        }
        Use longer = uses.stream()
                .filter(use -> use.digits.length() == Long.toString(largest).length())
                .min(Comparator.comparingLong(Use::number))
                .orElse(uses.get(0));
        Optional<Use> shorter = uses.stream()
                .filter(use -> use.digits.length() < longer.digits.length() && use.digits.compareTo(longer.digits) > 0)
                .max(Comparator.comparingLong(Use::number));
        return shorter.map(
                smaller -> diagnose(evidence, sample, field, longer, smaller, countsWithTime(evidence.index(), uses)));
    }

    private static Diagnosis diagnose(
            Evidence evidence, Sample sample, Field field, Use longer, Use shorter, boolean counts) {
        AccessIndex index = evidence.index();
        RowKey key = longer.draw.key();
        int width = longer.digits.length();
        boolean matters = counts || scansBetweenValues(evidence, field);
        Prose summary = Prose.of(
                "Numbers in keys sort as text, so {} comes before {}. {}",
                RowKey.of(longer.word + longer.digits),
                RowKey.of(shorter.word + shorter.digits),
                matters
                        ? "A range of these numbers is therefore no range of keys, and scans return them out of order."
                        : "Nothing in this log depends on their order; pad them with zeros if a scan ever will.");
        Finding finding = new Finding(
                Kind.UNPADDED_NUMBER,
                matters ? Severity.WARNING : Severity.NOTE,
                summary,
                List.of(
                        new Region(KeyRange.of(longer.draw.rank()), index.time()),
                        new Region(KeyRange.of(shorter.draw.rank()), index.time())),
                new Dissection(sample, key)
                        .blame(field.position(), "number, not padded")
                        .anatomy(),
                List.of());
        // Room for a thousand times as many.
        int padded = width + 3;
        Candidate padding = new Candidate(
                        "Pad the number to " + padded + " digits",
                        Prose.of("Keys then sort as the numbers do, up to a thousand times the largest in this log."),
                        new KeyPlan(sample, key).filtering(field.position(), "pad:" + padded))
                .mindingOthers(sample);
        return matters
                ? Diagnosis.of(finding, search -> {
                    Trial trial = search.trials().of(padding.template(), sample);
                    return trial.mergedKeys() == 0 ? List.of(padding.provenBy(trial)) : List.of();
                })
                : Diagnosis.of(finding);
    }

    /** The uses of the commonest word before a number. */
    private static List<Use> uses(Sample sample, Field field) {
        List<Use> uses = new ArrayList<>();
        for (Draw draw : sample.draws()) {
            RowKey value = field.of(draw);
            Matcher parts = WORD_AND_NUMBER.matcher(value == null ? "" : value.toString());
            if (parts.matches()) {
                uses.add(new Use(draw, parts.group(1), parts.group(2)));
            }
        }
        return uses.stream()
                .collect(Collectors.groupingBy(Use::word, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .max(Comparator.comparingInt(List::size))
                .orElse(List.of());
    }

    /** Whether new keys bring ever larger numbers all through the log, which makes it a sequence and not a name. */
    private static boolean countsWithTime(AccessIndex index, List<Use> uses) {
        Ground ground = new Ground(index);
        List<Use> byNumber = Sample.spread(
                uses.stream().sorted(Comparator.comparingLong(Use::number)).toList(), 40);
        long[] births = byNumber.stream()
                .mapToLong(use -> ground.birth(use.draw.rank()))
                .toArray();
        int rising = 0;
        int half = births.length / 2;
        for (int i = 0; i < half; i++) {
            rising += births[i + half] - births[i] > index.bulk().time().length() / 8 ? 1 : 0;
        }
        return rising >= 0.9 * half;
    }

    private static boolean scansBetweenValues(Evidence evidence, Field field) {
        AccessIndex index = evidence.index();
        return Sample.share(evidence.scans().sample(), crossing -> {
                    Scan scan = index.scan(crossing.record());
                    if (scan == null || scan.endKey() == null) {
                        return false;
                    }
                    List<RowKey> from =
                            index.delimiter().split(index.key(crossing.keys().from()));
                    List<RowKey> to = index.delimiter().split(scan.endKey());
                    int at = field.position() - 1;
                    return at < Math.min(from.size(), to.size())
                            && from.subList(0, at).equals(to.subList(0, at))
                            && !to.get(at).equals(from.get(at).prefixEnd())
                            && !to.get(at).equals(from.get(at))
                            && WORD_AND_NUMBER.matcher(from.get(at).toString()).matches()
                            && WORD_AND_NUMBER.matcher(to.get(at).toString()).matches();
                })
                > 0.2;
    }
}
