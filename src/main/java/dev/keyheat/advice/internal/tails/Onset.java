package dev.keyheat.advice.internal.tails;

import dev.keyheat.access.Figures;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.evidence.Trend;
import dev.keyheat.advice.internal.fixes.Callers;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.Placeholder;
import dev.keyheat.advice.internal.movement.Tail;
import dev.keyheat.advice.internal.movement.TailGroup;
import dev.keyheat.advice.internal.sample.ColumnProfile;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.advice.internal.sample.SampledRecord;
import dev.keyheat.cluster.Period;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The advice that follows from how a tail begins or ends within the log. Undoing a change costs less than a new key. */
public final class Onset {
    /** Keys have stopped where chance would keep so many neighbouring draws out of the tail's time less often than this. */
    private static final double BY_CHANCE = 1e-6;

    /** A load that has moved arrives at between this part of its rate and the inverse. */
    private static final double SAME_RATE = 0.5;

    /** The most by which the part that is writes may differ between a load and the same load on other keys. */
    private static final double SAME_MIX = 0.25;

    /** One prefix with this many times the mean prefix's load is no large customer, if it had a tenth of that or less before. */
    private static final double FLOOD = 100;

    private static final double SUDDEN = 10;

    /** A caller with less of the rest of the log than this does nothing else. */
    private static final double STRAYS = 0.01;

    private final Evidence evidence;
    private final TailGroup group;
    private final Sample own;
    private final Area area;
    private final Lifetime life;

    /** The sample and the area are of the group's own keys. */
    public Onset(Evidence evidence, TailGroup group, Sample own, Area area) {
        this.evidence = evidence;
        this.group = group;
        this.own = own;
        this.area = area;
        life = Lifetime.of(evidence.index(), area);
    }

    public Optional<Fix> fix() {
        return life.isThroughout() || life.times() > 1
                ? Optional.empty()
                : movedLoad()
                        .or(() -> lacksItsId() ? callerWithoutTheId() : flood())
                        .or(this::newCaller);
    }

    /** Whether the load has gone on to keys that spread it, so that nothing is left to rekey. */
    public boolean hasEndedItself() {
        return !life.ongoing() && life.times() == 1 && movedLoad().isPresent();
    }

    private Optional<Fix> movedLoad() {
        return otherKeys(life.time()).or(() -> otherKeys(farthestFromTheChange()));
    }

    /** In a migration both keys are written for a while, so only this part of the tail's time is sure to have just one. */
    private TimeRange farthestFromTheChange() {
        return Trend.part(life.time(), life.ongoing() ? Trend.PARTS - 1 : 0);
    }

    /**
     * Where the same load is on other keys at other times, and slows nothing there.
     *
     * @param alone a part of the tail's time in which those keys are idle
     */
    private Optional<Fix> otherKeys(TimeRange alone) {
        List<Period> others = evidence.replay().periods().stream()
                .filter(period -> !period.time().overlaps(life.time()))
                .toList();
        List<List<SampledRecord>> runs = idleRuns(alone);
        List<SampledRecord> moved = runs.stream()
                .flatMap(List::stream)
                .filter(draw -> !isDuring(draw))
                .toList();
        double inside =
                (double) evidence.draws().stream().filter(this::isDuring).count();
        double ownRate = group.share() * inside / (double) life.time().length();
        double rates = moved.size() / (double) otherMillis() / ownRate;
        List<SampledRecord> during = own.draws().stream().filter(this::isDuring).toList();
        if (Math.min(rates, 1 / rates) < SAME_RATE
                || runs.isEmpty()
                || lostMeanwhile(moved, alone) < SAME_RATE * ownRate
                || Math.abs(writes(moved) - writes(during)) > SAME_MIX
                || 2 * others.stream().filter(Period::isSlow).count() >= others.size()) {
            return Optional.empty();
        }
        RowKey stem = group.leader().stem();
        RowKey example = runs.stream()
                .max(Comparator.comparing(
                                (List<SampledRecord> run) -> !middleOf(run).startsWith(stem))
                        .thenComparingInt(List::size))
                .map(Onset::middleOf)
                .orElseThrow();
        return Optional.of(
                life.ongoing()
                        ? Candidate.inWords(
                                "Go back to the earlier keys",
                                "Before this began, the same load went to keys such as {}, and was spread. Find what changed then in how keys are made, such as a release.",
                                example)
                        : Candidate.inWords(
                                "Keep the later keys",
                                "Once this ends, the same load goes to keys such as {}, and is spread. If the key was changed then, nothing more is needed.",
                                example));
    }

    private static RowKey middleOf(List<SampledRecord> run) {
        return run.get(run.size() / 2).key();
    }

    /**
     * The draws a millisecond that the row types of some draws lack in a time, apart from the tail. Behind an entity, keys with a
     * time fall idle by themselves, while the entity's load goes on.
     */
    private double lostMeanwhile(List<SampledRecord> moved, TimeRange time) {
        KeySet keys = KeySet.union(moved.stream()
                .map(draw -> evidence.table().at(draw.rank()).keys())
                .distinct()
                .toList());
        List<SampledRecord> others = evidence.draws().stream()
                .filter(draw -> keys.contains(draw.rank()) && !area.contains(draw.rank(), draw.time()))
                .toList();
        return (double) others.stream().filter(draw -> !isDuring(draw)).count() / (double) otherMillis()
                - (double) others.stream()
                                .filter(draw -> time.contains(draw.time()))
                                .count()
                        / (double) time.length();
    }

    /** The runs of neighbouring draws that have none in some time. */
    private List<List<SampledRecord>> idleRuns(TimeRange time) {
        List<SampledRecord> draws = evidence.draws();
        double least = Math.log(BY_CHANCE) / Math.log1p(-Sampling.share(draws, draw -> time.contains(draw.time())));
        List<List<SampledRecord>> runs = new ArrayList<>();
        for (int from = 0, at = 0; at <= draws.size(); at++) {
            if (at == draws.size() || time.contains(draws.get(at).time())) {
                if (at - from > least) {
                    runs.add(draws.subList(from, at));
                }
                from = at + 1;
            }
        }
        return runs;
    }

    private boolean lacksItsId() {
        Tail tail = group.leader();
        return Placeholder.isAMistake(
                group.type(), tail.example(), tail.moving().start());
    }

    /** These are everyone's requests under one prefix, so a limit on it would drop their data. */
    private Optional<Fix> callerWithoutTheId() {
        return Callers.fix(
                        evidence,
                        area,
                        "The keys lose their id there. If it is a new release, consider rolling it back.")
                .filter(fix -> !life.fromTheStart()
                        && Callers.isUnusualAmong(group.type().keys(), evidence, area));
    }

    private Optional<Fix> flood() {
        double overTheMean = group.share() * (double) group.prefixes();
        if (group.kind() != Kind.HOT_PREFIX
                || life.fromTheStart()
                || group.leader().isHistory(evidence.index())
                || group.stems().size() > 1
                || overTheMean < FLOOD
                || own.columns().stream().anyMatch(ColumnProfile::namesACrowd)) {
            return Optional.empty();
        }
        double inside = evidence.measure(area).inside().accesses();
        double outside = (double) own.keys().accesses(evidence.index()) - inside;
        if (inside / (double) life.time().length() < SUDDEN * outside / (double) otherMillis()) {
            return Optional.empty();
        }
        return Optional.of(Candidate.inWords(
                "Limit the rate of this one prefix",
                "While this lasts, {} has {} times the load of the mean prefix, and little or none at other times. If that is a loop or abuse, a limit for each prefix stops it, and the key can stay as it is for all the others.",
                group.leader().stem(),
                (group.countedAll() ? "" : "at least ") + Figures.ratio(overTheMean)));
    }

    /** Numbered rows in one corner of a row type, from a caller that has only just come, may be an import that is not over yet. */
    private Optional<Fix> newCaller() {
        boolean mayBeAnImport = life.ongoing()
                && !life.fromTheStart()
                && group.leader().drive() == Tail.Drive.COUNTER
                && isOneTenantsOwn();
        if (!mayBeAnImport) {
            return Optional.empty();
        }
        return Callers.behind(evidence, area)
                .filter(caller -> caller.shareOutside() < STRAYS)
                .flatMap(caller -> Callers.fix(
                        evidence,
                        area,
                        "If it is an import, the key can stay: have it write more slowly, or to many ranges at once."));
    }

    /** Whether keys of the same form are spread under other ids. Its own may be so many that they are a row type. */
    private boolean isOneTenantsOwn() {
        return evidence.table().rowTypes().stream()
                .filter(type -> type.schema().firstVarying().kind() == FieldKind.ID
                        && !type.schema().spans(group.leader().example()).isEmpty())
                .anyMatch(type -> type.keys().without(own.keys()).records(evidence.index())
                        > own.keys().records(evidence.index()));
    }

    private boolean isDuring(SampledRecord draw) {
        return life.time().contains(draw.time());
    }

    private long otherMillis() {
        return evidence.index().bulk().time().length() - life.time().length();
    }

    private static double writes(List<SampledRecord> draws) {
        return Sampling.share(draws, draw -> draw.operation().mutates());
    }
}
