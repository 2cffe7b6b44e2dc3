package dev.keyheat.advice.internal.queries;

import dev.keyheat.access.Figures;
import dev.keyheat.advice.Finding;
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
import dev.keyheat.schema.internal.model.FieldKind;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Every query asks each bucket of a salt that has far more of them than the nodes need. */
public final class OverSalted implements Detector {
    /** Up to this many buckets a node is room to grow. */
    private static final int BUCKETS_A_NODE = 3;

    /** A client asks so few buckets side by side at little cost, however small the cluster. */
    private static final int FEWEST_BUCKETS = 24;

    /** With less of the requests, the most that fewer buckets could save would not repay a migration. */
    private static final double WORTH_A_NEW_KEY = 0.03;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        return QueryLoad.notable(evidence).stream()
                .filter(load -> load.split().salted()
                        && load.size() >= Math.max(FEWEST_BUCKETS, BUCKETS_A_NODE * evidence.nodes()))
                .map(OverSalted::diagnose)
                .toList();
    }

    private static Diagnosis diagnose(QueryLoad load) {
        Prose summary = Prose.of(
                "One query takes {}, one in each bucket of the salt in {}. {} That is far more buckets than {} can use.",
                load.describeSize(),
                load.split().field().title(),
                load.describeCost(),
                Figures.counted(load.evidence().nodes(), "node"));
        if (load.split().field().kind() != FieldKind.SALT) {
            summary = summary.then(
                    "The field was taken for a salt because it counts up with no gaps. If it means something, keep it in a column.");
        }
        boolean costly = load.share() >= WORTH_A_NEW_KEY;
        Finding finding = load.finding(
                Kind.OVER_SALTED,
                costly ? Severity.WARNING : Severity.NOTE,
                costly
                        ? summary
                        : summary.then("While the query is this rare, that costs too little to change the key for."),
                Figures.counted(load.split().values(), "bucket"));
        return Diagnosis.of(finding, search -> costly ? fixes(load, search) : List.of())
                .withShare(load.share());
    }

    /** The first that works, from the cheapest for readers. */
    private static List<Fix> fixes(QueryLoad load, FixSearch search) {
        Stream<Supplier<Candidate>> noSalt = load.split().next().kind() == FieldKind.TIME
                ? Stream.of()
                : Stream.of(() -> dropped(load), () -> moved(load));
        Supplier<Candidate> fewer =
                () -> search.fewestBuckets(load.sample(), load.shareWithoutThem(), buckets -> cut(load, buckets));
        return Stream.concat(noSalt, Stream.of(fewer))
                .map(candidate -> search.improve(load.sample(), List.of(candidate.get()), load::isCheaperUnder))
                .filter(fixes -> !fixes.isEmpty())
                .findFirst()
                .orElseGet(() -> List.of(Candidate.inWords(
                        "Use fewer buckets",
                        "About one for each node spreads the writes as well, and a query then takes {} requests. Each key that was"
                                + " replayed merged rows, made a hotspot or saved too little, so the writers must choose the new bucket.",
                        load.evidence().nodes())));
    }

    private static Candidate dropped(QueryLoad load) {
        KeyPlan plan = load.plan();
        int salt = load.split().field().index();
        return new Candidate(
                "Drop the salt",
                Prose.of(
                        "The values of {} spread the load by themselves. Without the salt, a query takes one request instead of {}.",
                        load.split().next().title(),
                        Figures.whole(load.size())),
                plan.spell(plan.fields(0, salt), plan.from(salt + 1)),
                Candidate.Approach.KEEPS_READS);
    }

    /** For a salt that tells rows apart, as the shards of a counter do. */
    private static Candidate moved(QueryLoad load) {
        KeyPlan plan = load.plan();
        int salt = load.split().field().index();
        return new Candidate(
                "Move the salt to the end of the key",
                Prose.of(
                        "The salt tells rows apart, so it must stay. At the end, it leaves one value's rows together, and a query"
                                + " takes one scan instead of {}.",
                        Figures.whole(load.size())),
                plan.spell(plan.fields(0, salt), plan.from(salt + 1), plan.fields(salt, salt + 1)),
                Candidate.Approach.KEEPS_READS);
    }

    private static Candidate cut(QueryLoad load, int buckets) {
        KeyPlan plan = load.plan();
        int salt = load.split().field().index();
        return new Candidate(
                "Salt into " + buckets + " buckets instead of "
                        + Figures.whole(load.split().values()),
                Prose.of(
                        "That is the fewest that still spread the writes over {}. Take more if the cluster is to grow: each adds a request to"
                                + " every scan.",
                        Figures.counted(load.evidence().nodes(), "node")),
                plan.spell(plan.fields(0, salt), plan.salt(salt + 1, buckets), plan.from(salt + 1)),
                Candidate.Approach.SALTS,
                buckets);
    }
}
