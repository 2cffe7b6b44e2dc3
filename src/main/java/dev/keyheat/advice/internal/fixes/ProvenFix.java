package dev.keyheat.advice.internal.fixes;

import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Query;
import dev.keyheat.advice.ReadCost;
import dev.keyheat.advice.Trial;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * A candidate that was replayed on the whole log, and helps.
 *
 * @param worth its gain, or where other hotspots hide that, what it gains without them. Only comparable within a finding
 * @param cures whether it ends its finding's hotspot
 * @param broken the queries that must stay cheap and do not
 */
record ProvenFix(Candidate candidate, Trial trial, double worth, boolean cures, List<Query> broken) {
    /** A few reads straddle two prefixes or meet stray rows, so a mean may be this far over what the key allows. */
    private static final double SLACK = 1.5;

    /**
     * A scan that is too scattered to ask for in ranges reads their whole span, and shows as rows crossed instead. That span
     * grows with the table, so only buckets and shards, which add rows of their own, may add this much.
     */
    private static final double MOST_ROWS_GROWTH = 4;

    private static final int ROWS_THAT_COST_NOTHING = 100;

    /** @param kept the queries that the user wants cheap, beside the log's own scans */
    static ProvenFix of(Candidate candidate, Trial trial, double worth, boolean cures, Set<Query> kept) {
        List<Query> broken = trial.readCost().stream()
                .filter(cost -> cost.query() == Query.LOGGED_SCANS || kept.contains(cost.query()))
                .filter(cost -> !isCheap(cost, cost.query() == Query.POINT ? 1 : candidate.fanOut()))
                .map(ReadCost::query)
                .toList();
        return new ProvenFix(candidate, trial, worth, cures, broken);
    }

    /**
     * Best first. Of those that keep the queries cheap and work, the approach decides, then many values over few, then a clearly larger gain, and
     * then the order given, which is from the simplest. One that breaks a query is left out if another that works does not.
     */
    static List<Fix> rank(List<ProvenFix> all) {
        int fewestBroken = all.stream()
                .filter(one -> one.works(all))
                .mapToInt(one -> one.broken.size())
                .min()
                .orElse(0);
        List<ProvenFix> offered =
                all.stream().filter(one -> one.broken.size() <= fewestBroken).toList();
        List<ProvenFix> ranked = offered.stream()
                .sorted(Comparator.comparing((ProvenFix one) -> !one.works(offered))
                        .thenComparing(
                                one -> one.works(offered) ? one.candidate.approach() : Candidate.Approach.SCATTERS)
                        .thenComparing(one -> one.works(offered) && one.candidate.leadsWithFewValues())
                        .thenComparing(one -> !one.isNearlyBest(offered.stream()
                                .filter(other ->
                                        !one.works(offered) || other.candidate.approach() == one.candidate.approach())
                                .filter(other -> other.works(offered) == one.works(offered))
                                .toList())))
                .toList();
        List<Fix> fixes = new ArrayList<>(ranked.stream().map(ProvenFix::fix).toList());
        all.stream()
                .filter(one -> !offered.contains(one)
                        && one.candidate
                                        .approach()
                                        .compareTo(ranked.get(0).candidate.approach())
                                < 0)
                .findFirst()
                .ifPresent(passedOver -> fixes.set(0, passedOver.explainIn(fixes.get(0))));
        return fixes;
    }

    boolean keepsQueries() {
        return broken.isEmpty();
    }

    private boolean works(List<ProvenFix> rivals) {
        return cures || isNearlyBest(rivals);
    }

    private boolean isNearlyBest(List<ProvenFix> rivals) {
        return rivals.stream().allMatch(other -> worth >= Score.ABOUT_AS_GOOD * other.worth);
    }

    private Fix fix() {
        Prose reason = keepsQueries()
                ? candidate.reason()
                : candidate
                        .reason()
                        .then(
                                "No key that was replayed both spreads the load and keeps every query cheap: here, {}.",
                                breakage());
        return new Fix(candidate.title(), reason, trial);
    }

    /** Says why this, the usual fix, is not the one that is offered. */
    private Fix explainIn(Fix first) {

        return new Fix(
                first.title(),
                first.reason()
                        .then(
                                "It would also spread the load to {}, but {}.",
                                Candidate.inSentence(candidate.title()),
                                breakage()),
                first.trial());
    }

    private String breakage() {
        ReadCost cost = trial.readCost(broken.get(0));
        String query = cost.query().title().toLowerCase(Locale.ROOT);
        return (cost.query() == Query.LOGGED_SCANS ? query : "reading " + query) + " would take "
                + ReadCost.describe(cost.after()).replace(", ", " for ");
    }

    private static boolean isCheap(ReadCost cost, long fanOut) {
        ReadCost.Cost before = cost.before();
        ReadCost.Cost after = cost.after();
        // A query that the logged key already splits may stay as it is.
        boolean logged = cost.query() == Query.LOGGED_SCANS || cost.query() == Query.POINT;
        double already = logged && before != null ? before.requests() : 1;
        return after == null
                || (after.requests() <= SLACK * Math.max((double) fanOut, already)
                        && (before == null
                                || after.rowsCrossed()
                                        <= (fanOut > 1 ? MOST_ROWS_GROWTH : SLACK) * before.rowsCrossed()
                                                + ROWS_THAT_COST_NOTHING));
    }
}
