package dev.keyheat.advice.internal.evidence;

import dev.keyheat.access.Clock;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Placement;
import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.TimeText;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.Workers;
import dev.keyheat.access.internal.time.Moment;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.Verdict;
import dev.keyheat.advice.internal.chains.Diagonal;
import dev.keyheat.advice.internal.movement.Movement;
import dev.keyheat.advice.internal.movement.TailGroup;
import dev.keyheat.advice.internal.movement.TimeSteps;
import dev.keyheat.advice.internal.sample.Batching;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.advice.internal.sample.SampledRecord;
import dev.keyheat.advice.internal.shapes.Shapes;
import dev.keyheat.advice.internal.trial.ScanLoad;
import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.Replay;
import dev.keyheat.cluster.internal.IgnoredSizes;
import dev.keyheat.contrast.Standout;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.contrast.internal.Standouts;
import dev.keyheat.contrast.internal.Tally;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** What every detector may draw on, gathered once. For one thread. */
public final class Evidence {
    /** A row type with less of the records than this is too small for its key's shape to be worth a finding. */
    private static final double LEAST_NOTABLE_SHARE = 0.01;

    /** The rest of a log says too little of a part of it that is longer than this. */
    private static final double LONGEST_JOB = 0.2;

    /** One slow period may be a burst that never comes again. */
    public static final int SLOW_PERIODS_OF_A_HOTSPOT = 2;

    private final AccessIndex index;
    private final TableSchema table;
    private final Replay replay;
    private final Overview overview;
    private final Progress progress;
    private final List<SampledRecord> draws;
    private final Map<RowType, Sample> samples = new HashMap<>();
    private final Movement movement;
    private final List<TailGroup> tailGroups;
    private final RunningLoad load;
    private final LoadCurve curve;
    private final Optional<Rhythm> rhythm;
    private final Optional<Week> week;
    private final Shapes shapes;
    private final Map<Area, Tally.Split> tallies = new HashMap<>();
    private final Map<RowType, Optional<TimeSteps>> timeSteps = new HashMap<>();
    private final Map<Area, List<Standout>> standouts = new HashMap<>();
    private final Map<RowType, ScanLoad> scans = new HashMap<>();

    private Evidence(AccessIndex index, Replay replay, Overview overview, Progress progress) {
        this.index = index;
        this.progress = progress;
        this.replay = replay;
        this.overview = overview;
        table = overview.table();
        tallies.put(Area.of(List.of(index.whole())), overview.whole());
        draws = table.hasSeveral()
                ? SampledRecord.rowsOf(
                        SampledRecord.draw(index, KeySet.of(index.whole().keys())))
                : sample(table.rowTypes().get(0)).draws();
        shapes = overview.shapes();
        movement = new Movement(index, table, replay, shapes.diagonals(), progress);
        tailGroups = TailGroup.of(movement.tails(), this::sample);
        load = overview.load();
        curve = LoadCurve.of(index, index.records(), load);

        week = index.info().clock() == Clock.WALL
                ? Week.of(
                        index.bulk().time(),
                        load,
                        Math.max(curve.roughness(), (double) index.accesses() / index.records()))
                : Optional.empty();
        rhythm = Rhythm.of(curve, week).or(this::rhythmBesideAJob);
    }

    /** One long job, such as a backfill, can hide the rhythm of a few days. */
    private Optional<Rhythm> rhythmBesideAJob() {
        List<TimeRange> runs = Area.of(shapes.diagonals().stream()
                        .filter(diagonal -> !diagonal.isOfNewKeys(table))
                        .map(Diagonal::extent)
                        .toList())
                .times();
        return runs.size() == 1
                        && (double) runs.get(0).length()
                                < LONGEST_JOB * (double) index.bulk().time().length()
                ? Rhythm.of(curve.bridged(runs), week)
                : Optional.empty();
    }

    public static Evidence gather(AccessIndex index, int nodes, Progress progress) {
        CompletableFuture<Replay> replay = new CompletableFuture<>();
        CompletableFuture<Overview> overview = new CompletableFuture<>();
        List<Runnable> tasks = List.of(
                () -> replay.complete(Replay.of(index, nodes, progress)),
                () -> overview.complete(Overview.of(index, progress)));
        Workers.run(tasks.size(), tasks.size(), task -> tasks.get(task).run());
        return new Evidence(index, replay.join(), overview.join(), progress);
    }

    /** The same log, replayed as if some rows were small. */
    public Evidence ignoringSizesOf(KeySet rows) {
        IgnoredSizes ignored =
                new IgnoredSizes(rows.ranges().stream().flatMapToInt(keys -> IntStream.range(keys.from(), keys.to())));
        return new Evidence(index, Replay.of(index, nodes(), ignored, progress), overview, progress);
    }

    public AccessIndex index() {
        return index;
    }

    public TableSchema table() {
        return table;
    }

    public Replay replay() {
        return replay;
    }

    public int nodes() {
        return replay.nodes();
    }

    public Progress progress() {
        return progress;
    }

    /** Records drawn from the whole table, in key order. */
    public List<SampledRecord> draws() {
        return draws;
    }

    /** Busiest first, without those that are too small to matter. */
    public List<RowType> notableRowTypes() {
        return table.rowTypes().stream()
                .filter(type -> type.keys().records(index) >= LEAST_NOTABLE_SHARE * index.records())
                .toList();
    }

    /** Whether a field is a part of an id that a busier row type has too, and so speaks for. */
    public boolean isSharedWithABusierType(RowType type, KeyField field) {
        return type.isOfTheId(field)
                && table.rowTypes().stream()
                        .takeWhile(other -> !other.equals(type))
                        .anyMatch(
                                other -> other.isBehindAnId() && other.prefix().equals(type.prefix()));
    }

    public Sample sample(RowType type) {
        return samples.computeIfAbsent(type, unused -> Sample.of(index, type));
    }

    /** Of some keys of one row type. */
    public Sample sample(RowType type, KeySet keys) {
        return keys.equals(type.keys()) ? sample(type) : Sample.of(index, type, keys);
    }

    public ScanLoad scans(RowType type) {
        return scans.computeIfAbsent(type, unused -> ScanLoad.of(index, type.keys(), progress));
    }

    public Movement movement() {
        return movement;
    }

    public List<TailGroup> tailGroups() {
        return tailGroups;
    }

    public LoadCurve curve() {
        return curve;
    }

    /** That of some keys alone, which takes a pass over them. */
    public LoadCurve curve(KeyRange keys) {
        return LoadCurve.of(index, KeySet.of(keys).records(index), new RunningLoad(index, keys, progress));
    }

    /** That of a part of the log, in steps of about so many records. */
    public LoadCurve curve(TimeRange time, int recordsAStep) {
        double records = load.during(time) * index.records() / (double) index.accesses();
        return LoadCurve.of(index, time, (long) records / recordsAStep, load);
    }

    public Optional<Rhythm> rhythm() {
        return rhythm;
    }

    /** How the load goes by the day of the week, if it does. */
    public Optional<Week> week() {
        return week;
    }

    public Shapes shapes() {
        return shapes;
    }

    public Measurement measure(Area area) {
        return Measurement.of(area, tally(area), whole(), load);
    }

    /** An area's accesses a second, over its own times. */
    public double rate(Area area) {
        return rate(area, Tally::accesses);
    }

    /** The same for one sort of them. */
    public double rate(Area area, ToDoubleFunction<Tally> sort) {
        return sort.applyAsDouble(tally(area).inside()) * 1_000 / TimeRanges.length(area.times());
    }

    /** When within some time some keys carry their load: in order, and never none. */
    public List<TimeRange> busyTimes(KeySet keys, IntPredicate own, TimeRange extent) {
        return new BusyTimes(index, load).of(keys, own, extent);
    }

    /** How many accesses come to one place at once within a tick of the replay, as a rule. */
    public double batch() {
        return Batching.weightOf(index, (long) Sampling.median(replay.periods().stream()
                .mapToDouble(period ->
                        (double) period.time().length() / period.ticks().size())));
    }

    /** The totals of the whole log. */
    public Tally whole() {
        return tally(Area.of(List.of(index.whole()))).inside();
    }

    public List<Standout> standsOut(Area area) {
        return standouts.computeIfAbsent(area, unused -> Standouts.of(index, area));
    }

    /** The steps of a row type's leading date or hour; none where the log has no periods, or key order does not matter. */
    public Optional<TimeSteps> timeSteps(RowType type) {
        return timeSteps.computeIfAbsent(
                type,
                unused -> usualPeriod()
                        .filter(period -> orderMatters())
                        .flatMap(period -> TimeSteps.of(index, type, period)));
    }

    public Optional<TimeSteps> timeSteps(TailGroup group) {
        return usualPeriod().flatMap(period -> TimeSteps.of(index, group, period));
    }

    /** The period of median length. A light log's periods are far longer at night than by day. */
    private Optional<Period> usualPeriod() {
        return replay.periods().stream()
                .sorted(Comparator.comparingLong(period -> period.time().length()))
                .skip(replay.periods().size() / 2)
                .findFirst();
    }

    /** Whether an area has far more scans than the rest of the log. */
    public boolean scansStandOut(Area area) {
        return standsOut(area).stream().anyMatch(one -> one.is(Operation.SCAN));
    }

    private Tally.Split tally(Area area) {
        return tallies.computeIfAbsent(area, unused -> Tally.of(index, area, progress));
    }

    public Verdict verdict() {
        int slowPeriods = movement.slowForTheKey().size();
        if (slowPeriods >= SLOW_PERIODS_OF_A_HOTSPOT || !replay.hotRows().isEmpty()) {
            return Verdict.HOTSPOT;
        } else if (slowPeriods > 0) {
            return Verdict.BURST;
        }
        return replay.periods().isEmpty() ? Verdict.TOO_LITTLE_DATA : Verdict.HEALTHY;
    }

    /** False for a store that places keys by hash, to which advice on their order means nothing. */
    public boolean orderMatters() {
        return index.info().placement() == Placement.RANGE;
    }

    /** {@code 5 s}, or {@code 500 accesses} where line order is the clock. */
    public String length(long millis) {
        return TimeText.utc(index.info().clock()).length(millis);
    }

    /** A time for a sentence. */
    public Moment moment(long time) {
        return Moment.in(index.bulk().time(), index.info().clock(), time);
    }
}
