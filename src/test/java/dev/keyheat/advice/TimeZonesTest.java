package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Regions whose days take turns, in a log too short to show a cycle. */
class TimeZonesTest {
    private static final int DRAWS = 90_000;
    private static final long HOUR = 3_600_000;
    private static final String ZONES = "as in different time zones";

    /** A region's load, as a multiple of that at its usual peak, some hours into the log. */
    private interface Load {
        double of(int region, double hours);
    }

    private static List<Finding> findings(int regions, int hours, Load load) {
        SplittableRandom random = new SplittableRandom(hours);
        try (AccessIndex index = TestLog.index(sink -> {
            for (long draw = 0; draw < DRAWS; draw++) {
                long millis = draw * hours * HOUR / DRAWS;
                int region = random.nextInt(regions);
                for (double left = load.of(region, (double) millis / HOUR); random.nextDouble() < left; left--) {
                    sink.accept(Logs.read(
                            millis, "zone" + (char) ('a' + region) + "/" + hex(mix(random.nextInt(1_500)), 10)));
                }
            }
        })) {
            return Advisor.diagnose(index, 10, Progress.NONE).findings();
        }
    }

    private static Load followingTheSun(int regions) {
        return (region, hours) ->
                0.1 + 0.9 * Math.max(0, Math.sin(((hours + region * 24.0 / regions) % 24 - 7) / 14 * Math.PI));
    }

    @ParameterizedTest
    @CsvSource({"2, 24", "3, 24", "3, 36", "4, 48"})
    void regionsThatFollowTheSunShareOneNote(int regions, int hours) {
        List<Finding> findings = findings(regions, hours, followingTheSun(regions));

        assertThat(findings).extracting(Finding::severity).containsOnly(Severity.NOTE);
        assertThat(findings)
                .filteredOn(finding -> finding.kind() == Kind.QUIET_RANGE || finding.kind() == Kind.HOT_RANGE)
                .singleElement()
                .satisfies(finding -> assertThat(finding.summary().toString()).contains(ZONES));
    }

    @Test
    void outagesAsLongAsNightsAreNoTimeZones() {
        assertThat(findings(3, 24, (region, hours) -> region < 2 && Math.abs(hours - 7 - 9 * region) < 4 ? 0.05 : 0.5))
                .map(finding -> finding.summary().toString())
                .filteredOn(summary -> summary.contains("is low from"))
                .hasSize(2);
    }

    @Test
    void aShortRushInOneRegionIsStillAWarning() {
        Load sun = followingTheSun(3);

        assertThat(findings(
                        3, 24, (region, hours) -> region == 0 && hours > 2 && hours < 3 ? 6 : sun.of(region, hours)))
                .filteredOn(finding -> finding.severity() == Severity.WARNING)
                .map(finding -> finding.summary().toString())
                .singleElement()
                .asString()
                .contains("zonea/");
    }
}
