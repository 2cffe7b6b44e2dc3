package dev.keyheat.advice;

import static dev.keyheat.advice.Logs.second;
import static dev.keyheat.advice.Logs.vehicle;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.advice.ReadCost.Cost;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.template.KeyTemplate;
import org.junit.jupiter.api.Test;

class TrialTest {
    /** 500 vehicles, each reporting once a second for 16 s. */
    private static final AccessIndex FLEET = Logs.of(8_000, TrialTest::report);

    private static Access report(int i) {
        return Logs.write(i / 500 * 1_000L, second(i / 500 * 1_000L) + "#" + vehicle(i % 500));
    }

    private static Trial trial(AccessIndex index, String template) {
        return Trial.of(index, KeyTemplate.parse(template), 5, Progress.NONE);
    }

    @Test
    void swappingSegmentsTradesOneReadForTheOther() {
        Trial trial = trial(FLEET, "{2}#{1}");

        assertThat(trial.effectiveNodes().orElseThrow()).isCloseTo(5, within(0.05));
        assertThat(trial.cautions()).isEmpty();
        assertThat(trial.readCost(Query.POINT).after()).isEqualTo(new Cost(1, 1));
        assertThat(trial.readCost(Query.ENTITY_RANGE))
                .isEqualTo(new ReadCost(Query.ENTITY_RANGE, new Cost(9, 9), new Cost(1, 9)));
        assertThat(trial.readCost(Query.MOMENT))
                .isEqualTo(new ReadCost(Query.MOMENT, new Cost(1, 500), new Cost(500, 500)));
        assertThat(ReadCost.describe(trial.readCost(Query.LOGGED_SCANS).after()))
                .isEqualTo("unknown");
        assertThat(trial.examples().get(1))
                .isEqualTo(new Trial.Example(
                        RowKey.of("2025-01-15-10:00:08#vehicle_00000"),
                        RowKey.of("vehicle_00000#2025-01-15-10:00:08")));
    }

    @Test
    void aKeyThatTellsOnlyTheHourIsReadByWholeHours() {
        // 40 vehicles write 50 rows an hour for five hours. The middle half of that touches three of them.
        AccessIndex hourly = Logs.of(10_000, i -> {
            String hour = second(1_800L * i).substring(0, "2025-01-15-10".length());
            return Logs.write(1_800L * i, vehicle(i % 40) + "#" + hour + "#" + Encodings.hex(Encodings.mix(i), 8));
        });

        assertThat(trial(hourly, "{2}#{1}#{3}").readCost(Query.ENTITY_RANGE))
                .isEqualTo(new ReadCost(Query.ENTITY_RANGE, new Cost(1, 150), new Cost(3, 150)));
        assertThat(trial(hourly, "{2}#{1}#{3}").readCost(Query.MOMENT))
                .isEqualTo(new ReadCost(Query.MOMENT, new Cost(40, 2_000), new Cost(1, 2_000)));
    }

    @Test
    void aSaltCostsARequestABucket() {
        Trial hashed = trial(FLEET, "{key|salt:8}#{key}");
        assertThat(hashed.readCost(Query.POINT).after()).isEqualTo(new Cost(1, 1));
        assertThat(hashed.readCost(Query.MOMENT).after()).isEqualTo(new Cost(8, 500));
        assertThat(hashed.writeCost().describe())
                .isEqualTo("Keys go from 33 to 35 bytes. Writers must compute a CRC-32 for each key.");

        assertThat(trial(FLEET, "{random:8}#{key}").readCost(Query.POINT).after())
                .isEqualTo(new Cost(8, 1));
    }

    @Test
    void theLengthOfKeysIsThatOfThoseThatChange() {
        String row = FLEET.key(0).toString();

        assertThat(trial(FLEET, "{row:" + row + "} {key}#{random:4}")
                        .writeCost()
                        .describe())
                .startsWith("Keys go from 33 to 35 bytes.");
    }

    @Test
    void droppingASegmentWarnsOfMergedRows() {
        assertThat(trial(FLEET, "{2}").cautions()).containsExactly("7,500 rows would merge into others.");
    }

    @Test
    void theLogsOwnScansAreCostedUnderBothKeys() {
        Scan oneSecond = new Scan(RowKey.of(second(4_000)), Access.UNKNOWN, Access.UNKNOWN, "");
        AccessIndex scanned = Logs.of(
                8_001,
                i -> i < 8_000
                        ? report(i)
                        : TestLog.access(9_000, Operation.SCAN, second(3_000) + "#" + vehicle(0))
                                .scan(oneSecond));

        assertThat(trial(scanned, "{2}#{1}").readCost(Query.LOGGED_SCANS))
                .isEqualTo(new ReadCost(Query.LOGGED_SCANS, new Cost(1, 500), new Cost(500, 500)));
    }
}
