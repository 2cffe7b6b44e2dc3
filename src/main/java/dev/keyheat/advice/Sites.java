package dev.keyheat.advice;

import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The sites of a log whose keys lead with a host name.
 *
 * @param position the segment that holds the host, counted from 1; 0 if the host is the whole key
 * @param rows for some of the sites with several hosts, the ranks of the rows of each
 */
record Sites(int position, Map<RowKey, List<Integer>> rows) {
    private static final int MOST_SITES = 20;
    private static final int MOST_ROWS_A_SITE = 5_000;

    static Optional<Sites> of(Sample sample) {
        Field leading = sample.firstVarying();
        boolean whole = Sample.share(Sample.spread(sample.draws(), 200), draw -> Hosts.isHost(draw.key())) > 0.6;
        if (!whole && leading.look() != Field.Look.HOST) {
            return Optional.empty();
        }
        Sites sites = new Sites(whole ? 0 : leading.position(), new LinkedHashMap<>());
        AccessIndex index = sample.index();
        Map<RowKey, Set<RowKey>> hosts = sample.draws().stream()
                .map(draw -> sites.host(index, draw.key()))
                .distinct()
                .filter(Hosts::isHost)
                .collect(Collectors.groupingBy(
                        host -> Hosts.site(host).orElseThrow(), LinkedHashMap::new, Collectors.toSet()));
        List<RowKey> several = hosts.entrySet().stream()
                .filter(site -> site.getValue().size() > 1)
                .map(Map.Entry::getKey)
                .toList();
        Sample.spread(several, MOST_SITES).forEach(site -> sites.rows.put(site, new ArrayList<>()));
        if (several.isEmpty()) {
            return Optional.empty();
        }
        sites.collect(index);
        return Optional.of(sites);
    }

    RowKey host(AccessIndex index, RowKey key) {
        if (position == 0) {
            return key;
        }
        List<RowKey> segments = index.delimiter().split(key);
        return position <= segments.size() ? segments.get(position - 1) : RowKey.EMPTY;
    }

    /** Past a site's first rows, the others are passed over: its runs are then a lower bound. */
    private void collect(AccessIndex index) {
        RowKey previous = RowKey.EMPTY;
        List<Integer> ranks = null;
        for (int rank = 0; rank < index.keys(); rank++) {
            RowKey host = host(index, index.key(rank));
            if (!host.equals(previous)) {
                previous = host;
                ranks = Hosts.site(host).map(rows::get).orElse(null);
            }
            if (ranks != null && ranks.size() < MOST_ROWS_A_SITE && isRow(index, rank)) {
                ranks.add(rank);
            }
        }
    }

    private static boolean isRow(AccessIndex index, int rank) {
        return Queries.firstPoint(index, rank) >= 0 || index.accesses(Operation.SCAN) == index.accesses();
    }
}
