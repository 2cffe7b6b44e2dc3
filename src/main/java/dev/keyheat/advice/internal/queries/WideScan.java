package dev.keyheat.advice.internal.queries;

import dev.keyheat.access.Access;
import dev.keyheat.access.Figures;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Query;
import dev.keyheat.advice.ReadCost.Cost;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.Trial;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.fixes.FixSearch;
import dev.keyheat.advice.internal.fixes.KeyPlan;
import dev.keyheat.advice.internal.sample.AnatomyBuilder;
import dev.keyheat.advice.internal.sample.ColumnProfile;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.advice.internal.trial.ScanLoad.Crossing;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Scans cross far more rows than they return, step over deleted ones, or pick theirs by a column that the key does not hold. */
public final class WideScan implements Detector {
    /** A scan of fewer rows costs about as much as a read of one. */
    private static final int LEAST_ROWS = 50;

    private static final int CROSSED_FOR_EACH_RETURNED = 5;

    /** With no filter to explain the gap, the rows may have been deleted since, so it must be wider. */
    private static final int CROSSED_WITH_NO_FILTER = 10;

    private static final int MOST_COLUMNS_TRIED = 2;
    private static final int LEAST_SCANS = 3;
    private static final int SCANS_LOOKED_AT = 50;

    /** Such filters only trim the rows that come back: to one family, say, or to the latest cell. */
    private static final Pattern TRIMS_ROWS =
            Pattern.compile("(?i)\\w{0,30}(family|qualifier|cells|versions|strip|column.?range|limit)\\w{0,30}\\s*=?");

    private static final Pattern PICKS_ROWS = Pattern.compile("(?i)[=<>]|value|timestamp|condition|regex");

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        return evidence.orderMatters()
                ? evidence.table().rowTypes().stream()
                        .flatMap(type ->
                                DeletedRows.aheadOfScans(evidence, type).or(() -> detect(evidence, type)).stream())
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
        Sample sample = evidence.sample(type);
        List<ColumnProfile> columns = sample.columns().stream()
                .filter(column -> Pattern.compile("(?<!\\w)" + Pattern.quote(column.name()) + "(?!\\w)")
                        .matcher(filter)
                        .find())
                .toList();
        Prose summary = Prose.of(
                "{} {} at least {} each{}.",
                Figures.counted(Math.round((double) evidence.scans(type).count() * wide.size() / all.size()), "scan"),
                wide.size() == 1 ? "crosses" : "cross",
                Figures.counted(Math.round(wideRows / wide.size()), "row"),
                scans.stream().mapToLong(Scan::rowsReturned).filter(rows -> rows != Access.UNKNOWN).average().stream()
                        .mapToObj(rows -> ", to return " + Figures.whole(Math.round(rows)))
                        .findFirst()
                        .orElse(""));
        Finding finding = new Finding(
                Kind.WIDE_SCAN,
                Severity.WARNING,
                filter.isEmpty()
                        ? summary.then("What they look for is not at the start of the key.{}", unloggedLimit(scans))
                        : summary.then(
                                "They pick rows with a filter, such as {}. The key is the only index, so every row in the"
                                        + " range is read.",
                                RowKey.of(filter)),
                List.of(new Region(
                        wide.stream().map(Crossing::keys).reduce(KeyRange::span).orElseThrow(), index.time())),
                new AnatomyBuilder(type.schema(), sample.examples().get(0).key()).anatomy(),
                List.of());
        return Optional.of(Diagnosis.of(
                finding, search -> fixes(search, evidence.table(), sample, columns, fieldsFixedBy(wide, sample))));
    }

    /** A sentence, with a space before it, where the scans may stop at a limit that the log does not give. */
    private static String unloggedLimit(List<Scan> scans) {
        long returned = scans.get(0).rowsReturned();
        return returned > 1
                        && scans.size() >= LEAST_SCANS
                        && scans.stream()
                                .allMatch(scan -> scan.rowsReturned() == returned && scan.limit() == Access.UNKNOWN)
                ? " But all return the same number. If that is their limit, they are harmless: log it as scan_limit."
                : "";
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

    /** How many leading fields the rows of one scan share, as a rule. A scan of one entity's history fixes its id. */
    private static int fieldsFixedBy(List<Crossing> scans, Sample sample) {
        IntFunction<List<RowKey>> values =
                rank -> sample.schema().values(sample.index().key(rank));
        // The keys at either end may be the bounds of scans, and no rows.
        Stream<Integer> counts = Sampling.spread(scans, SCANS_LOOKED_AT).stream()
                .map(Crossing::keys)
                .map(keys -> {
                    List<RowKey> first = values.apply(keys.from() + 1);
                    List<RowKey> last = values.apply(keys.to() - 2);
                    return (int) IntStream.range(0, Math.min(first.size(), last.size()) - 1)
                            .takeWhile(at -> first.get(at).equals(last.get(at)))
                            .count();
                });
        return Sampling.commonest(counts).orElse(0);
    }

    /** @param fixed the fields that stay ahead of a promoted one, so that they are still one range without the filter */
    private static List<Fix> fixes(
            FixSearch search, TableSchema table, Sample sample, List<ColumnProfile> columns, int fixed) {
        KeyPlan plan = new KeyPlan(sample.index(), table, sample.type());
        int head = Math.max(fixed, plan.headOfRowType(table));
        List<Candidate> candidates = new ArrayList<>();
        for (ColumnProfile column : Sampling.spread(columns, MOST_COLUMNS_TRIED)) {
            KeyPlan.Piece field = plan.column(column.name());
            // A time in front would trade the scans for a hotspot.
            boolean behind = column.look() == ColumnProfile.Look.TIME;
            candidates.add(new Candidate(
                    "Promote " + column.name() + " into the key",
                    Prose.of(
                            behind
                                    ? "Each reading gets a row, and each entity's rows sort by time, so a query reads"
                                            + " only the ranges that it wants."
                                    : "Rows with one value of it then lie together, so a query reads only those."),
                    behind ? plan.spell(plan.from(0), field) : plan.spell(plan.fields(0, head), field, plan.from(head)),
                    Candidate.Approach.KEEPS_READS));
        }
        List<Fix> fixes = search.improve(sample, candidates, WideScan::crossesFewerRows);
        return !fixes.isEmpty()
                ? fixes
                : List.of(Candidate.inWords(
                        "Promote the field that the scans look for",
                        "Put it into the key, so that a scan can start and stop at it. {}",
                        columns.isEmpty()
                                ? "This log has no column for that field, so no key could be replayed."
                                : "Each key that was replayed either crossed as many rows or made a hotspot."));
    }

    private static boolean crossesFewerRows(Trial trial) {
        Cost before = trial.readCost(Query.LOGGED_SCANS).before();
        Cost after = trial.readCost(Query.LOGGED_SCANS).after();
        return trial.mergedKeys() == 0
                && before != null
                && after != null
                && 2 * after.rowsCrossed() <= before.rowsCrossed();
    }

    private static Scan scan(AccessIndex index, Crossing crossing) {
        return Objects.requireNonNull(index.scan(crossing.record()));
    }
}
