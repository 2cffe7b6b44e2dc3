package dev.keyheat.advice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.contrast.Standout;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Every planted shape gets a finding that is right about it, and nothing else does. {@code -Dtables=N} tries more. */
class PlantedShapesTest {
    private static final int FIRST = Integer.getInteger("first", 0);
    private static final int TABLES = Integer.getInteger("tables", 5);

    /** How far a finding's edges may be off: a part of the shape's keys, and of the log's length. */
    private static final double KEYS_OFF = 0.1;

    private static final double TIME_OFF = 0.02;

    /** A long run meets the odd borderline shape. The build's few tables must have no fault at all. */
    private static final int TABLES_A_FAULT = 50;

    @Test
    void everyPlantedShapeIsFoundAndNoneInvented() {
        List<String> missed = new ArrayList<>();
        List<String> inexact = new ArrayList<>();
        List<String> invented = new ArrayList<>();
        int planted = 0;
        int calm = 0;
        for (int seed = FIRST; seed < FIRST + TABLES; seed++) {
            PlantedLog log = new PlantedLog(seed);
            planted += log.plants.size();
            calm += log.plants.isEmpty() ? 1 : 0;
            try (AccessIndex index = log.index()) {
                List<Finding> left = new ArrayList<>(
                        Advisor.diagnose(index, 10, Progress.NONE).findings());
                for (PlantedLog.Plant plant : log.plants) {
                    Region truth = region(index, log, plant);
                    Optional<Finding> found = left.stream()
                            .filter(one -> plant.sort().isNamedBy(one.kind()) && one.overlaps(truth))
                            .findFirst();
                    found.ifPresentOrElse(left::remove, () -> missed.add(log + ": " + plant));
                    found.flatMap(one -> fault(log, plant, truth, one))
                            .ifPresent(fault -> inexact.add(log + ": " + plant + ": " + fault));
                }
                left.forEach(finding -> invented.add(log + ": " + finding.kind() + " " + finding.summary()));
            }
        }
        System.out.printf(
                "%d tables, %d of them calm: %d of %d shapes found, %d of those inexactly; %d invented%n",
                TABLES, calm, planted - missed.size(), planted, inexact.size(), invented.size());
        Map.of("missed", missed, "inexact", inexact, "invented", invented)
                .forEach((how, all) -> all.forEach(one -> System.out.println(how + ": " + one)));

        assertThat(planted).isPositive();
        assertThat(List.of(missed.size(), inexact.size(), invented.size()))
                .as("missed, inexact and invented, which are printed above")
                .allMatch(faults -> faults <= TABLES / TABLES_A_FAULT);
    }

    private static Region region(AccessIndex index, PlantedLog log, PlantedLog.Plant plant) {
        KeyRange keys = plant.sort() == PlantedLog.Sort.TAIL
                ? index.keysWithPrefix(RowKey.of(PlantedLog.TAIL_PREFIX))
                : new KeyRange(
                        index.rankOf(RowKey.ofEscaped(log.key(plant.fromRow()))),
                        index.rankOf(RowKey.ofEscaped(log.key(plant.toRow()))));
        return new Region(keys, new TimeRange(TestLog.START + plant.start(), TestLog.START + plant.end()));
    }

    private static Optional<String> fault(PlantedLog log, PlantedLog.Plant plant, Region truth, Finding finding) {
        Region extent = finding.extent();
        int keysOff = Math.abs(extent.keys().from() - truth.keys().from())
                + Math.abs(extent.keys().to() - truth.keys().to());
        if (keysOff > KEYS_OFF * truth.keys().size()) {
            return Optional.of(extent.keys() + " for " + truth.keys());
        } else if ((double) Math.abs(extent.time().start() - truth.time().start()) > TIME_OFF * (double) log.length) {
            return Optional.of("starts at " + (extent.time().start() - TestLog.START));
        } else if (finding.impact().ongoing() != (plant.end() == log.length)) {
            return Optional.of("ongoing is " + finding.impact().ongoing());
        }
        List<String> who = finding.standsOut().stream()
                .filter(one -> one.role() == Standout.Role.WHO)
                .map(one -> one.value().toString())
                .toList();
        return who.equals(plant.share() > 0 ? List.of(plant.client()) : List.of())
                ? Optional.empty()
                : Optional.of("stands out: " + who);
    }
}
