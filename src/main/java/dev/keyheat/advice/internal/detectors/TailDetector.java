package dev.keyheat.advice.internal.detectors;

import dev.keyheat.access.Figures;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.Anatomy;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.Verdict;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Measurement;
import dev.keyheat.advice.internal.evidence.SpellWords;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.keys.IdleSalt;
import dev.keyheat.advice.internal.movement.Tail;
import dev.keyheat.advice.internal.movement.TailGroup;
import dev.keyheat.advice.internal.movement.TimeSteps;
import dev.keyheat.advice.internal.sample.AnatomyBuilder;
import dev.keyheat.cluster.Period;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.Span;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the findings about moving tails have in common. They differ in what stands ahead of the moving field. */
abstract class TailDetector implements Detector {
    /** A bracket or a quote that all keys start with is no prefix worth naming. */
    private static final Pattern OPENING_MARKS = Pattern.compile("[(\\[{\"']*");

    private final Kind kind;

    TailDetector(Kind kind) {
        this.kind = kind;
    }

    /** The evidence, short of what it does to the cluster, with the store's own word for a tablet. */
    abstract Prose explain(TailGroup group, double share, String tablet);

    /** Other evidence for a tail that stays on a few rows for a while, where the usual words would not fit. */
    Optional<Prose> explainFewRows(TailGroup group) {
        return Optional.empty();
    }

    /** The part of the load that the evidence speaks of: as a rule, that on the crowded tablets. */
    double shareOf(TailGroup group, Measurement ofItsKeys) {
        return group.share();
    }

    @Override
    public final List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        // One slow period is only a burst, but where a tail is behind it, the next will come.
        int least = evidence.verdict() == Verdict.BURST ? 1 : Evidence.SLOW_PERIODS_OF_A_HOTSPOT;
        return evidence.tailGroups().stream()
                .filter(group -> group.kind() == kind
                        && (group.slowedPeriods().size() >= least || TailLimit.idlesNodes(evidence, group)))
                .map(group -> diagnose(evidence, group))
                .toList();
    }

    /** The example key, with the blame on the prefix or on what moves. */
    static Anatomy anatomy(TailGroup group) {
        Tail tail = group.leader();
        KeySchema schema = tail.schema();
        boolean blamesPrefix = blamesPrefix(group);
        AnatomyBuilder anatomy = new AnatomyBuilder(schema, tail.example())
                .mark(tail.moving(), tail.drive().label(), !blamesPrefix);
        if (blamesPrefix) {
            List<Span> spans = schema.spans(tail.example());
            int moving = tail.field().index();
            int last = schema.fields().stream()
                    .limit(moving)
                    .filter(KeyField::varies)
                    .mapToInt(KeyField::index)
                    .max()
                    .orElse(moving - 1);
            int end = moving > 0 && spans.get(moving).start() == tail.moving().start()
                    ? spans.get(last).end()
                    : tail.moving().start();
            int start = spans.get(schema.firstVarying().index()).start();
            String values = group.countPrefixes("value");
            anatomy.mark(
                    new Span(start < end ? start : 0, end),
                    group.kind() == Kind.HOT_PREFIX ? "1 of " + values : values,
                    true);
        }
        return anatomy.anatomy();
    }

    /** {@code Keys}, or {@code Behind "app#", keys}. */
    static Prose keysOf(TailGroup group) {
        RowKey stem = group.leader().stem();
        if (group.stems().size() == 1 ? OPENING_MARKS.matcher(stem.toString()).matches() : stem.length() == 0) {
            return Prose.of("Keys");
        }
        return blamesPrefix(group) || group.stems().size() == 1
                ? Prose.of("Behind {}, keys", Prose.list(group.stems(), 3))
                : Prose.of("Behind a prefix such as {}, keys", stem);
    }

    /** {@code one tablet} or {@code 3 tablets}: those that a group crowds at a time. */
    static String tablets(TailGroup group, String tablet) {
        int count = group.tabletsAtOnce();
        return count == 1 ? "one " + tablet : Figures.counted(count, tablet);
    }

    static boolean blamesPrefix(TailGroup group) {
        return (group.kind() == Kind.HOT_PREFIX || group.kind() == Kind.LOW_CARDINALITY_PREFIX)
                && group.leader().drive() != Tail.Drive.SERIES;
    }

    private Diagnosis diagnose(Evidence evidence, TailGroup group) {
        AccessIndex index = evidence.index();
        List<Period> slowed = group.slowedPeriods();
        boolean hotspot = slowed.size() >= Evidence.SLOW_PERIODS_OF_A_HOTSPOT;
        OptionalInt row = group.lastingRow(index, evidence.nodes());
        Optional<TimeSteps> steps =
                row.isEmpty() && isMostlyCaughtUp(evidence, slowed) ? evidence.timeSteps(group) : Optional.empty();
        // What comes back at each step has not ended with the last one in the log.
        Optional<TimeSteps> returning = steps.filter(found -> hotspot || found.recurIn(index.time()))
                .or(() -> evidence.timeSteps(group).filter(found -> row.isEmpty() && found.recurIn(index.time())));
        List<Region> path = returning
                .map(TimeSteps::blocks)
                .or(() -> steps.map(found -> found.startsIn(slowed)).filter(starts -> !starts.isEmpty()))
                .orElseGet(() -> TailPath.of(evidence, group));
        KeySet keys = returning.map(TimeSteps::keys).orElseGet(() -> TailPath.keysAlong(path, group, index));
        // Buckets that take turns leave no path to follow, so only their load tells how long that goes on.
        TimeRange extent = group.leader().behindSalt().isPresent()
                ? index.time()
                : path.stream().reduce(Region::span).orElseThrow().time();
        List<TimeRange> times = returning.isPresent()
                ? List.of(extent)
                : evidence.busyTimes(keys, group.leader().ownRecords(index), extent);
        Area area = Diagnosis.areaOf(keys, times);
        Prose explained = cause(evidence, group, steps, area, row.isPresent());
        // The words on steps give a share of the requests already.
        Prose cause = steps.isPresent()
                ? explained
                : TailLimit.withShareOfRequests(explained, evidence, shareOf(group, evidence.measure(area)), area);
        Companions companions = Companions.of(evidence, keys, path.size());
        Finding finding = new Finding(
                kind,
                hotspot ? Severity.HOTSPOT : Severity.WARNING,
                (row.isPresent() ? cause.then("{}", describeRow(evidence, row.getAsInt())) : cause)
                        .then(
                                "{}{}{}",
                                companions.remark(),
                                slowed.isEmpty()
                                        ? TailLimit.describeIdleNodes(evidence)
                                        : SpellWords.slowdown(evidence, slowed),
                                SpellWords.returns(evidence, times)),
                Stream.concat(TailPath.during(times, path).stream(), companions.regions().stream())
                        .toList(),
                anatomy(group),
                List.of());
        return new Diagnosis(
                finding,
                keys,
                area,
                search -> TailFixes.of(search, evidence, group, keys, area, row.isPresent(), steps));
    }

    /** Whether a tail leaves most periods alone. Slow periods are looked at more often than others, and may have other causes. */
    private static boolean isMostlyCaughtUp(Evidence evidence, List<Period> slowed) {
        List<Period> all = evidence.replay().periods();
        return 2 * slowed.size() <= evidence.movement().periodsLookedAt()
                || 2 * all.stream().filter(Period::isSlow).count() <= all.size();
    }

    private Prose cause(Evidence evidence, TailGroup group, Optional<TimeSteps> steps, Area area, boolean onFewRows) {
        LogInfo info = evidence.index().info();
        String tablet = info.placedAs().unit();
        if (group.leader().behindSalt().isPresent()) {
            return Prose.of(
                    "{} start with a salt, but it goes by the {}, so all writers are in the same bucket at each moment, and {}"
                            + " lands on one {}.",
                    keysOf(group),
                    group.leader().followsCounter() ? "counter's upper digits" : "time",
                    TailLimit.load(group.share()),
                    tablet);
        }
        Prose cause = steps.map(found -> StepWords.of(evidence, group, found))
                .or(() -> onFewRows ? explainFewRows(group) : Optional.empty())
                .orElseGet(() -> explain(group, shareOf(group, evidence.measure(area)), tablet));
        return IdleSalt.of(group.leader(), evidence.sample(group.type()))
                .map(salt -> cause.then("{}", salt.why()))
                .orElse(cause);
    }

    private static Prose describeRow(Evidence evidence, int rank) {
        AccessIndex index = evidence.index();
        int first = index.firstRecord(rank);
        // A report may read the row long after its time.
        int[] records = IntStream.range(first, index.firstRecord(rank + 1))
                .filter(record -> index.operation(record) == index.operation(first))
                .toArray();
        return Prose.of(
                "The same rows are used again and again: {} takes {} in {}. A row is never split, so no salt or hash of"
                        + " the key helps.",
                index.key(rank),
                Figures.counted(
                        IntStream.of(records).mapToLong(index::count).sum(),
                        index.operation(first).label()),
                evidence.length(index.time(records[records.length - 1]) - index.time(first)));
    }
}
