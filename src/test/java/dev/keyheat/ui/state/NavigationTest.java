package dev.keyheat.ui.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.ui.SmallLogs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class NavigationTest {
    private static final AccessIndex INDEX = AccessIndex.of(SmallLogs.even(100, 101), Progress.NONE);

    private final Navigation navigation = new Navigation();

    @BeforeEach
    void start() {
        navigation.start(Optional.of(INDEX));
    }

    @Test
    void zoomingKeepsThePointUnderThePointer() {
        navigation.zoomTo(region(0, 100, 0, 100));
        navigation.zoom(0.5, 0.2, 1, 0.25);

        assertThat(viewport()).isEqualTo(region(20, 40, 50, 100));
    }

    @Test
    void aRunOfWheelTurnsIsOneStepBack() {
        navigation.zoomTo(region(10, 90, 10, 90));
        for (int turn = 0; turn < 5; turn++) {
            navigation.zoom(0.75, 0.75, 0.5, 0.5);
        }

        navigation.back();
        assertThat(viewport()).isEqualTo(region(10, 90, 10, 90));
        navigation.back();
        assertThat(viewport()).isEqualTo(INDEX.bulk());
        assertThat(navigation.canGoBack().getValue()).isFalse();
    }

    @Test
    void aMoveThatChangesNothingIsNoStep() {
        navigation.zoom(2, 2, 0.5, 0.5);
        navigation.reset();

        assertThat(navigation.canGoBack().getValue()).isFalse();
    }

    @Test
    void aPanIsMeasuredFromWhereTheDragBeganAndStopsAtTheEdge() {
        navigation.zoomTo(region(10, 30, 10, 30));
        Place from = navigation.viewport().getValue().orElseThrow();

        navigation.pan(from, 0.5, 1);
        navigation.pan(from, 1, 0.5);
        assertThat(viewport()).isEqualTo(region(20, 40, 30, 50));
        navigation.pan(from, -9, 9);
        assertThat(viewport()).isEqualTo(region(80, 100, 0, 20));
    }

    @Test
    void goingToOneKeyShowsItAmongItsNeighbours() {
        navigation.goTo(KeyRange.of(50));

        assertThat(viewport().keys()).isEqualTo(new KeyRange(43, 58));
        assertThat(navigation.selection().getValue().map(Place::region))
                .contains(new Region(KeyRange.of(50), INDEX.bulk().time()));
    }

    @Test
    void aPickGoesToTheFirstExplainerThatTakesIt() {
        List<String> asked = new ArrayList<>();
        for (String name : List.of("declines", "takes", "comes late")) {
            navigation.onPick(region -> asked.add(name) && !name.equals("declines"));
        }
        navigation.pick(region(1, 2, 3, 4));

        assertThat(asked).containsExactly("declines", "takes");
    }

    @Test
    void inALaterStateOfTheLogAZoomStaysAndTheWholeGrows() {
        AccessIndex later = AccessIndex.of(SmallLogs.even(150, 200), Progress.NONE);
        navigation.zoomTo(region(10, 30, 10, 30));
        navigation.carryOver(later);

        assertThat(navigation.viewport().getValue()).contains(new Place(later, region(10, 30, 10, 30)));
        navigation.back();
        assertThat(viewport()).isEqualTo(later.bulk());
    }

    @Test
    void noMoveLeavesTheLogOrEmptiesTheViewport() {
        Random random = new Random(1);
        for (int move = 0; move < 2_000; move++) {
            if (random.nextBoolean()) {
                navigation.zoom(
                        Math.exp(2 * random.nextGaussian()),
                        Math.exp(2 * random.nextGaussian()),
                        random.nextDouble(),
                        random.nextDouble());
            } else {
                navigation.pan(
                        navigation.viewport().getValue().orElseThrow(),
                        3 * random.nextGaussian(),
                        3 * random.nextGaussian());
            }
            assertThat(viewport().span(INDEX.whole())).isEqualTo(INDEX.whole());
            assertThat(viewport().keys().size()).isPositive();
            assertThat(viewport().time().length()).isGreaterThanOrEqualTo(INDEX.clockStep());
        }
    }

    private Region viewport() {
        return navigation.viewport().getValue().orElseThrow().region();
    }

    private static Region region(int fromKey, int toKey, long fromSecond, long toSecond) {
        return new Region(
                new KeyRange(fromKey, toKey),
                new TimeRange(TestLog.START + 1_000 * fromSecond, TestLog.START + 1_000 * toSecond));
    }
}
