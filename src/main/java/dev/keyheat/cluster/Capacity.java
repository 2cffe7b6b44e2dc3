package dev.keyheat.cluster;

/** What one node can serve, if it does nothing but read or nothing but write. A scan is a read, a delete a write. */
public record Capacity(String name, double readsASecond, double writesASecond) {
    /** Google's figures for a Bigtable node with rows of 1 KB. */
    public static final Capacity SSD = new Capacity("SSD", 17_000, 14_000);

    public static final Capacity HDD = new Capacity("HDD", 500, 10_000);

    public Capacity {
        if (!(readsASecond > 0 && writesASecond > 0)) {
            throw new IllegalArgumentException("A node's capacity must be more than 0 requests a second");
        }
    }

    public static Capacity custom(double requestsASecond) {
        return new Capacity("custom", requestsASecond, requestsASecond);
    }
}
