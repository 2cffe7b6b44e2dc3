package dev.keyheat.cluster.internal;

import dev.keyheat.cluster.Replay;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** How a replay's load fell on its nodes. */
public final class NodeShares {
    private NodeShares() {}

    /** Each node's part of the whole work; none if there was too little to replay. */
    public static List<Double> of(Replay replay) {
        double[] loads =
                IntStream.range(0, replay.nodes()).mapToDouble(replay::work).toArray();
        double total = Arrays.stream(loads).sum();
        return total > 0 ? Arrays.stream(loads).mapToObj(load -> load / total).toList() : List.of();
    }
}
