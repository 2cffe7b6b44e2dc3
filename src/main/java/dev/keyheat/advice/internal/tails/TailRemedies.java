package dev.keyheat.advice.internal.tails;

import dev.keyheat.access.Figures;
import dev.keyheat.access.RowKey;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.FixSearch;
import dev.keyheat.advice.internal.fixes.Placeholder;
import dev.keyheat.advice.internal.fixes.RowSplits;
import dev.keyheat.advice.internal.keys.IdleSalt;
import dev.keyheat.advice.internal.keys.KeyPlan;
import dev.keyheat.advice.internal.keys.Piece;
import dev.keyheat.advice.internal.keys.TailKey;
import dev.keyheat.advice.internal.movement.Tail;
import dev.keyheat.advice.internal.movement.TailGroup;
import dev.keyheat.advice.internal.sample.ColumnProfile;
import dev.keyheat.advice.internal.sample.Moments;
import dev.keyheat.advice.internal.sample.Readers;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.schema.internal.model.Cardinality;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What could break up a group of tails. Each key change puts something that varies ahead of what moves. */
public final class TailRemedies {
    private static final int MOST_OF_A_SORT = 3;

    /** With so few values, a field parts a range of time into no more ranges than a salt would. */
    private static final int AS_FEW_AS_BUCKETS = 16;

    private static final Pattern SHORT_NUMBER = Pattern.compile("\\d{1,5}");

    private final TailGroup group;
    private final Tail tail;
    private final Sample sample;

    private final TailReads reads;

    private final TableSchema table;
    private final boolean alone;
    private final KeySchema schema;
    private final KeyField moving;
    private final KeyPlan plan;

    private final TailKey key;
    private final int first;

    private @Nullable Moments moments;

    /** The sample is of the group's own keys. */
    public TailRemedies(TailGroup group, Sample sample, Evidence evidence) {
        this.group = group;
        this.sample = sample;

        reads = new TailReads(evidence, group, sample);
        table = evidence.table();
        tail = group.leader();
        schema = tail.schema();
        key = new TailKey(group, sample, table);
        moving = key.moving();
        first = key.first();
        alone = !table.hasSeveral();
        // Real entities are not rekeyed for the requests that lack one.
        boolean lacksAnId = group.kind() == Kind.HOT_PREFIX
                && group.stems().size() == 1
                && Placeholder.isIn(group.type(), tail.example(), tail.moving().start());
        plan = key.plan(lacksAnId || key.isAnException(evidence.sample(group.type())));
    }

    public FixSearch.Options options() {
        TailSalts salts = new TailSalts(reads, key, plan);
        if (tail.drive() == Tail.Drive.SERIES) {
            return salts.beside(List.of());
        }
        boolean wantsTheFirstRows = reads.isScannedForTheFirstRows();
        List<Candidate> candidates = new ArrayList<>();
        if (tail.behindSalt().isEmpty()
                && !wantsTheFirstRows
                && (tail.drive() == Tail.Drive.COUNTER || tail.isAnOrderedId())) {
            candidates.add(reversal());
        }
        Set<Piece> moved = new HashSet<>();
        schema.fields().stream()
                .skip(moving.index() + 1L)
                .filter(field -> field.varies()
                        && Set.of(FieldKind.ID, FieldKind.CATEGORY, FieldKind.UNIQUE, FieldKind.SALT)
                                .contains(field.kind()))
                .filter(field -> field.kind() != FieldKind.CATEGORY || !salts.keepPartsTogether())
                // A queue's scans would take any item, and no longer the oldest.
                .filter(field -> field.kind() != FieldKind.UNIQUE || !wantsTheFirstRows)
                .sorted(Comparator.comparing((KeyField field) -> field.kind() == FieldKind.UNIQUE)
                        .thenComparingLong(field -> -field.cardinality().values()))
                .filter(field -> moved.add(plan.places().movingWith(field, moving.index())))
                .limit(MOST_OF_A_SORT)
                .forEach(field -> candidates.addAll(moves(field)));
        if (group.kind() != Kind.SEQUENTIAL_ID) {
            candidates.addAll(promotions(sample.identifiersOfRows(MOST_OF_A_SORT).stream()
                    .filter(column -> !column.namesAFewCallers() || !wantsTheFirstRows)
                    .toList()));
        }
        return salts.beside(candidates);
    }

    /** For a tail that is on a few rows at a time. Shards cost every read, so the calm prefixes get none. */
    public FixSearch.Options rowSplits() {
        return new FixSearch.Options(
                promotions(sample.identifiers().stream()
                        .filter(ColumnProfile::mayPartARow)
                        .toList()),
                List.of(RowSplits.shardsAheadOf(key.plan(group.kind() == Kind.HOT_PREFIX), first, tail.movesBy())),
                tail.share());
    }

    /** False where the key starts with an id already, or where one in front would undo the order that its rows are read in. */
    public boolean hasUseForAnId() {
        return tail.drive() != Tail.Drive.SERIES
                && !reads.isReadInOrder()
                && !reads.isScanned()
                && !isLookedUpByItsId();
    }

    /** A reader who has just a ULID or the like could not find the row behind another id. */
    private boolean isLookedUpByItsId() {
        return tail.isAnOrderedId() && Readers.readSingleRows(sample.draws());
    }

    /** Readers of an id can work out the salt behind it, so moving that forward asks nothing new of them. */
    private boolean hasAnIdWithItsSalt() {
        return tail.isAnOrderedId()
                && idleSalt()
                        .filter(salt -> salt.field().index() > moving.index())
                        .isPresent();
    }

    private Optional<IdleSalt> idleSalt() {
        return IdleSalt.of(tail, reads.evidence().sample(group.type()));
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

    /** A counter behind an entity numbers its history, which a reversal leaves in no order. */
    private Candidate reversal() {
        boolean counter = tail.drive() == Tail.Drive.COUNTER;
        int place = key.passesADate() ? first : moving.index();
        // A reversed id spreads the load by itself, and an old salt ahead of it only gets in a reader's way.
        boolean dropsSalt = key.oldSalt().isPresent() && place == first;
        return new Candidate(
                "Reverse " + (moving.hasOwnName() ? moving.name() : "the id")
                        + (key.passesADate() ? ", and put it ahead of the date" : "")
                        + (dropsSalt ? ", and drop the salt" : ""),
                Prose.of(
                        "Its fastest-changing end then comes first, so ids in a row land far apart. A reader who knows"
                                + " the id still finds its row at once; a range of {} is no longer a range of keys.",
                        counter ? "ids" : "time"),
                plan.spell(
                        plan.fields(0, dropsSalt ? place - 1 : place),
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
                        "{} has a value of its own in each row, such as {}, so writes go everywhere. Only reads of one row"
                                + " are left: no range of {} is a range of keys.",
                        field.heading(),
                        example,
                        tail.movesBy())
                : Prose.of(
                        "{} has {}, such as {}, so writes of one moment go to as many places. One value's history"
                                + " becomes one range{}; all values at one moment take a request each.",
                        field.heading(),
                        countOf(field.cardinality()),
                        example,
                        key.isBehindAPrefix(first) && key.oldSalt().isEmpty() ? " behind each prefix that it has" : "");
        double batch = unique ? 1 : batchOf(field);
        boolean isASalt = idleSalt().filter(salt -> salt.field().equals(field)).isPresent();
        // Once an id leads, an old salt ahead of it only gets in a reader's way.
        return heads(key.oldSalt().isPresent()).stream()
                .map(head -> new Candidate(
                        "Put " + (isASalt ? "the salt" : field.title()) + " ahead of " + movingTitle()
                                + (head < first ? ", and drop the salt" : ""),
                        isASalt
                                ? Prose.of(
                                        "Each of its {} then has a tail of its own. A scan must ask them all.",
                                        countOf(field.cardinality()))
                                : reason,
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
        boolean replaceable = key.isPrefixAtFault()
                && first > plan.places().leadingConstants()
                && (key.oldSalt().isPresent() || ((alone || first > 1) && sample.tellsTheFieldsBefore(first, column)));
        double batch = moments()
                .batchOf(
                        List.of(column.name()),
                        access -> access.columns().size() == 0 ? null : Sample.valueAt(access.columns(), 0));
        boolean omitted = Readers.omit(column.name(), sample.index(), sample.draws());
        String caution = (omitted
                        ? " The log's point reads do not carry it, and could not find their row without it."
                        : isLookedUpByItsId() ? " The id alone would no longer find its row." : "")
                + column.caution();
        return heads(replaceable).stream()
                .map(head -> new Candidate(
                        head < first
                                ? "Lead with " + column.name() + " instead"
                                : "Promote " + column.name() + " ahead of " + movingTitle(),
                        head < first
                                ? Prose.of(
                                        "That column has {} where the prefix has {}. Keep the old prefix in a column.{}",
                                        countOf(column.cardinality()),
                                        Figures.whole(key.oldSalt()
                                                .map(salt -> salt.cardinality().values())
                                                .orElse(group.prefixes())),
                                        caution)
                                : Prose.of(
                                        "That column has {}, so writes of one moment go to as many places. Readers must know it{}.{}",
                                        countOf(column.cardinality()),
                                        column.isAmbiguous()
                                                ? ", so this suits only if the rows are about it, and it did not merely serve the request"
                                                : "",
                                        caution),
                        plan.spell(
                                plan.fields(0, head),
                                plan.column(column.name()),
                                plan.from(head < first ? behindThePrefix() : first)),
                        reads.isReadInOrder()
                                        || omitted
                                        || isLookedUpByItsId()
                                        || hasAnIdWithItsSalt()
                                        || column.isAmbiguous()
                                        || namesASort(column)
                                ? Candidate.Approach.SCATTERS
                                : Candidate.Approach.LEADS_WITH_ID,
                        fanOut(column.cardinality()),
                        batch))
                .toList();
    }

    /** A column with fewer values than there are nodes names no entity, and has no more to give when the load grows. */
    private boolean namesASort(ColumnProfile column) {
        long values = fanOut(column.cardinality());
        return values > 1 && (column.namesASort() || values < reads.evidence().nodes());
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
        int without =
                key.oldSalt().isPresent() ? first - 1 : Math.max(plan.places().leadingConstants(), alone ? 0 : 1);
        return replaceable && without < first ? List.of(without, first) : List.of(first);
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
                : "the " + tail.movesBy();
    }

    private static String countOf(Cardinality cardinality) {
        return cardinality.exact() || cardinality.recurs() ? cardinality.describe() : "a great many values";
    }
}
