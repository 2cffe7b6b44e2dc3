package dev.keyheat.advice.internal.queries;

import dev.keyheat.access.Access;
import dev.keyheat.access.Figures;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.sample.AnatomyBuilder;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.advice.internal.trial.ScanLoad.Crossing;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.RowType;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;

/** Scans cross far more rows than they return, step over deleted ones, return ever more, or pick theirs by a column that the key does not hold. */
public final class WideScan implements Detector {
    /** A scan of fewer rows costs about as much as a read of one. */
    private static final int LEAST_ROWS = 50;

    private static final int CROSSED_FOR_EACH_RETURNED = 5;

    /** With no filter to explain the gap, the rows may have been deleted since, so it must be wider. */
    private static final int CROSSED_WITH_NO_FILTER = 10;

    private static final int LEAST_SCANS = 3;

    /** Reading so many rows takes a node several times as long as a request for a few. */
    private static final int ROWS_THAT_TAKE_TIME = 2_000;

    /** The median latencies of so many like scans differ by less than this factor. */
    private static final int SCANS_TO_COMPARE = 30;

    private static final double AS_QUICK = 1.3;

    /** Scans come in groups, so their pauses are counted between so many parts of the log. */
    private static final int MOMENTS = 200;

    /** A pause of this many times the mean one comes by chance. */
    private static final int PAUSES_BY_CHANCE = 6;

    /** Such filters only trim the rows that come back: to one family, say, or to the latest cell. */
    private static final Pattern TRIMS_ROWS =
            Pattern.compile("(?i)\\w{0,30}(family|qualifier|cells|versions|strip|column.?range|limit)\\w{0,30}\\s*=?");

    private static final Pattern PICKS_ROWS = Pattern.compile("(?i)[=<>]|value|timestamp|condition|regex");

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        return evidence.orderMatters()
                ? evidence.table().rowTypes().stream()
                        .flatMap(type -> DeletedRows.aheadOfScans(evidence, type)
                                .or(() -> detect(evidence, type))
                                .or(() -> UnlimitedScans.of(evidence, type))
                                .stream())
                        .toList()
                : List.of();
    }

    private static Optional<Diagnosis> detect(Evidence evidence, RowType type) {
        AccessIndex index = evidence.index();
        List<Crossing> all = evidence.scans(type).sample();
        List<Crossing> wide =
                all.stream().filter(crossing -> isWide(index, crossing)).toList();
        double wideRows = wide.stream().mapToDouble(Crossing::rows).sum();
        if (wide.size() < Math.min(LEAST_SCANS, Math.max(1, all.size()))
                || 2 * wideRows < all.stream().mapToDouble(Crossing::rows).sum()) {
            return Optional.empty();
        }
        List<Scan> scans = wide.stream().map(crossing -> scan(index, crossing)).toList();
        String filter = scans.stream()
                .map(Scan::filter)
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
        if (filter.isEmpty() && takeNoLonger(index, wide, all)) {
            return Optional.empty();
        }
        // Early in a log, the same query crosses too few logged rows to count as wide.
        List<Crossing> alike = all.stream()
                .filter(crossing -> scan(index, crossing).filter().isEmpty() == filter.isEmpty())
                .toList();
        Sample sample = evidence.sample(type);
        Prose summary = Prose.of(
                "{} {} at least {}{}{}.",
                Figures.counted(Math.round((double) evidence.scans(type).count() * wide.size() / all.size()), "scan"),
                wide.size() == 1 ? "crosses" : "cross",
                Figures.counted(Math.round(wideRows / wide.size()), "row"),
                wide.size() == 1 ? "" : " on average",
                scans.stream().mapToLong(Scan::rowsReturned).filter(rows -> rows != Access.UNKNOWN).average().stream()
                        .mapToObj(rows -> ", to return " + Figures.whole(Math.round(rows)))
                        .findFirst()
                        .orElse(""));
        Finding finding = new Finding(
                Kind.WIDE_SCAN,
                Severity.WARNING,
                filter.isEmpty()
                        ? summary.then("What they look for is not at the start of the key. {}", unloggedLimit(scans))
                        : summary.then(
                                "They pick rows with a filter, such as {}. The key is the only index, so every row in the"
                                        + " range is read.",
                                RowKey.of(filter)),
                List.of(new Region(
                        wide.stream().map(Crossing::keys).reduce(KeyRange::span).orElseThrow(), life(index, alike))),
                new AnatomyBuilder(type.schema(), sample.examples().get(0).key()).anatomy(),
                List.of());
        return Optional.of(
                Diagnosis.of(finding, search -> new ScanRemedies(evidence, sample, wide, filter).fixes(search)));
    }

    /** Whether some scans are as quick as others of their time whose ranges hold far fewer rows. Then they stop at a limit. */
    private static boolean takeNoLonger(AccessIndex index, List<Crossing> wide, List<Crossing> all) {
        ToDoubleFunction<List<Crossing>> latency =
                some -> Sampling.median(some.stream().mapToDouble(scan -> (double) index.latencyMicros(scan.record())));
        double rows = Sampling.median(wide.stream().mapToDouble(Crossing::rows));
        // Early in a log every range holds few logged rows, whatever else it holds.
        double middle = Sampling.median(wide.stream().mapToDouble(scan -> (double) index.time(scan.record())));
        List<Crossing> narrow = all.stream()
                .filter(scan ->
                        CROSSED_WITH_NO_FILTER * scan.rows() <= rows && (double) index.time(scan.record()) >= middle)
                .toList();
        double wideLatency = latency.applyAsDouble(wide);
        return rows >= ROWS_THAT_TAKE_TIME
                && narrow.size() >= SCANS_TO_COMPARE
                && wideLatency > 0
                && wideLatency < AS_QUICK * latency.applyAsDouble(narrow);
    }

    /** From the first of some scans to the last, or the log's own ends where those are no further off than a pause. */
    static TimeRange life(AccessIndex index, List<Crossing> scans) {
        LongSummaryStatistics times =
                scans.stream().mapToLong(scan -> index.time(scan.record())).summaryStatistics();
        long moments = scans.stream()
                .mapToLong(scan -> index.time(scan.record()) / (1 + index.time().length() / MOMENTS))
                .distinct()
                .count();
        return moments < LEAST_SCANS
                ? index.time()
                : Lifetime.between(
                        index,
                        times.getMin(),
                        times.getMax(),
                        PAUSES_BY_CHANCE * (times.getMax() - times.getMin()) / (moments - 1));
    }

    /** Scans with no filter may stop at a limit that the log does not give. */
    private static String unloggedLimit(List<Scan> scans) {
        long returned = scans.get(0).rowsReturned();
        return returned > 1
                        && scans.size() >= LEAST_SCANS
                        && scans.stream()
                                .allMatch(scan -> scan.rowsReturned() == returned && scan.limit() == Access.UNKNOWN)
                ? "But all return the same number. If that is their limit, they are harmless: log it as scan_limit."
                : "The log shows no filter, though. If they just stop at a limit, they are harmless: log it as scan_limit.";
    }

    private static boolean isWide(AccessIndex index, Crossing crossing) {
        Scan scan = scan(index, crossing);
        if (crossing.rows() < LEAST_ROWS) {
            return false;
        } else if (scan.rowsReturned() != Access.UNKNOWN) {
            return crossing.rows()
                    >= (double) (scan.filter().isEmpty() ? CROSSED_WITH_NO_FILTER : CROSSED_FOR_EACH_RETURNED)
                            * scan.rowsReturned();
        }
        return PICKS_ROWS
                .matcher(TRIMS_ROWS.matcher(scan.filter()).replaceAll(""))
                .find();
    }

    static Scan scan(AccessIndex index, Crossing crossing) {
        return Objects.requireNonNull(index.scan(crossing.record()));
    }
}
