package dev.keyheat.advice.internal.fixes;

import dev.keyheat.access.Figures;
import dev.keyheat.access.RowKey;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.keys.KeyPlan;
import dev.keyheat.advice.internal.keys.Piece;
import dev.keyheat.advice.internal.movement.Tail;
import dev.keyheat.advice.internal.movement.TailGroup;
import dev.keyheat.advice.internal.sample.ColumnProfile;
import dev.keyheat.advice.internal.sample.Moments;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.Cardinality;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What could break up a group of tails. Each key change puts something that varies ahead of what moves. */
public final class TailRemedies {
    private static final int MOST_OF_A_SORT = 3;

    /** With so few values, a field parts a range of time into no more ranges than a salt would. */
    private static final int AS_FEW_AS_BUCKETS = 16;

    private static final Pattern SHORT_NUMBER = Pattern.compile("\\d{1,5}");

    private final Evidence evidence;
    private final TailGroup group;
    private final Tail tail;
    private final Sample sample;

    private final TailReads reads;

    private final TableSchema table;
    private final boolean alone;
    private final KeySchema schema;
    private final KeyField moving;
    private final KeyPlan plan;

    /** The first field of what moves: the moving one, or its name in {@code name=value}. */
    private final int first;

    private @Nullable Moments moments;

    /** The sample is of the group's own keys. */
    public TailRemedies(TailGroup group, Sample sample, Evidence evidence) {
        this.evidence = evidence;
        this.group = group;
        this.sample = sample;

        reads = new TailReads(evidence, group, sample);
        table = evidence.table();
        tail = group.leader();
        schema = tail.schema();
        moving = tail.behindSalt().orElse(tail.field());
        alone = !table.hasSeveral();
        RowType type = group.type();
        // Where the rest of the row type does not move, only the prefixes that do are changed. Nor are real
        // entities rekeyed for the requests that lack one.
        boolean exception = !moving.kind().moves()
                && group.stems().stream()
                        .allMatch(stem -> stem.length() > type.prefix().length())
                && schema.fields().stream().limit(moving.index()).anyMatch(KeyField::varies)
                && 2 * sample.keys().size() < type.keys().size();
        first = planFor(false).places().aheadOf(moving);
        plan = planFor(exception
                || (group.kind() == Kind.HOT_PREFIX
                        && group.stems().size() == 1
                        && Placeholder.isIn(type, tail.example(), tail.moving().start())));
    }

    public FixSearch.Options options() {
        if (tail.drive() == Tail.Drive.SERIES) {
            return new FixSearch.Options(List.of(), List.of(this::newSalt), tail.share());
        }
        List<Candidate> candidates = new ArrayList<>();
        if (tail.behindSalt().isEmpty()
                && !reads.isScannedForTheFirstRows()
                && (tail.drive() == Tail.Drive.COUNTER || tail.drive() == Tail.Drive.ORDERED_ID)) {
            candidates.add(reversal());
        }
        Set<Piece> moved = new HashSet<>();
        schema.fields().stream()
                .skip(moving.index() + 1L)
                .filter(field -> field.varies()
                        && Set.of(FieldKind.ID, FieldKind.CATEGORY, FieldKind.UNIQUE, FieldKind.SALT)
                                .contains(field.kind()))
                .sorted(Comparator.comparing((KeyField field) -> field.kind() == FieldKind.UNIQUE)
                        .thenComparingLong(field -> -field.cardinality().values()))
                .filter(field -> moved.add(plan.places().movingWith(field, moving.index())))
                .limit(MOST_OF_A_SORT)
                .forEach(field -> candidates.addAll(moves(field)));
        if (group.kind() != Kind.SEQUENTIAL_ID) {
            candidates.addAll(promotions(sample.identifiersOfRows(MOST_OF_A_SORT)));
        }
        List<IntFunction<Candidate>> salts = new ArrayList<>();
        oldSalt().ifPresent(old -> salts.add(buckets -> widerSalt(old, buckets)));
        // Behind an old salt, a new one need only multiply its buckets.
        long kept = oldSalt()
                .filter(old -> tail.behindSalt().isEmpty())
                .map(old -> old.cardinality().values())
                .orElse(1L);
        boolean behindAPrefix = schema.fields().stream().limit(first).anyMatch(KeyField::varies);
        salts.add(
                behindAPrefix && reads.hasCalmPrefixesThatAreScanned()
                        ? this::saltForTheBusyPrefixes
                        : buckets -> newSalt((int) Math.max(SaltSearch.FEWEST_BUCKETS, (buckets + kept - 1) / kept)));
        return new FixSearch.Options(candidates, salts, oldSalt().isPresent() ? group.share() : shareToSpread());
    }

    /** For a tail that is on a few rows at a time. Shards cost every read, so the calm prefixes get none. */
    public FixSearch.Options rowSplits() {
        return new FixSearch.Options(
                promotions(sample.identifiers().stream()
                        .filter(ColumnProfile::mayPartARow)
                        .toList()),
                List.of(RowRemedies.shardsAheadOf(planFor(group.kind() == Kind.HOT_PREFIX), first, movingName())),
                tail.share());
    }

    /** False where the key starts with an id already, or where one in front would undo the order that its rows are read in. */
    public boolean hasUseForAnId() {
        return tail.drive() != Tail.Drive.SERIES && !reads.isReadInOrder() && !reads.isScanned();
    }

    /** For a tail that no replayed key helps, since a salt multiplies its scans. None if it is hardly scanned. */
    public Optional<Fix> morePrefixes() {
        return Optional.of(
                        Candidate.inWords(
                                "Part the load among more prefixes, each with readers of its own",
                                "No salt paid in the replay, where each scan asks every bucket. If a reader can keep to one part, as the consumer of"
                                        + " a partition does, more parts spread the writes and multiply no scan. The log does not show which rows belong together."))
                .filter(fix -> reads.isScanned());
    }

    /** The salt that stands right ahead of what moves, if one does. */
    public Optional<KeyField> oldSalt() {
        return Optional.of(schema.fields().get(Math.max(0, first - 1)))
                .filter(field -> field.index() < first
                        && (field.kind() == FieldKind.SALT || tail.behindSalt().isPresent())
                        && isPrefixAtFault());
    }

    private boolean isPrefixAtFault() {
        return group.kind() == Kind.LOW_CARDINALITY_PREFIX || tail.behindSalt().isPresent();
    }

    private KeyPlan planFor(boolean ownPrefixesOnly) {
        return KeyPlan.forPrefixes(
                sample.index(), table, group.type(), schema, ownPrefixesOnly ? wholeFields() : List.of(RowKey.EMPTY));
    }

    /** A date that the new key passes is left out, since tomorrow's keys must be in the rule's scope too. */
    private List<RowKey> wholeFields() {
        return group.tails().stream()
                .map(one -> {
                    KeyField end = passesADate() && one.schema().equals(schema)
                            ? schema.fields().get(first)
                            : one.field();
                    return one.example()
                            .slice(0, one.schema().span(end, one.example()).start());
                })
                .toList();
    }

    /** Behind a time that seldom changes, a spot has only what came after the change. At the next, all the load of the prefix moves. */
    private double shareToSpread() {
        AccessIndex index = sample.index();
        return evidence.timeSteps(group).isEmpty()
                ? tail.share()
                : Math.max(tail.share(), (double) tail.behindStem(index).accesses(index) / index.accesses());
    }

    /** Whether a new key puts something ahead of a date that stands before what moves. */
    private boolean passesADate() {
        return schema.fields().subList(first, moving.index()).stream()
                .anyMatch(field -> field.encoding().isTime());
    }

    /** A counter behind an entity numbers its history, which a reversal leaves in no order. */
    private Candidate reversal() {
        boolean counter = tail.drive() == Tail.Drive.COUNTER;
        int place = passesADate() ? first : moving.index();
        return new Candidate(
                "Reverse " + (moving.hasOwnName() ? moving.name() : "the id")
                        + (passesADate() ? ", and put it ahead of the date" : ""),
                Prose.of(
                        "Its fastest-changing end then comes first, so ids in a row land far apart. A reader who knows"
                                + " the id still finds its row at once; a range of {} is no longer a range of keys.",
                        counter ? "ids" : "time"),
                plan.spell(
                        plan.fields(0, place),
                        plan.reversed(moving),
                        plan.fields(place, moving.index()),
                        plan.from(moving.index() + 1)),
                counter && !reads.isReadInOrder() && group.kind() != Kind.HOT_PREFIX
                        ? Candidate.Approach.KEEPS_READS
                        : Candidate.Approach.SCATTERS,
                1,
                batchOf(moving));
    }

    private List<Candidate> moves(KeyField field) {
        Piece.Fields moved = plan.places().movingWith(field, moving.index());
        RowKey example =
                field.encoding().bare(schema.span(field, tail.example()).of(tail.example()));
        boolean unique = field.kind() == FieldKind.UNIQUE
                || (group.kind() == Kind.HOT_PREFIX && !field.cardinality().recurs());
        Prose reason = unique
                ? Prose.of(
                        "It has a value of its own in each row, such as {}, so writes go everywhere. Only reads of one row"
                                + " are left: no range of {} is a range of keys.",
                        example,
                        movingName())
                : Prose.of(
                        "It has {}, such as {}, so writes of one moment go to as many places. One value's history"
                                + " becomes one range; all values at one moment take a request each.",
                        countOf(field.cardinality()),
                        example);
        double batch = unique ? 1 : batchOf(field);
        // Once an id leads, an old salt ahead of it only gets in a reader's way.
        return heads(oldSalt().isPresent()).stream()
                .map(head -> new Candidate(
                        "Put " + field.title() + " ahead of " + movingTitle()
                                + (head < first ? ", and drop the salt" : ""),
                        reason,
                        plan.spell(
                                plan.fields(0, head),
                                plan.fields(moved.from(), moved.to()),
                                plan.fields(first, moved.from()),
                                plan.from(moved.to())),
                        unique || reads.isReadInOrder() || isAPosition(field, example)
                                ? Candidate.Approach.SCATTERS
                                : Candidate.Approach.LEADS_WITH_ID,
                        fanOut(field.cardinality()),
                        batch))
                .toList();
    }

    /** Behind an entity and a number that is no time, a short number is a place in a block or a batch, and has no history. */
    private boolean isAPosition(KeyField field, RowKey example) {
        return group.kind() == Kind.HOT_PREFIX
                && tail.drive() != Tail.Drive.TIME
                && !field.hasOwnName()
                && SHORT_NUMBER.matcher(example.toString()).matches();
    }

    private List<Candidate> promotions(List<ColumnProfile> columns) {
        return columns.stream()
                .limit(MOST_OF_A_SORT)
                .flatMap(column -> promotions(column).stream())
                .toList();
    }

    private List<Candidate> promotions(ColumnProfile column) {
        // A category that leads in a table of several row types is what keeps this one together.
        boolean replaceable = isPrefixAtFault()
                && first > plan.places().leadingConstants()
                && (oldSalt().isPresent() || ((alone || first > 1) && sample.tellsTheFieldsBefore(first, column)));
        double batch = moments()
                .batchOf(
                        List.of(column.name()),
                        access -> access.columns().size() == 0 ? null : Sample.valueAt(access.columns(), 0));
        return heads(replaceable).stream()
                .map(head -> new Candidate(
                        head < first
                                ? "Lead with " + column.name() + " instead"
                                : "Promote " + column.name() + " ahead of " + movingTitle(),
                        head < first
                                ? Prose.of(
                                        "That column has {} where the prefix has {}. Keep the old prefix in a column.{}",
                                        countOf(column.cardinality()),
                                        Figures.whole(oldSalt()
                                                .map(salt -> salt.cardinality().values())
                                                .orElse(group.prefixes())),
                                        column.caution())
                                : Prose.of(
                                        "That column has {}, so writes of one moment go to as many places. Readers must know it{}.{}",
                                        countOf(column.cardinality()),
                                        column.isAmbiguous()
                                                ? ", so this suits only if the rows are about it, and it did not merely serve the request"
                                                : "",
                                        column.caution()),
                        plan.spell(
                                plan.fields(0, head),
                                plan.column(column.name()),
                                plan.from(head < first ? behindThePrefix() : first)),
                        reads.isReadInOrder()
                                        || column.isAmbiguous()
                                        || (fanOut(column.cardinality()) > 1 && column.namesASort())
                                ? Candidate.Approach.SCATTERS
                                : Candidate.Approach.LEADS_WITH_ID,
                        fanOut(column.cardinality()),
                        batch))
                .toList();
    }

    /** Constants between the prefix and what moves, such as a version, stay when the prefix goes. */
    private int behindThePrefix() {
        return schema.fields().stream()
                .limit(first)
                .filter(KeyField::varies)
                .mapToInt(field -> field.index() + 1)
                .max()
                .orElse(first);
    }

    /** How many fields may stay in front: without the prefix that has too few values, if that can go, and with it. */
    private List<Integer> heads(boolean replaceable) {
        int without = oldSalt().isPresent() ? first - 1 : Math.max(plan.places().leadingConstants(), alone ? 0 : 1);
        return replaceable && without < first ? List.of(without, first) : List.of(first);
    }

    private Candidate widerSalt(KeyField old, int buckets) {
        return salt(
                tail.behindSalt().isPresent()
                        ? "Salt by the rest of the key instead, into " + buckets + " buckets"
                        : "Salt into " + buckets + " buckets instead of "
                                + Figures.whole(old.cardinality().values()),
                old.index(),
                buckets);
    }

    private Candidate newSalt(int buckets) {
        boolean behindPrefix = first > 0 && (!alone || first > plan.places().leadingConstants());
        return salt("Salt into " + buckets + " buckets" + (behindPrefix ? " after the prefix" : ""), first, buckets);
    }

    private Candidate saltForTheBusyPrefixes(int buckets) {
        KeyPlan own = planFor(true);
        return new Candidate(
                "Salt only the busy " + (group.stems().size() == 1 ? "prefix" : "prefixes") + ", into " + buckets
                        + " buckets",
                Prose.of(
                        "A hash sends each row behind {} to one of {} buckets, and a scan there must ask them all. The other prefixes are scanned often, and keep their keys. Writers and readers must share the list of salted prefixes, and add any that gets busy.",
                        Prose.list(group.stems(), MOST_OF_A_SORT),
                        buckets),
                own.spell(own.fields(0, first), own.salt(first, buckets), own.from(first)),
                Candidate.Approach.SALTS,
                buckets);
    }

    private Candidate salt(String title, int head, int buckets) {
        return new Candidate(
                title,
                Prose.of(
                        "A hash sends each row to one of {} buckets, each with a tail of its own. A point read stays one"
                                + " request; a scan must ask every bucket.",
                        buckets),
                plan.spell(plan.fields(0, head), plan.salt(first, buckets), plan.from(first)),
                Candidate.Approach.SALTS,
                buckets);
    }

    private double batchOf(KeyField field) {
        return moments().batchOf(List.of(), access -> schema.value(field, access.key()));
    }

    private Moments moments() {
        if (moments == null) {
            moments = new Moments(sample);
        }
        return moments;
    }

    private static long fanOut(Cardinality cardinality) {
        return cardinality.values() <= AS_FEW_AS_BUCKETS ? cardinality.values() : 1;
    }

    /** What a field goes ahead of. A version follows the clock as a time does, but nobody calls it one. */
    private String movingTitle() {
        return tail.drive() == Tail.Drive.SHARED_VALUE
                        && tail.behindSalt().isEmpty()
                        && !moving.encoding().isTime()
                ? "the value that changes"
                : "the " + movingName();
    }

    private static String countOf(Cardinality cardinality) {
        return cardinality.exact() || cardinality.recurs() ? cardinality.describe() : "a great many values";
    }

    private String movingName() {
        return tail.followsCounter() ? "counter" : "time";
    }
}
