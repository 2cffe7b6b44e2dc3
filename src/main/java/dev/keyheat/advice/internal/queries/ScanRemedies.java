package dev.keyheat.advice.internal.queries;

import dev.keyheat.access.Figures;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Query;
import dev.keyheat.advice.ReadCost.Cost;
import dev.keyheat.advice.Trial;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.FixSearch;
import dev.keyheat.advice.internal.keys.KeyPlan;
import dev.keyheat.advice.internal.keys.Piece;
import dev.keyheat.advice.internal.sample.ColumnProfile;
import dev.keyheat.advice.internal.sample.Readers;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.advice.internal.trial.ScanLoad.Crossing;
import dev.keyheat.rekey.internal.SoughtField;
import dev.keyheat.schema.internal.model.KeyField;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What would let wide scans start and stop at the rows that they want. */
final class ScanRemedies {
    private static final int MOST_KEYS_TRIED = 2;
    private static final int SCANS_LOOKED_AT = 50;

    /** Two rows to compare, and a key at either end. */
    private static final int FEWEST_KEYS = 4;

    /** Other scans that are this part of all are a query that the key is for. */
    private static final double SHARE_OF_A_QUERY = 0.1;

    private static final Pattern A_STATE = Pattern.compile("(?i)state|status|stage|phase");
    private static final Pattern PASSING_STATE = Pattern.compile(
            "(?i)(?<![a-z])(open|pending|pended|queued|waiting|running|processing|in.?progress|active|ready|unread|unpaid|draft|scheduled)(?![a-z])");
    private final Evidence evidence;
    private final Sample sample;
    private final List<Crossing> scans;
    private final String filter;
    private final KeyPlan plan;

    /** How many fields stay in front, so that what each scan keeps to is still one range without its filter. */
    private final int head;

    /** @param filter that of one of the scans; empty if they have none */
    ScanRemedies(Evidence evidence, Sample sample, List<Crossing> scans, String filter) {
        this.evidence = evidence;
        this.sample = sample;
        this.scans = scans;
        this.filter = filter;
        plan = new KeyPlan(sample.index(), evidence.table(), sample.type());
        head = plan.places()
                .aheadOfTheName(Math.max(fieldsFixedBy(scans), plan.places().headOfRowType()));
    }

    List<Fix> fixes(FixSearch search) {
        if (asksForARowType()) {
            return List.of(ScanSteps.narrowRange("the name of a row type"));
        }
        KeyField next = sample.schema().fields().stream()
                .skip(head)
                .filter(KeyField::varies)
                .findFirst()
                .orElse(sample.schema().firstVarying());
        Optional<KeyField> sought = SoughtField.of(sample.index(), evidence.progress())
                .filter(found -> found.type().equals(sample.type()))
                .map(SoughtField::field);
        if (sought.isPresent()) {
            KeyField field = sought.get();
            return field.index() > next.index()
                    ? newKeys(search, field.title(), List.of(buckets -> move(field, buckets)), true)
                    : List.of(ScanSteps.narrowRange(field.title()));
        }
        SoughtColumns columns = SoughtColumns.of(
                sample.columns(),
                Sampling.spread(scans, SCANS_LOOKED_AT).stream()
                        .map(crossing -> scan(crossing).filter())
                        .filter(text -> !text.isEmpty())
                        .toList());
        if (!columns.named().isEmpty()) {
            return promotions(search, columns);
        }
        boolean forOneRow = Sampling.share(scans, crossing -> scan(crossing).rowsReturned() == 1) > 0.5;
        boolean isLookUp =
                !filter.isEmpty() && head == plan.places().headOfRowType() && Readers.readSingleRows(sample.draws());
        return List.of(ScanSteps.withNoKnownField(next, filter, forOneRow, isLookUp));
    }

    /** Whether scans of whole entities pick the rows of one type by its name. */
    private boolean asksForARowType() {
        boolean named = SoughtField.valueIn(filter).stream()
                .anyMatch(value -> evidence.table().rowTypes().stream()
                        .anyMatch(type -> type.isBehindAnId() && type.isNamed(value)));
        if (!named) {
            return false;
        }
        long acrossTypes = scans.stream()
                .filter(scan -> evidence.table().holding(scan.keys()).isEmpty())
                .count();
        return 2 * acrossTypes > scans.size();
    }

    private List<Fix> promotions(FixSearch search, SoughtColumns columns) {
        String first = columns.named().get(0).name();
        List<ColumnProfile> fit = columns.named().stream()
                .filter(column -> sortsInAKey(column) && !isAState(column))
                .toList();
        if (fit.isEmpty()) {
            return List.of(
                    ScanSteps.secondTable(
                            behindWhatIsFixed(first),
                            isAState(columns.named().get(0))
                                    ? "It changes during a row's life, and a key cannot. Only the rows in the state that is asked for need an entry there, which is deleted when they leave it."
                                    : "It is a measurement or free text, which does not sort in a key as it should. If the query always has the same bounds, only the rows within those need a copy."));
        }
        List<ColumnProfile> bounded =
                fit.stream().filter(columns.bounded()::contains).toList();
        if (bounded.isEmpty()) {
            return List.of(
                    Candidate.inWords(
                            "Promote " + fit.get(0).name() + " into the key",
                            "If each query asks for one value of it, or for a range, it can then start and stop at those rows. The logged filters do not show such values, so no key could be replayed."));
        }
        if (!isATime(bounded.get(0)) && Readers.omit(bounded.get(0).name(), sample.index(), sample.draws())) {
            return List.of(ScanSteps.secondTable(
                    bounded.get(0).name(),
                    "The log's point reads do not carry it, so they could not find their row if the key held it."));
        }
        List<ColumnProfile> together = Stream.concat(
                        bounded.stream().filter(column -> columns.fixed().contains(column) && !isATime(column)),
                        bounded.stream().filter(ScanRemedies::isATime).limit(1))
                .toList();
        return newKeys(
                search,
                bounded.get(0).name(),
                Stream.concat(
                                together.size() > 1 ? Stream.of(together) : Stream.of(),
                                bounded.stream().map(List::of))
                        .limit(MOST_KEYS_TRIED)
                        .<IntFunction<Candidate>>map(some -> buckets -> promotion(some, buckets))
                        .toList(),
                !bounded.stream().allMatch(ScanRemedies::isATime));
    }

    /** A second table keeps the fields that each scan keeps to, such as its tenant. */
    private String behindWhatIsFixed(String column) {
        return Figures.listed(
                Stream.concat(
                                sample.schema().fields().stream()
                                        .limit(head)
                                        .filter(KeyField::varies)
                                        .map(KeyField::title),
                                Stream.of(column))
                        .toList(),
                "and");
    }

    /** Whether it is named as a state is, and rows are seen to change it or the filter asks for one that they will leave. */
    private boolean isAState(ColumnProfile column) {
        return A_STATE.matcher(column.name()).find()
                && (PASSING_STATE.matcher(filter).find()
                        || Readers.findItChanged(column.name(), sample.index(), sample.draws()));
    }

    /**
     * @param keys each gives a candidate for a number of salt buckets behind what it puts in front; 1 is no salt
     * @param reorders whether they put something ahead of fields that other scans may keep to
     */
    private List<Fix> newKeys(FixSearch search, String name, List<IntFunction<Candidate>> keys, boolean reorders) {
        if (reorders && otherScansNeedTheOrder()) {
            return List.of(ScanSteps.secondTable(
                    name, "The log's other scans need the key's present order, and one table can have only one."));
        }
        List<Fix> fixes = new ArrayList<>();
        for (IntFunction<Candidate> key : keys) {
            List<Fix> plain = search.improve(sample, List.of(key.apply(1)), ScanRemedies::crossesFewerRows);
            if (fixes.isEmpty() && reorders && isFollowedByATail()) {
                plain.forEach(fix -> fixes.addAll(salted(search, key, Objects.requireNonNull(fix.trial()))));
            }
            fixes.addAll(plain);
        }
        return fixes.isEmpty()
                ? List.of(
                        ScanSteps.secondTable(
                                name,
                                "No new key for this table helped in the replay: the scans crossed as many rows, or a hotspot arose."))
                : fixes;
    }

    private boolean isFollowedByATail() {
        return sample.schema().fields().stream()
                .skip(head)
                .filter(KeyField::varies)
                .limit(1)
                .anyMatch(field -> field.kind().moves());
    }

    /** Where one value has much of the writes, its tail is a hotspot still. None if it is not, or if a salt does not end that. */
    private List<Fix> salted(FixSearch search, IntFunction<Candidate> key, Trial plain) {
        return search.leavesAHotspot(plain)
                ? search.improve(
                        sample,
                        List.of(search.fewestBuckets(
                                sample, 1 / plain.effectiveNodes().orElse(1), key)),
                        trial -> crossesFewerRows(trial) && !search.leavesAHotspot(trial))
                : List.of();
    }

    /** The pieces are those ahead of a salt, and then those behind it. */
    private Candidate candidate(String title, Prose reason, List<Piece> ahead, int buckets, List<Piece> behind) {
        Piece[] pieces = Stream.of(ahead, buckets > 1 ? List.of(plan.salt(head, buckets)) : List.<Piece>of(), behind)
                .flatMap(List::stream)
                .toArray(Piece[]::new);
        return buckets > 1
                ? new Candidate(
                        title + ", with a salt of " + buckets + " behind it",
                        reason.then(
                                "The busiest value would still crowd one tablet, so a hash parts the rows of each, and a query asks {} buckets.",
                                buckets),
                        plan.spell(pieces),
                        Candidate.Approach.SALTS,
                        buckets)
                : new Candidate(title, reason, plan.spell(pieces), Candidate.Approach.KEEPS_READS);
    }

    private boolean otherScansNeedTheOrder() {
        List<Crossing> all = evidence.scans(sample.type()).sample();
        Set<Crossing> wide = Set.copyOf(scans);
        List<Crossing> others = all.stream()
                .filter(crossing ->
                        !wide.contains(crossing) && scan(crossing).filter().isEmpty())
                .toList();
        return others.size() >= SHARE_OF_A_QUERY * all.size() && fieldsFixedBy(others) > head;
    }

    private static boolean sortsInAKey(ColumnProfile column) {
        return column.look() != ColumnProfile.Look.MEASUREMENT && column.look() != ColumnProfile.Look.FREE_TEXT;
    }

    private Candidate move(KeyField field, int buckets) {
        Piece.Fields moved = plan.places().movingWith(field, head);
        return candidate(
                "Move " + field.title() + " forward in the key",
                Prose.of(
                        "The filters ask for one value of it. Its rows then lie together, so a query reads only those."),
                List.of(plan.fields(0, head), plan.fields(moved.from(), moved.to())),
                buckets,
                List.of(plan.fields(head, moved.from()), plan.from(moved.to())));
    }

    /** A time goes to the end of the key. In front it would trade the scans for a hotspot. */
    private Candidate promotion(List<ColumnProfile> columns, int buckets) {
        List<String> names = columns.stream().map(ColumnProfile::name).toList();
        List<Piece> ahead = new ArrayList<>(List.of(plan.fields(0, head)));
        List<Piece> behind = new ArrayList<>(List.of(plan.from(head)));
        columns.forEach(column -> (isATime(column) ? behind : ahead).add(plan.column(column.name())));
        return candidate(
                "Promote " + Prose.list(names, names.size()) + " into the key",
                behind.size() > 1
                        ? Prose.of(
                                "Each reading gets a row, and each entity's rows sort by time, so a query reads only the ranges that it wants.")
                        : Prose.of(
                                "Rows with one value of {} then lie together, so a query reads only those.{}",
                                names.size() > 1 ? "each" : "it",
                                Readers.readSingleRows(sample.draws())
                                        ? " Point reads must know the value too, and a row moves when it changes. If they cannot, keep a second table with this key."
                                        : ""),
                ahead,
                buckets,
                behind);
    }

    private static boolean isATime(ColumnProfile column) {
        return column.look() == ColumnProfile.Look.TIME;
    }

    /** How many leading fields the rows of one scan share, as a rule. A scan of one entity's history fixes its id. */
    private int fieldsFixedBy(List<Crossing> some) {
        IntFunction<List<RowKey>> values =
                rank -> sample.schema().values(sample.index().key(rank));
        // The keys at either end may be the bounds of scans, and no rows.
        Stream<Integer> counts = Sampling.spread(
                        some.stream()
                                .map(Crossing::keys)
                                .filter(keys -> keys.size() >= FEWEST_KEYS)
                                .toList(),
                        SCANS_LOOKED_AT)
                .stream()
                .map(keys -> {
                    List<RowKey> first = values.apply(keys.from() + 1);
                    List<RowKey> last = values.apply(keys.to() - 2);
                    return (int) IntStream.range(0, Math.min(first.size(), last.size()) - 1)
                            .takeWhile(at -> first.get(at).equals(last.get(at)))
                            .count();
                });
        return Sampling.commonest(counts).orElse(0);
    }

    private Scan scan(Crossing crossing) {
        return Objects.requireNonNull(sample.index().scan(crossing.record()));
    }

    private static boolean crossesFewerRows(Trial trial) {
        Cost before = trial.readCost(Query.LOGGED_SCANS).before();
        Cost after = trial.readCost(Query.LOGGED_SCANS).after();
        return trial.mergedKeys() == 0
                && before != null
                && after != null
                && 2 * after.rowsCrossed() <= before.rowsCrossed();
    }
}
