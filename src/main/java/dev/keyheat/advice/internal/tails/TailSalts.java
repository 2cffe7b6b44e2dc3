package dev.keyheat.advice.internal.tails;

import dev.keyheat.access.Figures;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.FixSearch;
import dev.keyheat.advice.internal.fixes.SaltSearch;
import dev.keyheat.advice.internal.keys.KeyPlan;
import dev.keyheat.advice.internal.keys.TailKey;
import dev.keyheat.advice.internal.movement.Tail;
import dev.keyheat.advice.internal.movement.Tail.Drive;
import dev.keyheat.advice.internal.movement.TailGroup;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The salts that could break up a group of tails. */
final class TailSalts {
    private static final int PREFIXES_NAMED = 3;

    /** An id with up to so many rows is one thing with its parts, which fit one tablet. */
    private static final int MOST_PARTS = 32;

    private static final int KEYS_LOOKED_AT = 50;

    private final Evidence evidence;
    private final TailGroup group;
    private final Tail tail;
    private final TailReads reads;
    private final TailKey key;
    private final KeyPlan plan;
    private final int first;

    /** The first field that is hashed. */
    private final int start;

    /** The field ahead of which the hash stops. */
    private final int end;

    TailSalts(TailReads reads, TailKey key, KeyPlan plan) {
        this.reads = reads;
        this.key = key;
        this.plan = plan;
        evidence = reads.evidence();
        group = reads.group();
        tail = group.leader();
        first = key.first();
        start = hasASeriesInEachStep() ? key.moving().index() + 1 : first;
        end = leadsTheRowsOfOneThing() ? endOfTheId() : tail.schema().fields().size();
    }

    /** With some other candidates. Each salt is tried only if those before it fail. */
    FixSearch.Options beside(List<Candidate> candidates) {
        if (tail.drive() == Drive.SERIES) {
            return new FixSearch.Options(candidates, List.of(this::newSalt), tail.share());
        }
        List<IntFunction<Candidate>> salts = new ArrayList<>();
        key.oldSalt().ifPresent(old -> salts.add(buckets -> widerSalt(old, buckets)));
        // Behind an old salt, a new one need only multiply its buckets.
        long kept = key.oldSalt()
                .filter(old -> tail.behindSalt().isEmpty())
                .map(old -> old.cardinality().values())
                .orElse(1L);
        salts.add(
                key.isBehindAPrefix(first) && reads.hasCalmPrefixesThatAreScanned()
                        ? this::saltForTheBusyPrefixes
                        : buckets -> newSalt((int) Math.max(SaltSearch.FEWEST_BUCKETS, (buckets + kept - 1) / kept)));
        return new FixSearch.Options(candidates, salts, key.oldSalt().isPresent() ? group.share() : shareToSpread());
    }

    /** Whether the fields behind what moves only name the parts of one thing, and are left out of the hash. */
    boolean keepPartsTogether() {
        return end < tail.schema().fields().size();
    }

    /** Whether what moves is an id with a few rows behind it, as an order has. A time alone is taken for an id only if its scans say so. */
    private boolean leadsTheRowsOfOneThing() {
        if (tail.drive() == Drive.SERIES
                || tail.drive() == Drive.SHARED_VALUE
                || tail.behindSalt().isPresent()
                || tail.schema().fields().stream().skip(endOfTheId()).noneMatch(KeyField::varies)) {
            return false;
        }
        double rows = rowsOfAnId();
        double scansOfOne = Sampling.share(
                Sampling.spread(evidence.scans(group.type()).sample(), KEYS_LOOKED_AT),
                scan -> scan.keys().size() > 1
                        && rowsOfTheSameValue(scan.keys().to() - 1).size() + 1
                                >= scan.keys().size());
        return rows > 1
                && rows <= MOST_PARTS
                && (!isABareTime() || endOfTheId() > key.moving().index() + 1 || scansOfOne > 0.5);
    }

    /** Whether the same entities get a row under each new hour or day. With no time in the hash, each keeps its bucket. */
    private boolean hasASeriesInEachStep() {
        return tail.drive() == Drive.TIME
                && tail.behindSalt().isEmpty()
                && evidence.timeSteps(group).isPresent()
                && tail.schema().fields().stream()
                        .skip(key.moving().index() + 1L)
                        .filter(KeyField::varies)
                        .map(KeyField::kind)
                        .collect(Collectors.collectingAndThen(
                                Collectors.toSet(),
                                kinds -> kinds.contains(FieldKind.ID)
                                        && kinds.stream().noneMatch(kind -> kind.moves() || kind == FieldKind.UNIQUE)));
    }

    private double rowsOfAnId() {
        return Sampling.median(Sampling.spread(reads.sample().draws(), KEYS_LOOKED_AT).stream()
                .mapToDouble(draw -> rowsOfTheSameValue(draw.rank()).size()));
    }

    private boolean isABareTime() {
        return tail.drive() == Drive.TIME && !tail.isAnOrderedId();
    }

    /** The random part of an id follows its time, as a rule with no mark between them. */
    private int endOfTheId() {
        KeySchema schema = tail.schema();
        int next = key.moving().index() + 1;
        return IntStream.range(next, schema.fields().size())
                .filter(at -> (schema.separatorBefore(at).length() > 0 && !(at == next && isABareTime()))
                        || schema.fields().get(at).kind() != FieldKind.UNIQUE)
                .findFirst()
                .orElse(schema.fields().size());
    }

    private KeyRange rowsOfTheSameValue(int rank) {
        AccessIndex index = evidence.index();
        return tail.schema().prefixes(index.key(rank)).stream()
                .skip(endOfTheId())
                .findFirst()
                .map(prefix -> index.keysWithPrefix(prefix, rank))
                .orElse(KeyRange.of(rank));
    }

    /** Behind a time that seldom changes, a spot has only what came after the change. At the next, all the load of the prefix moves. */
    private double shareToSpread() {
        AccessIndex index = evidence.index();
        return evidence.timeSteps(group).isEmpty()
                ? tail.share()
                : Math.max(tail.share(), (double) tail.behindStem(index).accesses(index) / index.accesses());
    }

    private Candidate widerSalt(KeyField old, int buckets) {
        return salt(
                tail.behindSalt().isPresent()
                        ? "Salt by the rest of the key instead, into " + buckets + " buckets"
                        : key.isARemainder(old)
                                ? "Salt by a hash instead, into " + buckets + " buckets"
                                : "Salt into " + buckets + " buckets instead of "
                                        + Figures.whole(old.cardinality().values()),
                old.index(),
                buckets);
    }

    private Candidate newSalt(int buckets) {
        boolean behindPrefix = first > 0
                && (evidence.table().hasSeveral() || first > plan.places().leadingConstants());
        return salt("Salt into " + buckets + " buckets" + (behindPrefix ? " after the prefix" : ""), first, buckets);
    }

    private Candidate saltForTheBusyPrefixes(int buckets) {
        KeyPlan own = key.plan(true);
        return new Candidate(
                "Salt only the busy " + (group.stems().size() == 1 ? "prefix" : "prefixes") + ", into " + buckets
                        + " buckets",
                Prose.of(
                        "A hash sends each row behind {} to one of {} buckets, and a scan there must ask them all. The other prefixes are scanned often, and keep their keys. Writers and readers must share the list of salted prefixes, and add any that gets busy.",
                        Prose.list(group.stems(), PREFIXES_NAMED),
                        buckets),
                own.spell(own.fields(0, first), own.salt(start, end, buckets), own.from(first)),
                Candidate.Approach.SALTS,
                buckets);
    }

    private Candidate salt(String title, int head, int buckets) {
        return new Candidate(
                title,
                Prose.of(
                                keepPartsTogether()
                                        ? "A hash of the id alone picks one of {} buckets, so the rows of one id stay one range. A scan across ids must ask every bucket."
                                        : start > first
                                                ? "A hash of what follows the time picks one of {} buckets, so each series keeps its own. A point read stays one request; a scan across series must ask every bucket."
                                                : "A hash sends each row to one of {} buckets, each with a tail of its own. A point read stays one request; a scan must ask every bucket.",
                                buckets)
                        .then(
                                "More buckets would gain little on this cluster. Another number means another migration, so take more if it will grow.{}",
                                reads.isScannedForTheFirstRows()
                                        ? " A scan with a limit asks each bucket for that many rows; its cost here counts only those that it keeps."
                                        : ""),
                plan.spell(plan.fields(0, head), plan.salt(start, end, buckets), plan.from(first)),
                Candidate.Approach.SALTS,
                buckets,
                keepPartsTogether() ? rowsOfAnId() : 1);
    }
}
