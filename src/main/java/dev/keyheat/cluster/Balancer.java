package dev.keyheat.cluster;

import dev.keyheat.access.internal.Store;
import java.util.Arrays;
import java.util.PriorityQueue;

/** A way to place tablets on nodes, heaviest first. Of equally heavy tablets, the first in key order comes first. */
enum Balancer {
    /** Each goes to the least loaded node. */
    BY_WORK,

    /**
     * They are dealt to the nodes in turn. HBase evens out the number of regions and gives their load little weight, so
     * busy regions end up apart, but a server with a hot one is spared none of the others.
     */
    BY_COUNT;
    private static final long TABLET_BITS = (1 << 20) - 1;

    /** Of equally loaded nodes the one with fewer tablets comes first, so that idle tablets spread out too. */
    private record Node(double load, int tablets, int number) implements Comparable<Node> {
        @Override
        public int compareTo(Node other) {
            if (load != other.load) {
                return Double.compare(load, other.load);
            }
            return tablets != other.tablets ? tablets - other.tablets : number - other.number;
        }
    }

    static Balancer of(Store store) {
        return store == Store.HBASE ? BY_COUNT : BY_WORK;
    }

    /** The node of each tablet. */
    int[] place(double[] loads, int nodes) {
        // Loads sort as their bits do; the lowest bits make way for the tablet's number, to sort without boxing.
        long[] order = new long[loads.length];
        Arrays.setAll(order, t -> -(Double.doubleToLongBits(loads[t]) & ~TABLET_BITS) | t);
        Arrays.sort(order);
        PriorityQueue<Node> queue = new PriorityQueue<>(nodes);
        for (int node = 0; node < nodes; node++) {
            queue.add(new Node(0, 0, node));
        }
        int[] placed = new int[loads.length];
        for (long entry : order) {
            int tablet = (int) (entry & TABLET_BITS);
            Node least = queue.remove();
            placed[tablet] = least.number;
            queue.add(new Node(this == BY_WORK ? least.load + loads[tablet] : 0, least.tablets + 1, least.number));
        }
        return placed;
    }
}
