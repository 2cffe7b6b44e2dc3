package dev.keyheat.ui.cluster;

import dev.keyheat.access.LogInfo;

/** What the Cluster pane says of each store's model. */
final class StoreWords {
    private StoreWords() {}

    /** Why the log is judged as its store; empty if it names it. */
    static String basis(LogInfo info) {
        return switch (info.storeChoice().basis()) {
            case NAMED -> "";
            case ASSUMED ->
                "The log names no store, so it is judged as " + info.store().inSentence() + ".";
            case WEB_LOG ->
                "A web log is judged as if its paths were keys in "
                        + info.store().inSentence() + ".";
        };
    }

    /** How the model splits and places keys, and where a real cluster may differ. */
    static String model(LogInfo info) {
        String own = switch (info.placedAs()) {
            case BIGTABLE ->
                "It cuts tablets from past work, never splits a row, and moves tablets at no cost. Google publishes"
                        + " no timing for splits, so a real cluster may do worse.";
            case HBASE ->
                "It cuts regions by size and not by load, so a hot range that stays put stays hot, and it gives"
                        + " each node as many regions as the next.";
            case REDIS ->
                "A key's slot is the CRC-16 of its hash tag, or of all of it. It never splits a slot, and moves"
                        + " slots at no cost. A real cluster moves them only when told to.";
            case S3 ->
                "Each node stands for a partition of the bucket, and a busy prefix is split after half an hour."
                        + " AWS publishes neither the partitions nor the timing.";
            case HASHED -> "It places keys by a hash, never splits a row, and moves slots at no cost.";
        };
        return "This is a model. " + own + " The log's first period only warms it up.";
    }
}
