package dev.keyheat.hbase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.Store;
import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.Replay;
import dev.keyheat.cluster.Tick;
import dev.keyheat.hbase.LiveTable.Request;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.simulate.Scenarios;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the model of HBase against a real cluster, by the method in docs/cluster-model.md. */
class HbaseModelTest {
    private static final int SERVERS = Integer.getInteger("servers", 4);
    private static final List<String> SCENARIOS = List.of(
            "fleet-timestamp-first",
            "fleet-type-first",
            "fleet-vehicle-first",
            "sequential-ids",
            "sequential-ids-salted",
            "sequential-ids-reversed",
            "hot-row",
            "hot-tenant",
            "shop-row-types",
            "periodic-load");

    /** Regions are half full to full, so this limit ends with about the model's 16 a server. */
    private static final int FULL_REGIONS_A_SERVER = 12;

    /** HBase's balancer draws at random, so runs differ by a few percent. A wrong model of it is off by far more. */
    private static final int MOST_PERCENT_OFF = 15;

    private static final List<String> TABLE = new ArrayList<>(
            List.of("| Scenario | Regions | Measured | Predicted | Off by |", "| --- | --- | --- | --- | --- |"));

    private static MiniCluster cluster;

    @BeforeAll
    static void startHbase(@TempDir Path folder) throws Exception {
        cluster = new MiniCluster(folder, SERVERS);
    }

    @AfterAll
    static void printTheTableAndStopHbase() throws IOException {
        System.out.println("Effective nodes of " + SERVERS + "\n" + String.join("\n", TABLE));
        cluster.close();
    }

    static List<String> scenarios() {
        return List.of(
                System.getProperty("scenarios", String.join(",", SCENARIOS)).split(",", -1));
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void predictsTheEffectiveNodes(String scenario) throws Exception {
        try (AccessIndex index = AccessIndex.of(Scenarios.named(scenario), Progress.NONE);
                LiveTable table = new LiveTable(
                        cluster, scenario, index.keys() / (FULL_REGIONS_A_SERVER * SERVERS), index.longestKey())) {
            Replay replay = Replay.of(index.withStore(Store.HBASE), SERVERS, Progress.NONE);
            NavigableMap<Long, List<Request>> requests = byTick(index, replay);
            table.send(rowsThereBefore(index));
            table.settle();
            table.send(requests.firstEntry().getValue());

            // The real table starts as one region and the model's does not, so only the later half is compared.
            List<Period> periods = replay.periods();
            long all = 0;
            long measuredBusiest = 0;
            double predictedBusiest = 0;
            for (int period = 0; period < periods.size(); period++) {
                table.settle();
                for (Tick tick : periods.get(period).ticks()) {
                    List<Request> sent = requests.get(tick.time().start());
                    long[] taken = table.send(sent);
                    if (period >= periods.size() / 2) {
                        all += Arrays.stream(taken).sum();
                        measuredBusiest += Arrays.stream(taken).max().orElseThrow();
                        predictedBusiest += tick.load(tick.busiestNode());
                    }
                }
            }
            long logged = periods.stream()
                    .skip(periods.size() / 2)
                    .mapToLong(Period::load)
                    .sum();
            double measured = (double) all / (double) measuredBusiest;
            double predicted = (double) logged / predictedBusiest;
            TABLE.add(String.format(
                    Locale.ROOT,
                    "| `%s` | %d | %.2f | %.2f | %+.0f%% |",
                    scenario,
                    table.regions(),
                    measured,
                    predicted,
                    100 * (predicted / measured - 1)));
            // A whole run takes minutes, so each row shows as it comes.
            System.out.println(TABLE.get(TABLE.size() - 1));

            assertThat(all).as("requests that HBase counted").isCloseTo(logged, withinPercentage(1));
            assertThat(predicted).isCloseTo(measured, withinPercentage(MOST_PERCENT_OFF));
        }
    }

    /** By the start of each tick. The first entry is the warm-up. */
    private static NavigableMap<Long, List<Request>> byTick(AccessIndex index, Replay replay) {
        NavigableMap<Long, List<Request>> requests = new TreeMap<>();
        requests.put(Long.MIN_VALUE, new ArrayList<>());
        replay.ticks().forEach(tick -> requests.put(tick.time().start(), new ArrayList<>()));
        index.inTimeOrder(
                access -> {
                    for (long copy = 0; copy < access.count(); copy++) {
                        requests.floorEntry(access.time())
                                .getValue()
                                .add(new Request(access.operation(), access.key()));
                    }
                },
                Progress.NONE);
        return requests;
    }

    /** A write for each row that the log uses without writing it first. */
    private static List<Request> rowsThereBefore(AccessIndex index) {
        return IntStream.range(0, index.keys())
                .filter(rank -> index.operation(index.firstRecord(rank)) != Operation.WRITE)
                .mapToObj(rank -> new Request(Operation.WRITE, index.key(rank)))
                .toList();
    }
}
