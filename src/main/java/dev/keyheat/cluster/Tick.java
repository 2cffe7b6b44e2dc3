package dev.keyheat.cluster;

import dev.keyheat.access.TimeRange;

/** A run of whole seconds, and what each node took in it. The node with the most work sets the pace of a tick. */
public final class Tick {
    // The parts of a load. A scan is one access however many tablets it touches, and a read at each. Transfer is the
    // work of bytes and rows.
    static final int ACCESSES = 0;
    static final int READS = 1;
    static final int WRITES = 2;
    static final int TRANSFER = 3;
    static final int PARTS = 4;

    private final TimeRange time;
    private final double seconds;

    /** By node, then by part. */
    private final double[] loads;

    Tick(TimeRange time, double seconds, double[] loads) {
        this.time = time;
        this.seconds = seconds;
        this.loads = loads;
    }

    /** It runs up to the next tick's start. */
    public TimeRange time() {
        return time;
    }

    /** The accesses that a node took. Nodes count from 0. */
    public double load(int node) {
        return part(node, ACCESSES);
    }

    /** The work that a node did, in requests for one small row. With no sizes and no scans it is {@link #load}. */
    public double work(int node) {
        return part(node, READS) + part(node, WRITES) + part(node, TRANSFER);
    }

    /** A node's accesses a second. This means nothing where line order is the clock. */
    public double rate(int node) {
        return load(node) / seconds;
    }

    /** A node's {@link #work} a second. */
    public double workRate(int node) {
        return work(node) / seconds;
    }

    /** How full a node was: 1 is all that it can serve of this tick's mix of reads, writes and bytes. */
    public double utilisation(int node, Capacity capacity) {
        return capacity.secondsFor(part(node, READS), part(node, WRITES), part(node, TRANSFER)) / seconds;
    }

    /** The node with the most work. */
    public int busiestNode() {
        int busiest = 0;
        for (int node = 1; node < loads.length / PARTS; node++) {
            if (work(node) > work(busiest)) {
                busiest = node;
            }
        }
        return busiest;
    }

    double seconds() {
        return seconds;
    }

    private double part(int node, int part) {
        return loads[PARTS * node + part];
    }
}
