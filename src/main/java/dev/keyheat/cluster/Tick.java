package dev.keyheat.cluster;

import dev.keyheat.access.TimeRange;

/** A run of whole seconds, and what each node took in it. The busiest node sets the pace of a tick. */
public final class Tick {
    private final TimeRange time;
    private final double seconds;
    private final double[] reads;
    private final double[] writes;

    Tick(TimeRange time, double seconds, double[] reads, double[] writes) {
        this.time = time;
        this.seconds = seconds;
        this.reads = reads;
        this.writes = writes;
    }

    /** It runs up to the next tick's start. */
    public TimeRange time() {
        return time;
    }

    /** The accesses that a node took. Nodes count from 0. */
    public double load(int node) {
        return reads[node] + writes[node];
    }

    /** A node's accesses a second. This means nothing where line order is the clock. */
    public double rate(int node) {
        return load(node) / seconds;
    }

    /** How full a node was: 1 is all that it can serve of this tick's mix of reads and writes. */
    public double utilisation(int node, Capacity capacity) {
        return (reads[node] / capacity.readsASecond() + writes[node] / capacity.writesASecond()) / seconds;
    }

    public int busiestNode() {
        int busiest = 0;
        for (int node = 1; node < reads.length; node++) {
            if (load(node) > load(busiest)) {
                busiest = node;
            }
        }
        return busiest;
    }
}
