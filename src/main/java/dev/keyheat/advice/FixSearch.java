package dev.keyheat.advice;

import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.ReadCost.Cost;
import dev.keyheat.index.KeyRange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/** Turns one finding's candidates into ranked fixes: all are screened on a sample, and the best replayed in full. */
final class FixSearch {
    /**
     * What to try against load that piles up.
     *
     * @param candidates the preferred first
     * @param salt the candidate for a number of buckets
     * @param heaviestShare the part of the load that the buckets must share out
     */
    record Options(List<Candidate> candidates, IntFunction<Candidate> salt, double heaviestShare) {}

    /** Past this, a full replay takes seconds, so a salt gets one only if the best other key falls short. */
    private static final int LARGE_LOG = 1_000_000;

    private static final double NEARLY = 0.9;

    private final Evidence evidence;
    private final Trials trials;
    private final Score before;
    private final TimeRange time;
    private final List<KeyRange> others;
    private boolean goalReached;

    FixSearch(Evidence evidence, Trials trials, Diagnosis diagnosis, List<Diagnosis> all) {
        this.evidence = evidence;
        this.trials = trials;
        before = Score.of(evidence.replay(), 0);
        TimeRange own = diagnosis.finding().extent().time();
        time = new TimeRange(own.start() - own.length() / 2, own.end() + own.length() / 2);
        others = all.stream()
                .filter(other -> !other.equals(diagnosis) && other.finding().severity() == Severity.HOTSPOT)
                .flatMap(other -> other.blamed().stream())
                .filter(keys -> diagnosis.blamed().stream()
                        .noneMatch(mine -> keys.span(mine).equals(keys)))
                .toList();
    }

    /** The fixes that win nodes back, and a word on what is missing if nothing in the log does it without a salt. */
    List<Fix> spread(Sample own, Options options) {
        List<Fix> fixes = new ArrayList<>(spreadIfPossible(own, options));
        if (!goalReached || options.candidates.isEmpty()) {
            fixes.add(
                    goalReached ? fixes.size() : 0,
                    Fix.withoutTrial(
                            "Add an identifier to the key",
                            "An identifier is missing: no segment or column of this log has enough values to spread"
                                    + " the load{}. Log the id of each device, user or other writer as a column, and"
                                    + " its promotion can be replayed.",
                            fixes.isEmpty() ? ", and no salt helps, since the load is on a few rows at a time" : ""));
        }
        return fixes;
    }

    /** The fixes that win nodes back, if any do. */
    List<Fix> spreadIfPossible(Sample own, Options options) {
        if (evidence.replay().periods().isEmpty()) {
            return List.of();
        }
        boolean large = evidence.index().records() > LARGE_LOG;
        try (Screening screening = new Screening(evidence, time, others, own)) {
            List<Fix> fixes = new ArrayList<>();
            for (Candidate finalist : best(options.candidates, screening, large ? 1 : 2)) {
                prove(finalist, own, screening).ifPresent(fixes::add);
            }
            if (!large || !goalReached) {
                salt(options, own, screening, !large && others.isEmpty())
                        .flatMap(finalist -> prove(finalist, own, screening))
                        .ifPresent(fixes::add);
            }
            return ranked(fixes);
        }
    }

    /** Fixes for a finding whose measure is not nodes. None may cost the cluster its balance. */
    List<Fix> improve(Sample own, List<Candidate> candidates, Predicate<Trial> improves) {
        List<Fix> fixes = new ArrayList<>();
        for (Candidate candidate : candidates) {
            Trial trial = trials.of(candidate.template(), own);
            if (improves.test(trial) && keepsBalance(trial)) {
                fixes.add(candidate.provenBy(trial));
            }
        }
        return ranked(fixes);
    }

    /** Whether a trial leaves the cluster out of trouble, or at least in no more than it was. */
    private boolean keepsBalance(Trial trial) {
        Score score = Score.of(trial);
        return score.isNoWorseThan(before) || (score.slowPeriods() < 2 && score.hotRows() == 0);
    }

    Trials trials() {
        return trials;
    }

    /** The salt with the fewest buckets that do the job, if any salt helps at all. */
    private Optional<Candidate> salt(Options options, Sample own, Screening screening, boolean confirmInFull) {
        SaltSearch search = new SaltSearch(screening.shareHere(options.heaviestShare), evidence.nodes());
        int buckets = search.fewest(n -> screening.score(options.salt.apply(n).template()));
        if (!mayHelp(screening, options.salt.apply(buckets))) {
            return Optional.empty();
        }
        IntFunction<Score> inFull =
                n -> Score.of(trials.of(options.salt.apply(n).template(), own));
        return Optional.of(options.salt.apply(confirmInFull ? search.confirm(buckets, inFull, before) : buckets));
    }

    /** Replays a finalist in full. Beside other hotspots, it is enough that it helped in screening and harms nothing. */
    private Optional<Fix> prove(Candidate finalist, Sample own, Screening screening) {
        Trial trial = trials.of(finalist.template(), own);
        Score score = Score.of(trial);
        boolean alone = others.isEmpty();
        if (!score.improvesOn(before) && (alone || !score.isNoWorseThan(before))) {
            return Optional.empty();
        }
        goalReached |= (alone ? score : screening.score(finalist.template())).share() >= NEARLY * Score.GOAL;
        return Optional.of(alone || score.reachesGoal() ? finalist.provenBy(trial) : heldBack(finalist, trial));
    }

    private static List<Candidate> best(List<Candidate> candidates, Screening screening, int most) {
        List<Candidate> helpful = candidates.stream()
                .filter(candidate -> mayHelp(screening, candidate))
                .toList();
        List<Candidate> reaching = helpful.stream()
                .filter(candidate -> screening.score(candidate.template()).reachesGoal())
                .toList();
        // Of those that reach the goal, chance decides the order on a sample: the preferred ones go through.
        Comparator<Candidate> order = Comparator.comparing((Candidate candidate) ->
                        screening.score(candidate.template()).mergedKeys() > 0)
                .thenComparingDouble(candidate -> reaching.isEmpty()
                        ? -screening.score(candidate.template()).share()
                        : 0);
        return (reaching.isEmpty() ? helpful : reaching)
                .stream().sorted(order).limit(most).toList();
    }

    /** A sample too small to replay rules nothing out. */
    private static boolean mayHelp(Screening screening, Candidate candidate) {
        Score score = screening.score(candidate.template());
        return screening.before().share() == 0 || score.reachesGoal() || score.improvesOn(screening.before());
    }

    private static Fix heldBack(Candidate candidate, Trial trial) {
        return new Fix(
                candidate.title(),
                candidate.reason().then("It cures this finding; other hotspots still hold the nodes back."),
                trial);
    }

    private static List<Fix> ranked(List<Fix> fixes) {
        Comparator<Trial> order = Comparator.comparing((Trial trial) -> trial.mergedKeys() > 0)
                .thenComparing(trial -> !Score.of(trial).reachesGoal())
                .thenComparingLong(trial -> effort(trial, Query.LOGGED_SCANS))
                .thenComparingLong(trial -> effort(trial, Query.POINT))
                .thenComparingLong(trial -> effort(trial, Query.ENTITY_RANGE))
                .thenComparingLong(trial -> -Math.round(20 * Score.of(trial).share()));
        return fixes.stream()
                .sorted(Comparator.comparing(fix -> Objects.requireNonNull(fix.trial()), order))
                .toList();
    }

    /** A read's cost in doublings, so that near costs tie. A request costs about as much as crossing 100 rows. */
    private static long effort(Trial trial, Query query) {
        Cost cost = trial.readCost(query).after();
        return cost == null ? 0 : Math.round(Math.log(cost.requests() + cost.rowsCrossed() / 100) / Math.log(2));
    }
}
