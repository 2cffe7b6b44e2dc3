package dev.keyheat.advice;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.advice.internal.trial.RekeyedReplay;
import dev.keyheat.advice.internal.trial.Trials;
import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.Replay;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.rekey.Rekeyed;
import dev.keyheat.template.KeyTemplate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A key template, replayed on a whole log: what it gains and what it costs.
 *
 * @param replay the cluster under the new key
 * @param mergedKeys the rows lost because they would share a key
 * @param splitKeys the rows that would become several
 * @param unchangedKeys the keys that lack a field of the template, and stay as they are
 * @param workEach the work under the new key for each unit of it under the logged one: over 1 where reads fan out,
 *     under 1 where scans cross fewer rows
 */
public record Trial(
        KeyTemplate template,
        Replay replay,
        long mergedKeys,
        long splitKeys,
        long unchangedKeys,
        List<Example> examples,
        List<ReadCost> readCost,
        WriteCost writeCost,
        double workEach) {

    /** What holds for every key change. */
    public static final String MIGRATION =
            "A row's key cannot change in place: existing rows must be copied to their new keys.";

    /** One logged key, and what it becomes. */
    public record Example(RowKey before, RowKey after) {}

    public Trial {
        examples = List.copyOf(examples);
        readCost = List.copyOf(readCost);
    }

    /** A trial in which no read fans out. */
    public Trial(
            KeyTemplate template,
            Replay replay,
            long mergedKeys,
            long splitKeys,
            long unchangedKeys,
            List<Example> examples,
            List<ReadCost> readCost,
            WriteCost writeCost) {
        this(template, replay, mergedKeys, splitKeys, unchangedKeys, examples, readCost, writeCost, 1);
    }

    /**
     * The examples and the costs of reads are those of the busiest row type that the template changes. Throws a
     * {@code TemplateException} if the template names a column that the log does not have.
     */
    public static Trial of(AccessIndex index, KeyTemplate template, int nodes, Progress progress) {
        return new Trials(index, nodes, progress).of(template);
    }

    /** For a caller that keeps the rekeyed log, to draw it. */
    public static Trial of(AccessIndex index, Rekeyed rekeyed, int nodes, Progress progress) {
        return new Trials(index, nodes, progress).of(RekeyedReplay.borrowing(rekeyed, nodes, progress));
    }

    /**
     * How many times more of the same application traffic the cluster can take than under the logged key. The extra
     * work that the new key causes counts against it. None if the log is too small to replay.
     */
    public OptionalDouble gain(Replay before) {
        return effectiveNodes().isEmpty() || before.effectiveNodes().isEmpty()
                ? OptionalDouble.empty()
                : OptionalDouble.of(
                        effectiveNodes().getAsDouble() / before.effectiveNodes().getAsDouble() / workEach);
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

    /** {@code 2.9 times the traffic}; none if the log is too small to replay. */
    public Optional<String> describeGain(Replay before) {
        // A few slow periods hardly move the mean of a long log, so a key that ends them would seem to do nothing.
        boolean endsThem = hasASlowPeriod(before) && !hasASlowPeriod(replay);
        return gain(before).stream()
                .mapToObj(Figures::oneDecimal)
                .map(times -> endsThem && times.equals("1.0")
                        ? "this traffic with no slow period"
                        : times + " times the traffic")
                .findFirst();
    }

    private static boolean hasASlowPeriod(Replay replay) {
        return replay.periods().stream().anyMatch(Period::isSlow);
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
            cautions.add(Figures.counted(mergedKeys, "row") + (splitKeys > 0 ? ", or pieces of those that split," : "")
                    + " would merge into others.");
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
