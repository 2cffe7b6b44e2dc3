package dev.keyheat.advice.internal.queries;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.fixes.FixSearch;
import dev.keyheat.advice.internal.keys.KeyPlan;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import dev.keyheat.index.Summary;
import dev.keyheat.rekey.internal.siblings.SplitQueries;
import dev.keyheat.schema.internal.model.FieldKind;
import java.util.ArrayList;
import java.util.List;

/** One query takes hundreds of scans, because the key leads with an entity and the query is about many of them. */
public final class FanOut implements Detector {
    /** Fewer scans than this go out side by side, and come back about as soon as one. */
    private static final int FEWEST_SCANS = 100;

    /** A query is for every entity if it asks for this part of them. One range of time then wastes little. */
    private static final double NEARLY_ALL = 0.8;

    /** Nobody waits for a query whose scans are sent over so many milliseconds. With under this share, it harms nobody else. */
    private static final long LENGTH_OF_A_JOB = 30_000;

    private static final double HARMLESS_SHARE = 0.1;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        return QueryLoad.notable(evidence).stream()
                .filter(load -> !load.split().salted() && load.size() >= FEWEST_SCANS)
                .map(load -> isAJob(load) ? job(load) : diagnose(load))
                .toList();
    }

    private static boolean isAJob(QueryLoad load) {
        return load.evidence().index().info().clock().hasRates()
                && load.length() >= LENGTH_OF_A_JOB
                && load.share() < HARMLESS_SHARE;
    }

    private static Diagnosis job(QueryLoad load) {
        Prose summary = Prose.of(
                "A job takes {} over {}, one for each {} of {}. {} At that pace it slows nothing, so the key can stay.",
                load.describeSize(),
                load.evidence().length(load.length()),
                isForAll(load) ? "value" : "of as many values",
                load.split().field().title(),
                load.describeCost());
        return Diagnosis.of(load.finding(Kind.FAN_OUT, Severity.NOTE, summary, "a scan for each"))
                .withShare(load.share());
    }

    private static Diagnosis diagnose(QueryLoad load) {
        String field = load.split().field().title();
        Prose summary = Prose.of(
                "One query takes {}, one for each {} of {}. {} The key keeps one entity's rows together, but this query reads across entities.",
                load.describeSize(),
                isForAll(load) ? "value" : "of as many values",
                field,
                load.describeCost());
        return Diagnosis.of(
                        load.finding(Kind.FAN_OUT, Severity.WARNING, summary, "a scan for each"),
                        search -> fixes(load, search))
                .withShare(load.share());
    }

    private static boolean isForAll(QueryLoad load) {
        return load.size() >= NEARLY_ALL * load.split().values();
    }

    private static List<Fix> fixes(QueryLoad load, FixSearch search) {
        SplitQueries split = load.split();
        if (!isForAll(load)) {
            return List.of(
                    Candidate.inWords(
                            "Keep a second table for this query",
                            "Key it by what selects these entities, such as the reader or the group, and then by time. The query becomes one"
                                    + " scan. Each write is copied once for every group that its entity is in. The log does not show the groups, so this was not replayed."));
        } else if (split.next().kind() != FieldKind.TIME
                || !split.boundNext(load.evidence().index())) {
            return List.of(Candidate.inWords(
                    "Keep a second table for this query",
                    "Put there only what the query wants, such as each entity's latest row, with what the query fixes at the start of"
                            + " the key. One scan then reads it all. {} The log does not show which rows are wanted, so this was not replayed.",
                    secondWrites(load)));
        }
        Candidate timeFirst =
                search.fewestBuckets(load.sample(), load.shareWithoutThem(), buckets -> timeFirst(load, buckets));
        Fix secondTable = Candidate.inWords(
                "Keep a second table for this query",
                "Key it by a salt of {} buckets, the time and then {}. The query takes {} instead of {}, and this table goes on serving one entity's history. {}",
                timeFirst.fanOut(),
                split.field().title(),
                Figures.counted(timeFirst.fanOut(), "scan"),
                Figures.whole(load.size()),
                secondWrites(load));
        List<Fix> fixes = new ArrayList<>();
        // Scans of single entities are what the key is for, and a key that leads with the time would ruin them.
        if (otherScans(load) < load.count()) {
            fixes.addAll(search.improve(load.sample(), List.of(timeFirst), load::isCheaperUnder));
        }
        fixes.add(secondTable);
        return fixes;
    }

    private static double otherScans(QueryLoad load) {
        return load.evidence().scans(load.split().type()).count()
                - load.requests() / load.split().searchedShare();
    }

    private static Candidate timeFirst(QueryLoad load, int buckets) {
        KeyPlan plan = load.plan();
        int entity = load.split().field().index();
        int time = load.split().next().index();
        // An old salt spread the entities. The new one takes its place.
        int head = entity > 0
                        && load.split().type().schema().fields().get(entity - 1).kind() == FieldKind.SALT
                ? entity - 1
                : entity;
        return new Candidate(
                "Lead with the time, salted into " + buckets + " buckets",
                Prose.of(
                        "The query takes one scan in each bucket, and each row is still written once. One entity's history is then no longer a"
                                + " range: hardly any scan in this log reads one, but if others do, keep a second table instead."),
                plan.spell(
                        plan.fields(0, head),
                        plan.salt(entity, buckets),
                        plan.fields(time, time + 1),
                        plan.fields(entity, time),
                        plan.from(time + 1)),
                Candidate.Approach.SALTS,
                buckets);
    }

    private static String secondWrites(QueryLoad load) {
        AccessIndex index = load.evidence().index();
        long writes = load.split().type().keys().ranges().stream()
                .map(keys -> Summary.of(
                        index,
                        new Region(keys, index.time()),
                        1,
                        load.evidence().progress()))
                .mapToLong(summary -> summary.accesses(Operation.WRITE))
                .sum();
        String more = writes > 0 && index.info().clock().hasRates()
                ? ", which adds "
                        + Figures.rate(1_000.0 * writes / (index.bulk().time().length() - 1 + index.clockStep()))
                : "";
        return "Every write then goes to both tables" + more + ".";
    }
}
