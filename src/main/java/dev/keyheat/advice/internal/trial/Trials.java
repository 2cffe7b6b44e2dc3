package dev.keyheat.advice.internal.trial;

import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Query;
import dev.keyheat.advice.ReadCost;
import dev.keyheat.advice.Trial;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.advice.internal.sample.SampledRecord;
import dev.keyheat.cluster.Replay;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import dev.keyheat.index.Summary;
import dev.keyheat.rekey.Rekeyed;
import dev.keyheat.rekey.internal.siblings.SplitQueries;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.ScopedKeys;
import dev.keyheat.schema.internal.model.TableSchema;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.internal.Rules;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Replays templates on the whole of one log, each once. These are the figures that a fix promises. For one thread. */
public final class Trials {
    /** Findings that share a template do not share its examples and reads. */
    private record Request(KeyTemplate template, Sample own) {}

    private final AccessIndex index;
    private final TableSchema table;
    private final int nodes;
    private final Progress progress;
    private final Map<Request, Trial> done = new HashMap<>();
    private final Map<RowType, Sample> samples = new HashMap<>();
    private final Map<Sample, TypicalReads> reads = new HashMap<>();
    private final Map<KeySet, ScanLoad> scans = new HashMap<>();

    public Trials(AccessIndex index, int nodes, Progress progress) {
        this.index = index;
        this.nodes = nodes;
        this.progress = progress;
        table = Schemas.of(index, progress);
    }

    /** The example keys and the typical reads come from the given sample: that of a finding's own keys. */
    public Trial of(KeyTemplate template, Sample own) {
        return done.computeIfAbsent(new Request(template, own), unused -> {
            try (RekeyedReplay replayed = RekeyedReplay.forFigures(index, template, nodes, progress)) {
                return describe(replayed, own, own.examples());
            }
        });
    }

    /** As {@link #of(RekeyedReplay)}. */
    public Trial of(KeyTemplate template) {
        try (RekeyedReplay replayed = RekeyedReplay.forFigures(index, template, nodes, progress)) {
            return of(replayed);
        }
    }

    /** With the reads of the busiest row type that changes, and an example of each such type if there are several. */
    public Trial of(RekeyedReplay replayed) {
        Rules rules = replayed.rekeyed().template().rules();
        List<Sample> changed =
                changedBy(rules).stream().map(type -> changedPart(type, rules)).toList();
        List<SampledRecord> examples = changed.size() == 1
                ? changed.get(0).examples()
                : changed.stream()
                        .map(sample -> Sampling.spread(sample.examples(), 1).get(0))
                        .toList();
        return describe(replayed, changed.get(0), examples);
    }

    private Trial describe(RekeyedReplay replayed, Sample own, List<SampledRecord> examples) {
        Rekeyed rekeyed = replayed.rekeyed();
        List<RowType> changed = changedBy(rekeyed.template().rules());
        KeySet oldKeys = KeySet.union(changed.stream().map(RowType::keys).toList());
        KeySet newKeys = table.keysAfterChange(changed, rekeyed.index());
        NewRows rows = new NewRows(index, rekeyed);
        ScanLoad logged = scans.computeIfAbsent(oldKeys, keys -> ScanLoad.of(index, keys, progress));
        List<ReadCost> costs = new ArrayList<>(reads.computeIfAbsent(own, sample -> new TypicalReads(sample, progress))
                .costs(rekeyed, rows));
        long queries = logged.count() - siblings(changed, Operation.SCAN);
        costs.add(new ReadCost(
                Query.LOGGED_SCANS,
                logged.costEach(queries, index),
                queries == 0
                        ? null
                        : ScanLoad.of(rekeyed.index(), newKeys, progress).costEach(queries, rekeyed.index())));
        long repeatedReads = siblings(changed, Operation.READ);
        if (repeatedReads > 0) {
            long loggedReads = reads(index, oldKeys);
            double wanted = (double) (loggedReads - repeatedReads);
            costs.removeIf(cost -> cost.query() == Query.POINT);
            costs.add(new ReadCost(
                    Query.POINT,
                    new ReadCost.Cost(loggedReads / wanted, 1),
                    new ReadCost.Cost(reads(rekeyed.index(), newKeys) / wanted, 1)));
        }
        costs.sort(Comparator.comparing(ReadCost::query));
        KeySet inScope = inScope(rekeyed.template().rules());
        return new Trial(
                rekeyed.template(),
                replayed.replay(),
                rekeyed.mergedKeys(),
                rekeyed.splitKeys(),
                rekeyed.unchangedKeys(),
                examples.stream()
                        .map(example -> new Trial.Example(example.key(), rows.key(example.rank(), example.record())))
                        .distinct()
                        .toList(),
                costs,
                WriteCosts.of(index, inScope.isEmpty() ? oldKeys : inScope, rows, rekeyed.template()),
                replayed.replay().totalWork()
                        / Replay.of(index, nodes, progress).totalWork());
    }

    /** How many requests of some row types only ask another bucket or entity for a query that is already counted. */
    private long siblings(List<RowType> types, Operation operation) {
        return SplitQueries.of(index, progress).stream()
                .filter(split -> split.operation() == operation
                        && types.stream()
                                .anyMatch(
                                        type -> type.keys().equals(split.type().keys())))
                .mapToLong(split -> split.requests(index) - split.count(index))
                .sum();
    }

    private long reads(AccessIndex log, KeySet keys) {
        return keys.ranges().stream()
                .mapToLong(range -> Summary.of(log, new Region(range, log.time()), 1, progress)
                        .accesses(Operation.READ))
                .sum();
    }

    /** Busiest first. If no key changes, the busiest stands in, so that there is still something to show. */
    private List<RowType> changedBy(Rules rules) {
        KeySet inScope = inScope(rules);
        List<RowType> changed = table.rowTypes().stream()
                .filter(type -> !type.keys().within(inScope).isEmpty())
                .toList();
        return changed.isEmpty() ? table.rowTypes().subList(0, 1) : changed;
    }

    private Sample changedPart(RowType type, Rules rules) {
        KeySet keys = type.keys().within(inScope(rules));
        return keys.isEmpty() || keys.equals(type.keys())
                ? samples.computeIfAbsent(type, unused -> Sample.of(index, type))
                : Sample.of(index, type, keys);
    }

    private KeySet inScope(Rules rules) {
        List<KeySet> keys = ScopedKeys.of(index, rules.scopes());
        return KeySet.union(IntStream.range(0, keys.size())
                .filter(rule -> !rules.list().get(rule).keepsKeys())
                .mapToObj(keys::get)
                .toList());
    }
}
