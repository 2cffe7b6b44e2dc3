package dev.keyheat.advice.internal.fixes;

import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Trial;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.template.KeyTemplate;

/**
 * A key change that may help, and that becomes a {@link Fix} only if a replay says so.
 *
 * @param fanOut the ranges into which it may part any one range of the old key, if that is a small, fixed number such as
 *     a salt's buckets; otherwise 1
 * @param batch how many of the accesses that it moves come to one place at once, as the readings of one report do
 */
public record Candidate(
        String title, Prose reason, KeyTemplate template, Approach approach, long fanOut, double batch) {
    /** How a key change spreads load. Where no query decides, the earlier does less harm to the reads that a key implies. */
    public enum Approach {
        /** A counter implies only point reads, which reversing keeps. So does any change that keeps the key's order. */
        KEEPS_READS,
        /** A range of time over all entities becomes one entity's history. */
        LEADS_WITH_ID,
        /** A range stays a range, in each of a few buckets. */
        SALTS,
        /** No read of a range is left. */
        SCATTERS
    }

    public Candidate(String title, Prose reason, KeyTemplate template, Approach approach) {
        this(title, reason, template, approach, 1);
    }

    public Candidate(String title, Prose reason, KeyTemplate template, Approach approach, long fanOut) {
        this(title, reason, template, approach, fanOut, 1);
    }

    /** How many accesses come to one place at once over the whole log, once it has moved those of a sample's keys. */
    double batchIn(Evidence evidence, Sample moved) {
        AccessIndex index = evidence.index();
        // A few values leave nodes idle however much traffic there is, so chance is no excuse for those.
        return evidence.batch()
                + (leadsWithFewValues() ? 0 : batch - 1) * moved.keys().records(index) / index.records();
    }

    /** Such a key caps the cluster's size as a salt does, though it may fill this one. */
    boolean leadsWithFewValues() {
        return approach == Approach.LEADS_WITH_ID && fanOut > 1;
    }

    /** The same with a further sentence in its reason. */
    Candidate noting(String sentence) {
        return new Candidate(title, reason.then("{}", sentence), template, approach, fanOut, batch);
    }

    /** A fix that is no key change, or none that this log can replay. */
    public static Fix inWords(String title, String reason, Object... values) {
        return new Fix(title, Prose.of(reason, values), null);
    }

    /** A fix's title as it stands within a sentence. */
    static String inSentence(String title) {
        return Character.toLowerCase(title.charAt(0)) + title.substring(1);
    }

    public Fix provenBy(Trial trial) {
        return new Fix(title, reason, trial);
    }
}
