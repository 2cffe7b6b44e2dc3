package dev.keyheat.advice.internal.stores;

import dev.keyheat.access.Figures;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Cache;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.cluster.internal.PrefixPeak;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.ArrayList;
import java.util.List;

/** One prefix of an S3 bucket gets more than one partition serves. The replay has no rates, and may spread it all the same. */
public final class CrowdedPrefix implements Detector {
    /** With fewer failures than this, S3 has split the prefix already. */
    private static final double REFUSING = 0.01;

    /** New prefixes should each stay at this part of the limit, which leaves room for peaks. */
    private static final double FULL_ENOUGH = 0.5;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        return evidence.replay().prefixPeak().stream()
                .filter(peak -> peak.utilisation() > 1 && peak.prefix().length() > 0)
                .filter(peak -> earlier.stream()
                        .noneMatch(other -> other.finding().severity() == Severity.HOTSPOT
                                && !other.blamed()
                                        .within(keysOf(evidence, peak))
                                        .isEmpty()))
                .map(peak -> diagnose(evidence, peak))
                .toList();
    }

    private static KeySet keysOf(Evidence evidence, PrefixPeak peak) {
        return KeySet.of(evidence.index().keysWithPrefix(peak.prefix()));
    }

    private static Diagnosis diagnose(Evidence evidence, PrefixPeak peak) {
        KeySet keys = keysOf(evidence, peak);
        Area area = Diagnosis.areaOf(
                keys, evidence.busyTimes(keys, record -> true, evidence.index().time()));
        boolean served = evidence.index().hasStatus()
                && evidence.measure(area).inside().failedShare().orElse(0) < REFUSING;
        Prose summary = Prose.of(
                "Requests under {} peak at {}, which is {} of what S3 serves for one partitioned prefix. {}",
                peak.prefix(),
                Figures.rate(peak.rate()),
                Figures.percent(peak.utilisation()),
                served
                        ? "They hardly fail, so S3 has split it already. A new prefix with such a load would be throttled at first."
                        : "S3 refuses the rest until it has split that prefix, and starts afresh with each new one.");
        Finding finding = new Finding(
                Kind.HOT_RANGE, served ? Severity.NOTE : Severity.WARNING, summary, area.regions(), null, List.of());
        return served ? Diagnosis.of(finding) : new Diagnosis(finding, keys, search -> fixes(evidence, area, peak));
    }

    private static List<Fix> fixes(Evidence evidence, Area area, PrefixPeak peak) {
        List<Fix> fixes = new ArrayList<>();
        Cache cache = Cache.of(evidence.index(), area);
        if (cache.absorbsMost()) {
            fixes.add(cache.asFix(evidence, false, evidence.measure(area).share()));
        }
        fixes.add(
                Candidate.inWords(
                        "Spread the objects over " + (int) Math.ceil(peak.utilisation() / FULL_ENOUGH)
                                + " prefixes or more",
                        "Add a folder that a hash of each object's name picks, ahead of any date or hour, so that the splits which S3 has made stay of use. A listing then asks each folder."));
        fixes.add(
                Candidate.inWords(
                        "Send fewer requests",
                        "The limit counts requests, whatever their size. Gather small objects into larger ones, and retry a Slow Down with backoff."));
        return fixes;
    }
}
