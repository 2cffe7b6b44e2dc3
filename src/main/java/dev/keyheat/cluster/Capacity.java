package dev.keyheat.cluster;

import dev.keyheat.access.LogInfo;
import dev.keyheat.access.internal.StoreChoice;
import dev.keyheat.cluster.internal.Work;

/** What one node can serve, if it does nothing but read or nothing but write. A scan is a read, a delete a write. */
public record Capacity(String name, double readsASecond, double writesASecond) {
    /** Google's figures for a Bigtable node with rows of 1 KB. */
    public static final Capacity SSD = new Capacity("SSD", 17_000, 14_000);

    public static final Capacity HDD = new Capacity("HDD", 500, 10_000);

    /** What AWS gives for each partitioned prefix of a bucket. */
    public static final Capacity S3_PREFIX = new Capacity("S3 prefix", 5_500, 3_500);

    /** No limit is known, so no node is ever called full and no headroom is claimed. */
    public static final Capacity UNKNOWN = new Capacity("unknown", Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);

    /** Google's figure for scans on an HDD node, which are nearly as fast as on SSD though its reads are not. */
    private static final double HDD_BYTES_A_SECOND = 180e6;

    public Capacity {
        if (!(readsASecond > 0 && writesASecond > 0)) {
            throw new IllegalArgumentException("A node's capacity must be more than 0 requests a second");
        }
    }

    public static Capacity custom(double requestsASecond) {
        return new Capacity("custom", requestsASecond, requestsASecond);
    }

    /** What a log's store publishes; {@link #UNKNOWN} if nothing, and for a web log. */
    public static Capacity publishedFor(LogInfo info) {
        return switch (info.store()) {
            case BIGTABLE -> info.storeChoice().basis() == StoreChoice.Basis.WEB_LOG ? UNKNOWN : SSD;
            case S3 -> S3_PREFIX;
            case HBASE, REDIS, HASHED -> UNKNOWN;
        };
    }

    public boolean isKnown() {
        return !equals(UNKNOWN);
    }

    /** The seconds that one node needs for some requests, and for the work of their bytes and rows. */
    double secondsFor(double reads, double writes, double transfer) {
        double transferASecond = equals(HDD) ? HDD_BYTES_A_SECOND / Work.BYTES_A_REQUEST : readsASecond;
        return reads / readsASecond + writes / writesASecond + transfer / transferASecond;
    }
}
