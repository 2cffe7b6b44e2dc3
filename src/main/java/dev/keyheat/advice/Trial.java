package dev.keyheat.advice;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.cluster.Replay;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.rekey.Rekeyed;
import dev.keyheat.template.KeyTemplate;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/**
 * A key template, replayed on a whole log: what it gains and what it costs.
 *
 * @param replay the cluster under the new key
 * @param mergedKeys the rows lost because they would share a key
 * @param splitKeys the rows that would become several
 * @param unchangedKeys the keys that lack a field of the template, and stay as they are
 */
public record Trial(
        KeyTemplate template,
        Replay replay,
        long mergedKeys,
        long splitKeys,
        long unchangedKeys,
        List<Example> examples,
        List<ReadCost> readCost,
        WriteCost writeCost) {

    /** What holds for every key change. */
    public static final String MIGRATION =
            "A row's key cannot change in place: existing rows must be copied to their new keys.";

    /** One logged key, and what it becomes. */
    public record Example(RowKey before, RowKey after) {}

    public Trial {
        examples = List.copyOf(examples);
        readCost = List.copyOf(readCost);
    }

    /** Throws a {@code TemplateException} if the template names a column that the log does not have. */
    public static Trial of(AccessIndex index, KeyTemplate template, int nodes, Progress progress) {
        try (Rekeyed rekeyed = Rekeyed.of(index, template, progress)) {
            return of(index, rekeyed, nodes, progress);
        }
    }

    /** For a caller that keeps the rekeyed log, to draw it. */
    public static Trial of(AccessIndex index, Rekeyed rekeyed, int nodes, Progress progress) {
        Sample sample = Sample.of(index, index.whole().keys());
        return of(new Queries(index, sample, progress), rekeyed, Replay.of(rekeyed.index(), nodes, progress), sample);
    }

    /** The examples come from the given sample. */
    static Trial of(Queries queries, Rekeyed rekeyed, Replay replay, Sample sample) {
        NewRows rows = new NewRows(queries.index(), rekeyed);
        return new Trial(
                rekeyed.template(),
                replay,
                rekeyed.mergedKeys(),
                rekeyed.splitKeys(),
                rekeyed.unchangedKeys(),
                sample.examples().stream()
                        .map(draw -> new Example(draw.key(), rows.key(draw.rank(), draw.record())))
                        .distinct()
                        .toList(),
                queries.costs(rekeyed, rows),
                WriteCost.of(queries.index(), rekeyed.index(), rekeyed.template()));
    }

    /** None if the log is too small to replay. */
    public OptionalDouble effectiveNodes() {
        return replay.effectiveNodes();
    }

    /** {@code 1.0 -> 10.0 of 10}, with the given arrow. */
    public String describeNodes(Replay before, String arrow) {
        if (effectiveNodes().isEmpty() || before.effectiveNodes().isEmpty()) {
            return "unknown";
        }
        return Figures.oneDecimal(before.effectiveNodes().getAsDouble()) + " " + arrow + " "
                + Figures.oneDecimal(effectiveNodes().getAsDouble()) + " of " + Figures.whole(replay.nodes());
    }

    /** The one example to show where there is room for no more. */
    public Example example() {
        return examples.get(examples.size() / 2);
    }

    public ReadCost readCost(Query query) {
        return readCost.stream()
                .filter(cost -> cost.query() == query)
                .findFirst()
                .orElse(new ReadCost(query, null, null));
    }

    /** Sentences on the rows that would merge, split or stay behind; none if every row just moves. */
    public List<String> cautions() {
        List<String> cautions = new ArrayList<>();
        if (mergedKeys > 0) {
            cautions.add(Figures.counted(mergedKeys, "row") + " would merge into others.");
        }
        if (splitKeys > 0) {
            cautions.add(Figures.counted(splitKeys, "row") + " would split into several.");
        }
        if (unchangedKeys > 0) {
            cautions.add(Figures.counted(unchangedKeys, "key") + " would stay unchanged, for lack of a field.");
        }
        return cautions;
    }
}
