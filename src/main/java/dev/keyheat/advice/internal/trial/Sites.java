package dev.keyheat.advice.internal.trial;

import static java.util.stream.Collectors.groupingBy;

import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.schema.internal.layout.Hosts;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The sites of a row type whose keys lead with a host name.
 *
 * @param field the field that holds the host
 * @param rows for some of the sites with several hosts, the ranks of the rows of each
 */
public record Sites(KeySchema schema, KeyField field, Map<RowKey, List<Integer>> rows) {
    private static final int MOST_SITES = 20;
    private static final int MOST_ROWS_A_SITE = 5_000;

    public static Optional<Sites> of(Sample sample) {
        RowType type = sample.type();
        KeyField host = type.schema().firstVarying();
        // Where the row types stand behind the host, a site has rows of them all.
        boolean shared = type.isOfTheId(host);
        Sites sites = new Sites(
                shared ? type.schema().openFrom(host.index() + 1) : type.schema(), host, new LinkedHashMap<>());
        List<RowKey> values =
                sample.draws().stream().map(draw -> sites.host(draw.key())).toList();
        if (!Hosts.areHosts(values.stream().map(Span::characters).toList())) {
            return Optional.empty();
        }
        Map<RowKey, Long> hosts = values.stream()
                .distinct()
                .flatMap(value -> Hosts.site(value).stream())
                .collect(groupingBy(site -> site, LinkedHashMap::new, Collectors.counting()));
        List<RowKey> several = hosts.keySet().stream()
                .filter(site -> hosts.getOrDefault(site, 0L) > 1)
                .toList();
        if (several.isEmpty()) {
            return Optional.empty();
        }
        Sampling.spread(several, MOST_SITES).forEach(site -> sites.rows.put(site, new ArrayList<>()));
        (shared ? Schemas.of(sample.index()).peersOf(type.keys().extent()) : type.keys())
                .ranges()
                .forEach(keys -> sites.collect(sample.index(), keys));
        return Optional.of(sites);
    }

    /** Empty for a key that does not fit the schema. */
    public RowKey host(RowKey key) {
        return Objects.requireNonNullElse(schema.value(field, key), RowKey.EMPTY);
    }

    /** Past a site's first rows, the others are passed over: its runs are then a lower bound. */
    private void collect(AccessIndex index, KeyRange keys) {
        AccessIndex.Reader reader = index.reader();
        RowKey previous = RowKey.EMPTY;
        List<Integer> ranks = null;
        for (int rank = keys.from(); rank < keys.to(); rank++) {
            RowKey host = host(reader.key(rank));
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
        return RowRuns.firstPoint(index, rank) >= 0 || index.accesses(Operation.SCAN) == index.accesses();
    }
}
