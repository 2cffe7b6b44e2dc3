package dev.keyheat.advice.internal.fixes;

import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Query;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.Trial;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.advice.internal.trial.Trials;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/** Turns one finding's candidates into ranked fixes: all are screened on a sample, and the best replayed in full. */
public final class FixSearch {
    /**
     * What to try against load that piles up.
     *
     * @param candidates the simplest first
     * @param salts each gives a candidate for a number of buckets. A later one is tried if those before it merge rows
     * @param heaviestShare the part of the load that the buckets must share out
     */
    public record Options(List<Candidate> candidates, List<IntFunction<Candidate>> salts, double heaviestShare) {}

    /** Past so many requests, a full replay takes seconds, so the search stops at the first fix that is good in every way. */
    private static final int LARGE_LOG = 1_000_000;

    /** A reader weighs a few fixes at most. */
    private static final int MOST_FINALISTS = 2;

    private final Evidence evidence;
    private final Trials trials;
    private final Set<Query> kept;
    private final Score before;
    private final TimeRange time;

    /** The keys of other hotspots, whose load hides what a fix does for this one. */
    private final KeySet others;

    private boolean cured;

    /** @param kept the queries that must stay cheap, beside the log's own scans */
    public FixSearch(Evidence evidence, Trials trials, Set<Query> kept, Diagnosis diagnosis, List<Diagnosis> all) {
        this.evidence = evidence;
        this.trials = trials;
        this.kept = kept;
        before = Score.of(evidence.replay(), 0, evidence.batch());
        TimeRange own = diagnosis.finding().extent().time();
        time = new TimeRange(own.start() - own.length() / 2, own.end() + own.length() / 2);
        others = KeySet.union(all.stream()
                .filter(other -> !other.equals(diagnosis) && other.finding().severity() == Severity.HOTSPOT)
                .map(Diagnosis::blamed)
                .filter(keys -> diagnosis.blamed().isEmpty()
                        || !diagnosis.blamed().without(keys).isEmpty())
                .toList());
    }

    /** The fixes that win nodes back, and a word on what is missing if no entity's id in the log does it. */
    public List<Fix> spread(Sample own, Options options) {
        List<Fix> fixes = new ArrayList<>(spreadIfPossible(own, options));
        boolean hasId = !fixes.isEmpty()
                && options.candidates.stream()
                        .anyMatch(one -> one.approach() == Candidate.Approach.LEADS_WITH_ID && one.fanOut() == 1);
        if ((!cured && !hasId) || options.candidates.isEmpty()) {
            fixes.add(
                    cured ? fixes.size() : 0,
                    Candidate.inWords(
                            "Add an identifier to the key",
                            "An identifier is missing: no field, and no column that a key may hold, has enough values to spread"
                                    + " the load{}. Log the id of each device, user or other writer as a column, and"
                                    + " its promotion can be replayed.",
                            fixes.isEmpty() ? ", and no salt paid in the replay" : ""));
        }
        return fixes;
    }

    /** The fixes that win nodes back, if any do. None of them merges rows. */
    public List<Fix> spreadIfPossible(Sample own, Options options) {
        if (evidence.replay().periods().isEmpty()) {
            return List.of();
        }
        boolean large = requestsUnderASalt() > LARGE_LOG;
        List<Candidate> screened = new ArrayList<>(options.candidates);
        options.salts.forEach(salt -> screened.add(salt.apply(SaltSearch.FEWEST_BUCKETS)));
        try (Screening screening = new Screening(evidence, time, others, own, screened)) {
            List<Candidate> finalists = finalists(options.candidates, screening);
            List<ProvenFix> proven = new ArrayList<>();
            for (Candidate.Approach approach : Candidate.Approach.values()) {
                for (Candidate finalist : finalists) {
                    if (finalist.approach() == approach && !(large && isSettled(proven))) {
                        prove(finalist, own, screening).ifPresent(proven::add);
                    }
                }
                if (approach == Candidate.Approach.SALTS && !(large && isSettled(proven))) {
                    salt(options, own, screening, !large && others.isEmpty()).ifPresent(proven::add);
                }
            }
            cured = proven.stream().anyMatch(ProvenFix::cures);
            List<Fix> fixes = new ArrayList<>(ProvenFix.rank(proven));
            if (proven.stream().noneMatch(fix -> fix.candidate().approach() == Candidate.Approach.LEADS_WITH_ID)) {
                options.candidates.stream()
                        .filter(one -> one.approach() == Candidate.Approach.LEADS_WITH_ID
                                && screening.score(one).cures())
                        .findFirst()
                        .flatMap(one -> SharedFormat.of(one, own, evidence, trials))
                        .ifPresent(fix -> fixes.add(0, fix));
            }
            return fixes;
        }
    }

    /** Fixes for a finding whose measure is not nodes, in the order given. None may make a hotspot. */
    public List<Fix> improve(Sample own, List<Candidate> candidates, Predicate<Trial> improves) {
        List<Fix> fixes = new ArrayList<>();
        for (Candidate candidate : candidates) {
            Trial trial = trials.of(candidate.template(), own);
            Score score = Score.of(trial, candidate.batchIn(evidence, own));
            if (improves.test(trial)
                    && (score.isNoWorseThan(before) || !score.isHotspot() || onlyUncoversOthers(trial))) {
                fixes.add(withRowsLeftBehind(candidate, score, trial).provenBy(trial));
            }
        }
        return fixes;
    }

    /**
     * The salt with the fewest buckets that spread a sample of the log, for a finding whose measure is not nodes.
     *
     * @param share the part of the log's load that the buckets must share out
     */
    public Candidate fewestBuckets(Sample own, double share, IntFunction<Candidate> salt) {
        try (Screening screening =
                new Screening(evidence, time, others, own, List.of(salt.apply(SaltSearch.FEWEST_BUCKETS)))) {
            SaltSearch search = new SaltSearch(screening.shareHere(share), evidence.nodes());
            return salt.apply(search.fewest(buckets -> screening.score(salt.apply(buckets))));
        }
    }

    /** Whether the log still has a hotspot under a fix's key. */
    public boolean leavesAHotspot(Trial trial) {
        return Score.of(trial, evidence.batch()).isHotspot();
    }

    /** Whether one of the keys that were last tried ends the hotspot. */
    boolean hasCured() {
        return cured;
    }

    public Trials trials() {
        return trials;
    }

    /** A key that saves work leaves another finding's hotspot a larger part of the rest. Fewer nodes then work, and nothing is worse. */
    private boolean onlyUncoversOthers(Trial trial) {
        return !others.isEmpty() && trial.gain(evidence.replay()).orElse(0) >= Score.ABOUT_AS_GOOD;
    }

    /** A scan asks every bucket, and a salt has about as many of those as there are nodes. */
    private long requestsUnderASalt() {
        AccessIndex index = evidence.index();
        long scans = evidence.table().rowTypes().stream()
                .mapToLong(type -> evidence.scans(type).records())
                .sum();
        return index.records() + scans * (evidence.nodes() - 1);
    }

    private static boolean isSettled(List<ProvenFix> proven) {
        return proven.stream().anyMatch(fix -> fix.cures() && fix.keepsQueries());
    }

    /** The salt with the fewest buckets that do the job, if any salt helps at all. */
    private Optional<ProvenFix> salt(Options options, Sample own, Screening screening, boolean confirmInFull) {
        for (IntFunction<Candidate> salt : options.salts) {
            SaltSearch search = new SaltSearch(screening.shareHere(options.heaviestShare), evidence.nodes());
            int buckets = search.fewest(n -> screening.score(salt.apply(n)));
            if (mayHelp(screening, salt.apply(buckets))) {
                IntFunction<Score> inFull = n -> Score.of(
                        trials.of(salt.apply(n).template(), own), salt.apply(n).batchIn(evidence, own));
                Optional<ProvenFix> proven = prove(
                        salt.apply(confirmInFull ? search.confirm(buckets, inFull, before) : buckets), own, screening);
                if (proven.isPresent()) {
                    return proven;
                }
            }
        }
        return Optional.empty();
    }

    /** Replays a finalist in full. Beside other hotspots, it is enough that it helped in screening and harms nothing. */
    private Optional<ProvenFix> prove(Candidate finalist, Sample own, Screening screening) {
        Trial trial = trials.of(finalist.template(), own);
        Score score = Score.of(trial, finalist.batchIn(evidence, own));
        boolean alone = others.isEmpty();
        boolean helps =
                score.improvesOn(before) || (!alone && score.isNoWorseThan(before)) || onlyUncoversOthers(trial);
        if (trial.mergedKeys() > 0 || !helps) {
            return Optional.empty();
        }
        Score ownScore = alone ? score : screening.score(finalist);
        double worth = ownScore.share() / trial.workEach();
        // More work on more nodes is no gain if each node is about as busy as before.
        double least = trial.workEach() > Score.WORTH_A_MIGRATION ? Score.WORTH_A_MIGRATION : Score.ABOUT_AS_GOOD;
        if (worth < least * (alone ? before : screening.before()).share()) {
            return Optional.empty();
        }
        // A few values may win the nodes on average, and still crowd a tablet whenever a date behind them changes.
        boolean cures = ownScore.cures() && !(finalist.leadsWithFewValues() && ownScore.isHotspot());
        // A key that falls short only by the luck of its own batches is as good as any that parts them.
        boolean whole = ownScore.cures() && finalist.batch() > 1 && !finalist.leadsWithFewValues();
        return Optional.of(ProvenFix.of(
                withShortfall(finalist, score, trial, ownScore),
                trial,
                whole ? 1 / trial.workEach() : worth,
                cures,
                kept));
    }

    private static List<Candidate> finalists(List<Candidate> candidates, Screening screening) {
        List<Candidate> helpful = candidates.stream()
                .filter(candidate -> mayHelp(screening, candidate))
                .toList();
        List<Candidate> reaching = helpful.stream()
                .filter(candidate -> screening.score(candidate).cures())
                .toList();
        // Among those that cure, chance decides the order on a sample, so the approach does instead.
        Comparator<Candidate> order = reaching.isEmpty()
                ? Comparator.comparingDouble(
                        candidate -> -screening.score(candidate).share())
                : Comparator.comparing(Candidate::approach).thenComparing(Candidate::leadsWithFewValues);
        return (reaching.isEmpty() ? helpful : reaching)
                .stream().sorted(order).limit(MOST_FINALISTS).toList();
    }

    /** A sample too small to replay rules nothing out. */
    private static boolean mayHelp(Screening screening, Candidate candidate) {
        Score score = screening.score(candidate);
        return score.mergedKeys() == 0
                && (screening.before().share() == 0 || score.reachesGoal() || score.improvesOn(screening.before()));
    }

    /** Requests that do not log a column keep their old keys in the replay, and may keep a hotspot there. */
    private static Candidate withRowsLeftBehind(Candidate candidate, Score score, Trial trial) {
        return score.isHotspot()
                        && trial.unchangedKeys() > 0
                        && !candidate.template().columns().isEmpty()
                ? candidate.noting(
                        "Some requests do not log the column, and keep their old keys in the replay, so it may do better than the figures say.")
                : candidate;
    }

    /** Says why a fix that works gets few nodes in the replay, or no gain, if it does. */
    private Candidate withShortfall(Candidate candidate, Score score, Trial trial, Score withoutOthers) {
        if (!others.isEmpty() && !score.reachesGoal()) {
            return candidate.noting(
                    withoutOthers.share() > score.share()
                            ? "It ends its own hotspot; others still hold the nodes back. On a sample without those, "
                                    + Figures.oneDecimal(withoutOthers.share() * evidence.nodes()) + " nodes work."
                            : "It ends its own hotspot; others still hold the nodes back.");
        } else if (score.cures() && trial.gain(evidence.replay()).orElse(1) < 1) {
            return candidate.noting(
                    "It ends the slow periods, but those are few: over the whole log its further requests cost more than that gains.");
        }
        return score.cures() && score.share() < Score.ABOUT_AS_GOOD * Score.GOAL
                ? candidate.noting(
                        "The nodes that stay idle do so by chance, since rows come in batches and few of those come at a time. More traffic would even that out.")
                : candidate;
    }
}
