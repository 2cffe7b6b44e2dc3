package dev.keyheat.advice;

import dev.keyheat.access.Figures;
import dev.keyheat.access.RowKey;
import dev.keyheat.advice.ReadCost.Cost;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.template.KeyTemplate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Keys lead with a host name as it is usually written, so one site's hosts lie apart. */
final class UnreversedDomain implements Detector {
    private static final double APART = 1.5;
    private static final int MOST_REGIONS = 20;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        if (!evidence.orderMatters()) {
            return List.of();
        }
        return Sites.of(evidence.sample()).stream()
                .filter(sites -> meanRuns(evidence.index(), sites) >= APART)
                .map(sites -> diagnose(evidence, sites))
                .toList();
    }

    private static Diagnosis diagnose(Evidence evidence, Sites sites) {
        AccessIndex index = evidence.index();
        Map.Entry<RowKey, List<Integer>> worst = sites.rows().entrySet().stream()
                .max(Comparator.comparingDouble(site -> runs(index, site.getValue())))
                .orElseThrow();
        List<Integer> ranks = worst.getValue();
        RowKey example = index.key(ranks.get(ranks.size() - 1));
        List<RowKey> hosts = ranks.stream()
                .map(rank -> sites.host(index, index.key(rank)))
                .distinct()
                .toList();
        Dissection dissection = new Dissection(evidence.sample(), example);
        String label = "host, most specific part first";
        Finding finding = new Finding(
                Kind.UNREVERSED_DOMAIN,
                Severity.WARNING,
                Prose.of(
                        "Keys sort by a host's first label, so one site's hosts lie apart: {} are in {}. Reading a site"
                                + " takes a request for each, or a scan of the whole table.",
                        Prose.list(hosts, 3),
                        Figures.counted(Math.round(runs(index, ranks)), "separate range")),
                Sample.spread(ranks, MOST_REGIONS).stream()
                        .map(rank -> new Region(KeyRange.of(rank), index.time()))
                        .toList(),
                (sites.position() == 0
                                ? dissection.mark(new Span(0, example.length()), label, true)
                                : dissection.blame(sites.position(), label))
                        .anatomy(),
                List.of());
        Candidate reversal = new Candidate(
                "Reverse the domain",
                Prose.of("The site then comes before the host, so all its hosts are one range."),
                sites.position() == 0
                        ? KeyTemplate.parse("{key|reverse_domain}")
                        : new KeyPlan(evidence.sample(), example).filtering(sites.position(), "reverse_domain"));
        return Diagnosis.of(
                finding, search -> search.improve(evidence.sample(), List.of(reversal), UnreversedDomain::joinsSites));
    }

    private static boolean joinsSites(Trial trial) {
        Cost before = trial.readCost(Query.SITE).before();
        Cost after = trial.readCost(Query.SITE).after();
        return before != null && after != null && after.requests() < before.requests();
    }

    private static double meanRuns(AccessIndex index, Sites sites) {
        return sites.rows().values().stream()
                .mapToDouble(ranks -> runs(index, ranks))
                .average()
                .orElse(0);
    }

    private static double runs(AccessIndex index, List<Integer> ranks) {
        return Queries.runs(index, ranks.stream().mapToInt(Integer::intValue)).requests();
    }
}
