package dev.keyheat.advice.internal.detectors;

import static java.util.stream.Collectors.groupingBy;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.Trial;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.keys.KeyPlan;
import dev.keyheat.advice.internal.movement.KeyHistory;
import dev.keyheat.advice.internal.sample.AnatomyBuilder;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.advice.internal.sample.SampledRecord;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.template.Filter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A number without leading zeros sorts as text, 10 before 9. That is a warning only where its order is of use. */
public final class UnpaddedNumber implements Detector {
    private static final Pattern WORD_AND_NUMBER = Pattern.compile("(\\D*)(\\d{1,12})");

    /** Fewer values all have one digit. */
    private static final int LEAST_VALUES = 10;

    /** Numbers that leave wider gaps than this are random ids, whose order means nothing. */
    private static final int WIDEST_MEAN_GAP = 50;

    /** The part of the keys that must have the same word and a number in the field. */
    private static final double MOST_KEYS = 0.8;

    /** If this part of the numbers have one width, the rest are strays. */
    private static final double ONE_WIDTH = 0.995;

    /** Room for a thousand times as many. */
    private static final int SPARE_DIGITS = 3;

    private static final int NUMBERS_COMPARED = 40;

    /** In a sequence, a number comes at least this part of the log later than one that is half the range smaller. */
    private static final double MUCH_LATER = 1.0 / 8;

    private static final double NEARLY_ALL = 0.9;

    /** The part of the scans that must run between two numbers for their order to be of use. */
    private static final double NOTABLE_SCANS = 0.2;

    private record Use(SampledRecord draw, String word, String digits) {
        long number() {
            return Long.parseLong(digits);
        }
    }

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        if (!evidence.orderMatters()) {
            return List.of();
        }
        List<Diagnosis> found = new ArrayList<>();
        for (RowType type : evidence.notableRowTypes()) {
            type.schema().fields().stream()
                    .filter(field -> field.cardinality().values() >= LEAST_VALUES
                            && !field.oneWidth()
                            && field.kind() != FieldKind.SALT
                            && !field.encoding().isTime())
                    .filter(field ->
                            !isChangingValue(type, field, earlier) && !evidence.isSharedWithABusierType(type, field))
                    .flatMap(field -> diagnose(evidence, evidence.sample(type), field).stream())
                    .min(Comparator.comparing(diagnosis -> diagnosis.finding().severity()))
                    .ifPresent(found::add);
        }
        // Where nothing depends on the order, one note makes the point for the whole table.
        List<Diagnosis> warnings = found.stream()
                .filter(one -> one.finding().severity() == Severity.WARNING)
                .toList();
        return warnings.isEmpty() ? found.stream().limit(1).toList() : warnings;
    }

    private static boolean isChangingValue(RowType type, KeyField field, List<Diagnosis> earlier) {
        return field.index() > type.schema().firstVarying().index()
                && earlier.stream()
                        .map(Diagnosis::finding)
                        .anyMatch(other -> other.kind() == Kind.MUTABLE_KEY
                                && type.keys().contains(other.extent().keys().from()));
    }

    private static Optional<Diagnosis> diagnose(Evidence evidence, Sample sample, KeyField field) {
        List<Use> uses = uses(sample, field);
        Map<Integer, Long> byWidth =
                uses.stream().collect(groupingBy(use -> use.digits.length(), Collectors.counting()));
        long largest = uses.stream().mapToLong(Use::number).max().orElse(0);
        if (byWidth.size() < 2
                || uses.size() < MOST_KEYS * sample.draws().size()
                || largest > WIDEST_MEAN_GAP * field.cardinality().values()
                || byWidth.values().stream().anyMatch(alike -> alike > ONE_WIDTH * uses.size())) {
            return Optional.empty();
        }
        Use longer = uses.stream()
                .filter(use -> use.digits.length() == Long.toString(largest).length())
                .min(Comparator.comparingLong(Use::number))
                .orElse(uses.get(0));
        boolean matters = countsWithTime(evidence.index(), uses) || scansBetweenValues(evidence, sample.type(), field);
        return uses.stream()
                .filter(use -> use.digits.length() < longer.digits.length() && use.digits.compareTo(longer.digits) > 0)
                .max(Comparator.comparingLong(Use::number))
                .map(shorter -> diagnose(evidence, sample, field, longer, shorter, matters));
    }

    private static Diagnosis diagnose(
            Evidence evidence, Sample sample, KeyField field, Use longer, Use shorter, boolean matters) {
        AccessIndex index = evidence.index();
        Finding finding = new Finding(
                Kind.UNPADDED_NUMBER,
                matters ? Severity.WARNING : Severity.NOTE,
                Prose.of(
                        "Numbers in keys sort as text, so {} comes before {}. {}",
                        RowKey.of(longer.word + longer.digits),
                        RowKey.of(shorter.word + shorter.digits),
                        matters
                                ? "A range of these numbers is therefore no range of keys, and a scan returns them out of order."
                                : "Nothing in this log depends on their order; pad them with zeros if a scan ever will."),
                List.of(
                        new Region(KeyRange.of(longer.draw.rank()), index.time()),
                        new Region(KeyRange.of(shorter.draw.rank()), index.time())),
                new AnatomyBuilder(sample.schema(), longer.draw.key())
                        .blame(field, "number, not padded")
                        .anatomy(),
                List.of());
        return !matters
                ? Diagnosis.of(finding)
                : Diagnosis.of(finding, search -> {
                    int padded = longer.digits.length() + SPARE_DIGITS;
                    Candidate padding = new Candidate(
                            "Pad the number to " + padded + " digits",
                            Prose.of(
                                    "Keys then sort as the numbers do, up to a thousand times the largest in this log. That is for scans alone: it spreads no load, and a reversed or hashed number has no use for it."),
                            new KeyPlan(index, evidence.table(), sample.type())
                                    .filtering(field, new Filter.Pad(padded)),
                            Candidate.Approach.KEEPS_READS);
                    Trial trial = search.trials().of(padding.template(), sample);
                    return trial.mergedKeys() == 0 ? List.of(padding.provenBy(trial)) : List.of();
                });
    }

    /** The uses of the commonest word before a number. */
    private static List<Use> uses(Sample sample, KeyField field) {
        List<Use> uses = new ArrayList<>();
        for (SampledRecord draw : sample.draws()) {
            RowKey value = sample.schema().value(field, draw.key());
            Matcher parts = WORD_AND_NUMBER.matcher(value == null ? "" : value.toString());
            if (parts.matches()) {
                uses.add(new Use(draw, parts.group(1), parts.group(2)));
            }
        }
        return uses.stream().collect(groupingBy(Use::word, TreeMap::new, Collectors.toList())).values().stream()
                .max(Comparator.comparingInt(List::size))
                .orElse(List.of());
    }

    /** Whether new keys bring ever larger numbers all through the log, which makes it a sequence and not a name. */
    private static boolean countsWithTime(AccessIndex index, List<Use> uses) {
        KeyHistory history = new KeyHistory(index);
        long[] firstSeen =
                Sampling.spread(
                                uses.stream()
                                        .sorted(Comparator.comparingLong(Use::number))
                                        .toList(),
                                NUMBERS_COMPARED)
                        .stream()
                        .mapToLong(use -> history.firstSeen(use.draw.rank()))
                        .toArray();
        int half = firstSeen.length / 2;
        long rising = IntStream.range(0, half)
                .filter(i -> firstSeen[i + half] - firstSeen[i]
                        > MUCH_LATER * index.bulk().time().length())
                .count();
        return rising >= NEARLY_ALL * half;
    }

    /** A scan's bounds may stop short of a whole key, so they are compared from where the field starts. */
    private static boolean scansBetweenValues(Evidence evidence, RowType type, KeyField field) {
        AccessIndex index = evidence.index();
        return Sampling.share(evidence.scans(type).sample(), crossing -> {
                    Scan scan = index.scan(crossing.record());
                    RowKey from = index.key(crossing.keys().from());
                    RowKey row = index.key(crossing.keys().to() - 1);
                    if (scan == null
                            || scan.endKey() == null
                            || type.schema().spans(row).isEmpty()) {
                        return false;
                    }
                    RowKey to = scan.endKey();
                    int start = type.schema().span(field, row).start();
                    Optional<String> low = numberAt(from, start);
                    Optional<String> high = numberAt(to, start);
                    return from.sharedLength(to) >= start
                            && low.isPresent()
                            && high.isPresent()
                            && !high.equals(low)
                            && !RowKey.of(high.get())
                                    .equals(RowKey.of(low.get()).prefixEnd());
                })
                > NOTABLE_SCANS;
    }

    private static Optional<String> numberAt(RowKey bound, int start) {
        Matcher number = WORD_AND_NUMBER.matcher(Span.characters(new Span(start, bound.length()).of(bound)));
        return number.lookingAt() ? Optional.of(number.group()) : Optional.empty();
    }
}
