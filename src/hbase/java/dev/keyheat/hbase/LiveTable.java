package dev.keyheat.hbase;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Durability;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Row;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.regionserver.ConstantSizeRegionSplitPolicy;
import org.apache.hadoop.hbase.regionserver.HRegion;
import org.apache.hadoop.hbase.regionserver.HRegionServer;
import org.apache.hadoop.hbase.regionserver.HStore;

/** A table on the mini cluster. It starts as one region, and HBase alone decides where it splits and what moves. */
final class LiveTable implements AutoCloseable {
    /** One request for one row. */
    record Request(Operation operation, RowKey key) {}

    private static final byte[] FAMILY = "f".getBytes(UTF_8);
    private static final int LEAST_VALUE_BYTES = 200;

    /** A file has some 5 KB of its own, which must not be what fills a region. A table of few rows gets larger ones. */
    private static final int LEAST_REGION_BYTES = 32_000;

    /** What a cell takes in a file beside its key and its value. */
    private static final int CELL_OVERHEAD = 25;

    /** A region is split at a block's edge, so it must have many blocks. */
    private static final int BLOCK_BYTES = 1_024;

    private static final long POLL_MILLIS = 150;

    private final MiniCluster cluster;
    private final TableName name;
    private final Table table;
    private final byte[] value;
    private final long splitBytes;

    /** A region is a new object each time that it opens, and counts its requests from 0. */
    private final IdentityHashMap<HRegion, Long> counted = new IdentityHashMap<>();

    /** A region splits when it holds more than so many rows, whose keys have the given length. */
    LiveTable(MiniCluster cluster, String title, long rowsARegion, int keyLength) throws IOException {
        this.cluster = cluster;
        name = TableName.valueOf(title);
        value = new byte[(int) Math.max(LEAST_VALUE_BYTES, LEAST_REGION_BYTES / rowsARegion)];
        splitBytes = rowsARegion * (keyLength + value.length + CELL_OVERHEAD);
        cluster.admin()
                .createTable(TableDescriptorBuilder.newBuilder(name)
                        .setColumnFamily(ColumnFamilyDescriptorBuilder.newBuilder(FAMILY)
                                .setBlocksize(BLOCK_BYTES)
                                .build())
                        .setRegionSplitPolicyClassName(ConstantSizeRegionSplitPolicy.class.getName())
                        .setMaxFileSize(splitBytes)
                        .setDurability(Durability.SKIP_WAL)
                        .build());
        table = cluster.connection().getTable(name);
    }

    /** Sends some requests, and gives how many each server took, by its regions' own counters. */
    long[] send(List<Request> requests) throws IOException, InterruptedException {
        takenSinceLastAsked();
        List<Row> rows = new ArrayList<>();
        for (Request request : requests) {
            rows.add(
                    switch (request.operation()) {
                        case READ -> new Get(request.key().toBytes());
                        case WRITE -> new Put(request.key().toBytes()).addColumn(FAMILY, FAMILY, value);
                        case DELETE -> new Delete(request.key().toBytes());
                        case SCAN -> throw new IllegalArgumentException("HBase counts a scan's rows, not the scan");
                    });
        }
        table.batch(rows, new Object[rows.size()]);
        return takenSinceLastAsked();
    }

    /** Gives HBase the time that a real table's slow growth would: to flush, to split what is too large, to balance. */
    void settle() throws IOException, InterruptedException {
        int before = 0;
        while (regions() > before) {
            before = regions();
            if (splitLargeRegions()) {
                awaitQuiet();
            }
        }
        cluster.admin().balance();
        awaitQuiet();
        // A client that goes by what it knew of regions before can use up its retries on those that have moved.
        cluster.connection().clearRegionLocationCache();
    }

    int regions() {
        return cluster.servers().stream()
                .mapToInt(server -> server.getRegions(name).size())
                .sum();
    }

    @Override
    public void close() throws IOException {
        table.close();
        cluster.admin().disableTable(name);
        cluster.admin().deleteTable(name);
    }

    private boolean splitLargeRegions() throws IOException {
        boolean any = false;
        for (HRegionServer server : cluster.servers()) {
            for (HRegion region : server.getRegions(name)) {
                HStore store = region.getStore(FAMILY);
                if (store.getSize() + region.getMemStoreDataSize() > splitBytes) {
                    // Old versions of a row do not count, and a region cannot split while it shares its parent's files.
                    region.flush(true);
                    region.compact(true);
                    store.closeAndArchiveCompactedFiles();
                    any |= server.getCompactSplitThread().requestSplit(region);
                }
            }
        }
        return any;
    }

    /** A split that a server has asked for takes a moment to reach the master. */
    private void awaitQuiet() throws InterruptedException {
        do {
            Thread.sleep(POLL_MILLIS);
        } while (cluster.isBusy());
    }

    private long[] takenSinceLastAsked() {
        List<HRegionServer> servers = cluster.servers();
        long[] taken = new long[servers.size()];
        for (int server = 0; server < taken.length; server++) {
            for (HRegion region : servers.get(server).getRegions(name)) {
                long now = region.getReadRequestsCount() + region.getWriteRequestsCount();
                taken[server] += now - counted.getOrDefault(region, 0L);
                counted.put(region, now);
            }
        }
        return taken;
    }
}
