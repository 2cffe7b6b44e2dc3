package dev.keyheat.advice.internal.tails;

import dev.keyheat.access.Clock;
import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.fixes.Cache;
import dev.keyheat.advice.internal.fixes.CachedScans;
import dev.keyheat.advice.internal.fixes.Callers;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.OtherSteps;
import dev.keyheat.advice.internal.fixes.WorkQueue;
import dev.keyheat.advice.internal.movement.Tail;
import dev.keyheat.advice.internal.movement.TailGroup;
import dev.keyheat.advice.internal.movement.TimeSteps;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.schema.internal.model.CompactDate;
import dev.keyheat.schema.internal.model.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The advice in words that follows from what the app does at a tail, whatever key it gets. */
public final class TailUses {

    /** Scans, or deletes, with less of a tail's work than this are not worth a fix of their own. */
    private static final double NOTABLE_SHARE = 0.2;

    private static final Pattern FIRST_BUCKET = Pattern.compile("(?s)(?:.*\\P{Alnum})?0{1,3}\\P{Alnum}");

    private static final Pattern YEAR_LAST = Pattern.compile("\\d\\d?\\W\\w{1,3}\\W\\d{4}");

    /** A tail that is quiet for this part of the log, at its end, has stopped and not paused. */
    private static final double LONG_OVER = 0.2;

    /** Runs that fill less of the log than this are a job's. A working day fills more. */
    private static final double BRIEF_RUNS = 0.15;

    /** A job that runs now and then deletes rows whose ages differ by less than this factor. Others go when their work is done. */
    private static final double ONE_AGE = 2;

    private final Evidence evidence;
    private final TailGroup group;
    private final Sample own;
    private final Area area;

    /** The sample and the area are of the group's own keys. */
    public TailUses(Evidence evidence, TailGroup group, Sample own, Area area) {
        this.evidence = evidence;
        this.group = group;
        this.own = own;
        this.area = area;
    }

    /** What may spare the migration: a cache for reads of the newest rows, another order for a load that is over, or a slower change of version. */
    public List<Fix> withNoNewKey(Optional<TimeSteps> steps) {
        Tail tail = group.leader();
        double writes = Sampling.share(own.draws(), draw -> draw.operation().mutates());
        List<Fix> fixes = new ArrayList<>();
        if (writes < 0.5) {
            Optional.of(Cache.of(own.index(), area))
                    .filter(Cache::absorbsMost)
                    .ifPresent(cache -> fixes.add(
                            cache.asFix(evidence, false, evidence.measure(area).share())));
        }
        boolean showsNoTime = tail.drive() != Tail.Drive.TIME
                && tail.schema().fields().stream()
                        .noneMatch(field -> field.varies() && field.encoding().isTime());
        boolean history = tail.isHistory(own.index());
        TimeRange log = own.index().bulk().time();
        Lifetime life = Lifetime.of(own.index(), area);
        boolean inRuns = life.times() > 1 && TimeRanges.length(area.times()) < BRIEF_RUNS * (double) log.length();
        boolean over = !life.ongoing() && (double) (log.end() - life.time().end()) > LONG_OVER * (double) log.length();
        if (showsNoTime && steps.isPresent()) {
            steps.filter(found -> found.millis() == 0).ifPresent(once -> fixes.add(byDegrees()));
        } else if ((showsNoTime || history) && (over || inRuns)) {
            fixes.add(Candidate.inWords(
                    "Load the rows in another order",
                    "{}. If it was one, the key can stay: split the table beforehand, and write to many ranges at once or in random order. Limit its rate too, while others use the table.",
                    history
                            ? "Its times are old, as those of a backfill would be"
                            : inRuns
                                    ? "It comes in brief runs, as a scheduled import would"
                                    : "It is over well before the log is, as a bulk load would be"));
        }
        return fixes;
    }

    /** For a value that is no time, and keeps changing. That takes care each time, so a new key comes first. */
    public Optional<Fix> slowerChanges(TimeSteps steps) {
        return Optional.of(byDegrees())
                .filter(fix -> steps.millis() > 0 && !group.leader().encoding().isTime());
    }

    private Fix byDegrees() {
        return Candidate.inWords(
                "Bring each new value into use by degrees",
                "If it is a version or a snapshot, the key can stay, and an old one can still be dropped by its prefix. Raise the load on the new keys a part at a time, so that the splits keep up, or split their range beforehand.");
    }

    /** Where one caller makes its keys unlike the others: it leaves a salt out, or its ids come in order among random ones. */
    public Optional<Fix> oddCaller() {
        if (isAmongSpreadKeys()) {
            return Callers.fix(
                    evidence,
                    area,
                    "Its ids come in order, where those of the other callers are spread. If it makes them as they do, the key can stay.");
        }
        return group.kind() == Kind.HOT_PREFIX
                        && group.stems().size() == 1
                        && FIRST_BUCKET
                                .matcher(Span.characters(group.leader().stem()))
                                .matches()
                ? Callers.fix(
                        evidence,
                        area,
                        "If the prefix is a salt, that caller does not work it out as the others do. Mend it there, and the key can stay.")
                : Optional.empty();
    }

    /** Whether it lasts all through the log, as no job does, while others write many keys of its row type in no order. */
    private boolean isAmongSpreadKeys() {
        return !group.leader().ownsItsStem()
                && !group.leader().field().kind().moves()
                && Lifetime.of(evidence.index(), area).isThroughout()
                && Sampling.share(
                                evidence.sample(group.type()).draws(),
                                draw -> draw.operation().mutates()
                                        && !own.keys().contains(draw.rank()))
                        >= NOTABLE_SHARE;
    }

    /** Where readers poll for the newest rows, beside enough writes that a cache alone is no cure. */
    public Optional<Fix> polls() {
        return CachedScans.of(evidence, own.keys(), area, NOTABLE_SHARE)
                .map(scans -> WorkQueue.is(evidence, own)
                        ? WorkQueue.fewerPolls()
                        : scans.asFix(
                                "Cache the scans of the newest rows",
                                " That matters more under a salt, where each scan asks every bucket."));
    }

    /** For a date that starts with its day or its month, which a new key would carry along. */
    public Optional<Fix> sortableDate() {
        Tail tail = group.leader();
        boolean yearFirst = tail.encoding() instanceof CompactDate date
                ? date.pattern().startsWith("y")
                : !YEAR_LAST
                        .matcher(Span.characters(tail.moving().of(tail.example())))
                        .lookingAt();
        return Optional.of(
                        Candidate.inWords(
                                OtherSteps.YEAR_FIRST,
                                "As it stands, it does not sort by time from one month or year to the next, so a longer range of time is many ranges of keys. Change it in the same migration."))
                .filter(fix -> tail.encoding().isDate() && !yearFirst);
    }

    /** Where a job deletes rows as they reach some age, which takes a key in time order. */
    public Optional<Fix> retention() {
        Tail tail = group.leader();
        double[] ages = own.draws().stream()
                .filter(draw -> draw.operation() == Operation.DELETE)
                .flatMapToLong(draw -> Stream.ofNullable(tail.schema().value(tail.field(), draw.key()))
                        .flatMapToLong(value -> tail.encoding().millis(value).stream())
                        .map(written -> draw.time() - written))
                .asDoubleStream()
                .toArray();
        double share = (double) ages.length / own.draws().size();
        if (share < NOTABLE_SHARE
                || evidence.index().info().clock() != Clock.WALL
                || !tail.isOld(Sampling.median(Arrays.stream(ages)))
                || Sampling.quantile(Arrays.stream(ages), 0.75)
                        > ONE_AGE * Sampling.quantile(Arrays.stream(ages), 0.25)) {
            return Optional.empty();
        }
        return Optional.of(Candidate.inWords(
                "Let the store expire old rows",
                "Deletes of rows that are about {} old are {} of these accesses, and draw a diagonal of their own. A time to live"
                        + " or a garbage collection policy needs no requests, and no key in time order.",
                evidence.length((long) Sampling.median(Arrays.stream(ages))),
                Figures.percent(share)));
    }
}
