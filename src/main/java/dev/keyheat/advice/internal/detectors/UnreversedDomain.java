package dev.keyheat.advice.internal.detectors;

import dev.keyheat.access.Figures;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Query;
import dev.keyheat.advice.ReadCost.Cost;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.Trial;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.keys.KeyPlan;
import dev.keyheat.advice.internal.sample.AnatomyBuilder;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.advice.internal.trial.RowRuns;
import dev.keyheat.advice.internal.trial.Sites;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.template.Filter;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Keys lead with a host name as it is usually written, so one site's hosts lie apart. */
public final class UnreversedDomain implements Detector {
    /** The mean number of ranges that a site is in, past which it is scattered and not merely split now and then. */
    private static final double APART = 1.5;

    private static final int MOST_REGIONS = 20;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        if (!evidence.orderMatters()) {
            return List.of();
        }
        return evidence.notableRowTypes().stream()
                .map(evidence::sample)
                .flatMap(sample -> Sites.of(sample)
                        .filter(sites -> !evidence.isSharedWithABusierType(sample.type(), sites.field()))
                        .filter(sites -> meanRuns(evidence.index(), sites) >= APART)
                        .map(sites -> diagnose(evidence, sample, sites))
                        .stream())
                .toList();
    }

    private static Diagnosis diagnose(Evidence evidence, Sample sample, Sites sites) {
        AccessIndex index = evidence.index();
        Map.Entry<RowKey, List<Integer>> worst = sites.rows().entrySet().stream()
                .max(Comparator.comparingDouble(site -> runs(index, site.getValue())))
                .orElseThrow();
        List<Integer> ranks = worst.getValue();
        RowKey example = index.key(ranks.get(ranks.size() - 1));
        List<RowKey> hosts = ranks.stream()
                .map(rank -> sites.host(index.key(rank)))
                .distinct()
                .toList();

        Finding finding = new Finding(
                Kind.UNREVERSED_DOMAIN,
                Severity.WARNING,
                Prose.of(
                        "Keys sort by a host's first label, so one site's hosts lie apart: {} are in {}. Reading a site"
                                + " takes a request for each, or a scan of the whole table.",
                        Prose.list(hosts, 3),
                        Figures.counted(Math.round(runs(index, ranks)), "separate range")),
                Sampling.spread(ranks, MOST_REGIONS).stream()
                        .map(rank -> new Region(KeyRange.of(rank), index.time()))
                        .toList(),
                new AnatomyBuilder(sample.schema(), example)
                        .blame(sites.field(), "host, most specific part first")
                        .anatomy(),
                List.of());
        return Diagnosis.of(finding, search -> {
            Candidate reversal = new Candidate(
                    "Reverse the domain",
                    Prose.of("The site then comes before the host, so all its hosts are one range."),
                    new KeyPlan(index, evidence.table(), sample.type())
                            .filtering(sites.field(), new Filter.ReverseDomain()),
                    Candidate.Approach.KEEPS_READS);
            return search.improve(sample, List.of(reversal), UnreversedDomain::joinsSites);
        });
    }

    private static boolean joinsSites(Trial trial) {
        Cost before = trial.readCost(Query.SITE).before();
        Cost after = trial.readCost(Query.SITE).after();
        return trial.mergedKeys() == 0 && before != null && after != null && after.requests() < before.requests();
    }

    private static double meanRuns(AccessIndex index, Sites sites) {
        return sites.rows().values().stream()
                .mapToDouble(ranks -> runs(index, ranks))
                .average()
                .orElse(0);
    }

    private static double runs(AccessIndex index, List<Integer> ranks) {
        return RowRuns.cost(index, ranks.stream().mapToInt(Integer::intValue)).requests();
    }
}
