package dev.keyheat.advice.internal.ranges;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Store;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.Verdict;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.evidence.SpellWords;
import dev.keyheat.advice.internal.fixes.Cache;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.shapes.Shapes;
import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.Replay;
import dev.keyheat.cluster.internal.Work;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.contrast.internal.Tally;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** A few rows carry much of the bytes. Counted in requests they are nothing, but each takes a node far longer. */
public final class LargeRows implements Detector {
    /** A row is large if an access to it moves this many times the usual, and more than a few blocks of storage. */
    private static final double TIMES_THE_USUAL = 50;

    static final double LEAST_BYTES = 64_000;

    /** Each must have this part of all bytes, which keeps them few, and together they must have that part. */
    private static final double LEAST_SHARE_EACH = 0.002;

    static final double LEAST_SHARE = 0.3;

    /** One download of a large file is no pattern. */
    private static final int ACCESSES_OF_A_PATTERN = 10;

    /** A pause of this many times the mean one comes by chance. */
    private static final int PAUSES_BY_CHANCE = 6;

    private static final double NEARLY_ALL_BYTES = 0.95;

    private record Row(int rank, double bytes, double accesses) {}

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        AccessIndex index = evidence.index();
        List<Row> rows = index.hasBytes() ? largeRows(evidence) : List.of();
        double bytes = rows.stream().mapToDouble(Row::bytes).sum();
        if (rows.isEmpty() || bytes < LEAST_SHARE * evidence.whole().bytes()) {
            return List.of();
        }
        double accesses = rows.stream().mapToDouble(Row::accesses).sum();
        KeySet keys = new KeySet(rows.stream().map(row -> KeyRange.of(row.rank)).toList());
        List<Region> regions = whileLarge(evidence, rows, keys, bytes);
        boolean one = rows.size() == 1;
        Prose summary = Prose.of(
                "{} {} {} of the bytes in {} of the requests: {}. An access to {} moves {} on average, where {}.",
                one ? "One row" : Figures.counted(rows.size(), "row"),
                one ? "carries" : "carry",
                Figures.percent(bytes / evidence.whole().bytes()),
                Figures.percent(accesses / (double) index.accesses()),
                Prose.list(rows.stream().map(row -> index.key(row.rank)).toList(), 3),
                one ? "it" : "them",
                Figures.bytes(bytes / accesses),
                describeUsual(Shapes.usualBytes(index)));
        boolean holdsBack = evidence.verdict() == Verdict.HOTSPOT
                && (evidence.replay().hotRows().stream().anyMatch(row -> keys.contains(row.rank()))
                        || evidence.movement().all().stream()
                                .anyMatch(spot -> spot.slows() && keys.contains(spot.centre()))
                        || outweighsANode(evidence, rows.get(0).rank));
        if (!holdsBack && areOnlyTheLargestOfARange(evidence, keys)) {
            return List.of();
        }
        List<Period> slow = evidence.movement().slowForTheKey();
        if (holdsBack) {
            summary = summary.then(
                    "A row is never split.{}",
                    slow.isEmpty() ? "" : Prose.of(" {}", SpellWords.slowdown(evidence, slow)));
        }
        Severity severity =
                holdsBack ? Severity.HOTSPOT : accesses >= ACCESSES_OF_A_PATTERN ? Severity.WARNING : Severity.NOTE;
        Finding finding = new Finding(Kind.LARGE_ROW, severity, summary, regions, null, List.of());
        return List.of(new Diagnosis(
                finding,
                keys,
                search -> severity == Severity.NOTE ? List.of() : fixes(evidence, Area.of(regions), one)));
    }

    /** Whether some rows lie among more that are about as large. The range then gets the finding. */
    private static boolean areOnlyTheLargestOfARange(Evidence evidence, KeySet rows) {
        Tally own = evidence.measure(
                        Diagnosis.areaOf(rows, List.of(evidence.index().time())))
                .inside();
        return evidence.shapes().large().stream()
                .filter(block -> block.keys().size() > rows.size()
                        && rows.without(KeySet.of(block.keys())).isEmpty())
                .map(block -> evidence.measure(block.area()).inside())
                .anyMatch(range -> range.bytes() * NEARLY_ALL_BYTES > own.bytes()
                        && 2 * range.meanBytes().orElse(0) > own.meanBytes().orElse(0));
    }

    static List<Fix> fixes(Evidence evidence, Area area, boolean oneRow) {
        List<Fix> fixes = new ArrayList<>(lessWithEach(evidence));
        Cache cache = Cache.of(evidence.index(), area);
        if (cache.absorbsMost()) {
            // Each read that a cache lets through still moves the whole row.
            fixes.add(
                    cache.absorbsEnough() ? 0 : 1,
                    cache.asFix(
                            evidence,
                            oneRow,
                            evidence.measure(area).inside().bytes()
                                    / evidence.whole().bytes(),
                            "bytes"));
        }
        return fixes;
    }

    private static List<Fix> lessWithEach(Evidence evidence) {
        if (areObjects(evidence)) {
            return List.of(Candidate.inWords(
                    "Move less with each request",
                    "Ask only for the range of bytes that is needed, or put a CDN in front of the bucket."));
        }
        return List.of(
                Candidate.inWords(
                        "Move less with each access",
                        "If a row is a long list, give each item a row of its own behind the same key, so that it can be split and read a page"
                                + " at a time. If readers need only part of it, ask for those columns and their newest values alone."),
                Candidate.inWords(
                        "Keep large values elsewhere",
                        "If a row holds a file or a document, put that in an object store or behind a CDN, and keep only its address here."));
    }

    /** An object store is where large values belong. */
    public static boolean areObjects(Evidence evidence) {
        return evidence.index().info().store() == Store.S3;
    }

    /** Whether a row's work alone makes the log slow. Its accesses may be too few for any one period to tell. */
    private static boolean outweighsANode(Evidence evidence, int rank) {
        AccessIndex index = evidence.index();
        Work work = Work.of(index);
        double own = IntStream.range(index.firstRecord(rank), index.firstRecord(rank + 1))
                .mapToDouble(record -> work.of(rank, record))
                .sum();
        return own * Replay.slowBelow(evidence.nodes()) > evidence.replay().totalWork();
    }

    /** Most bytes first. */
    private static List<Row> largeRows(Evidence evidence) {
        AccessIndex index = evidence.index();
        double leastEach = Math.max(LEAST_BYTES, TIMES_THE_USUAL * Shapes.usualBytes(index));
        double leastInAll =
                Math.max(leastEach, LEAST_SHARE_EACH * evidence.whole().bytes());
        List<Row> rows = new ArrayList<>();
        for (int record = 0; record < index.records(); record++) {
            if (index.bytes(record) >= leastEach) {
                evidence.progress().check();
                int rank = index.rankAt(record);
                Row row = row(index, rank);
                if (row.bytes >= Math.max(leastInAll, leastEach * row.accesses)) {
                    rows.add(row);
                }
                record = index.firstRecord(rank + 1) - 1;
            }
        }
        rows.sort(Comparator.comparingDouble(row -> -row.bytes));
        return rows;
    }

    /** A scan's bytes are those of many rows. */
    private static Row row(AccessIndex index, int rank) {
        double bytes = 0;
        double accesses = 0;
        for (int record = index.firstRecord(rank), end = index.firstRecord(rank + 1); record < end; record++) {
            if (index.operation(record) != Operation.SCAN) {
                bytes += (double) index.count(record) * (double) Math.max(0, index.bytes(record));
                accesses += (double) index.count(record);
            }
        }
        return new Row(rank, bytes, accesses);
    }

    /** Rows may be large for only a part of their lives, which their blocks in the picture of bytes then show. */
    private static List<Region> whileLarge(Evidence evidence, List<Row> rows, KeySet keys, double bytes) {
        List<Region> lives = rows.stream()
                .map(row -> new Region(KeyRange.of(row.rank), life(evidence.index(), row.rank)))
                .toList();
        List<TimeRange> lit = Area.of(evidence.shapes().large().stream()
                        .filter(block -> !keys.within(KeySet.of(block.keys())).isEmpty())
                        .flatMap(block -> block.regions().stream())
                        .toList())
                .times();
        List<Region> parts = lives.stream()
                .flatMap(life -> TimeRanges.shared(List.of(life.time()), lit).stream()
                        .map(time -> new Region(life.keys(), time)))
                .toList();
        return !parts.isEmpty() && evidence.measure(Area.of(parts)).inside().bytes() >= NEARLY_ALL_BYTES * bytes
                ? parts
                : lives;
    }

    /** From its first access to its last, or the log's own ends where those are no further off than a pause. */
    private static TimeRange life(AccessIndex index, int rank) {
        int first = index.firstRecord(rank);
        int last = index.firstRecord(rank + 1) - 1;
        long reach = PAUSES_BY_CHANCE * ((index.time(last) - index.time(first)) / Math.max(1, last - first));
        return Lifetime.between(index, index.time(first), index.time(last), reach);
    }

    /** The usual size is 1 where no ordinary row has any. */
    static String describeUsual(double bytes) {
        return bytes > 1 ? "most move about " + Figures.bytes(bytes) : "most have no size in the log";
    }
}
