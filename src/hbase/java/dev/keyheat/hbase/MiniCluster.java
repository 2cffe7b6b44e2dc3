package dev.keyheat.hbase;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HBaseTestingUtility;
import org.apache.hadoop.hbase.StartMiniClusterOption;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.regionserver.HRegionServer;

/** A real HBase master and region servers in this process, on local files and the loopback address. */
final class MiniCluster implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";
    private static final List<String> ADDRESSES = List.of(
            "hbase.master.ipc.address",
            "hbase.master.hostname",
            "hbase.regionserver.ipc.address",
            "hbase.unsafe.regionserver.hostname",
            "hbase.zookeeper.quorum",
            "hbase.zookeeper.property.clientPortAddress");

    /** These suit small regions and a short run. The balancer keeps its default weights. */
    private static final Map<String, String> SETTINGS = Map.ofEntries(
            Map.entry("hbase.master.info.port", "-1"),
            Map.entry("hbase.regionserver.info.port", "-1"),
            Map.entry("hbase.unsafe.stream.capability.enforce", "false"),
            Map.entry("hbase.wal.provider", "filesystem"),
            Map.entry("hbase.table.sanity.checks", "false"),
            Map.entry("hbase.master.loadbalance.bytable", "true"),
            Map.entry("hbase.master.balancer.stochastic.maxRunningTime", "500"),
            Map.entry("hbase.regionserver.msginterval", "200"),
            Map.entry("hbase.client.pause", "20"),
            Map.entry("hbase.client.retries.number", "40"),
            Map.entry("hbase.procedure.remote.dispatcher.delay.msec", "10"),
            Map.entry("hbase.hregion.memstore.mslab.enabled", "false"),
            Map.entry("hfile.block.cache.size", "0.05"));

    private final HBaseTestingUtility hbase;
    private final Admin admin;

    MiniCluster(Path folder, int servers) throws Exception {
        System.setProperty("test.build.data.basedirectory", folder.toString());
        Configuration settings = HBaseConfiguration.create();
        ADDRESSES.forEach(name -> settings.set(name, LOOPBACK));
        SETTINGS.forEach(settings::set);
        hbase = new HBaseTestingUtility(settings);
        hbase.startMiniZKCluster();
        hbase.startMiniHBaseCluster(
                StartMiniClusterOption.builder().numRegionServers(servers).build());
        admin = hbase.getAdmin();
    }

    Admin admin() {
        return admin;
    }

    Connection connection() throws IOException {
        return hbase.getConnection();
    }

    List<HRegionServer> servers() {
        return hbase.getMiniHBaseCluster().getRegionServerThreads().stream()
                .map(thread -> thread.getRegionServer())
                .toList();
    }

    /** Whether the master is splitting or moving any region. */
    boolean isBusy() {
        var master = hbase.getMiniHBaseCluster().getMaster();
        return master.getAssignmentManager().hasRegionsInTransition()
                || !master.getMasterProcedureExecutor().getActiveProcIds().isEmpty();
    }

    @Override
    public void close() throws IOException {
        hbase.shutdownMiniHBaseCluster();
        hbase.shutdownMiniZKCluster();
    }
}
