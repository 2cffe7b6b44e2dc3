package dev.keyheat.heatmap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.filter.ConditionParser;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class PictureTest {
    @Test
    void aPictureNamesItsMetricSourceKeysTimesAndScale() {
        assertThat(paint(hotRow(), KeyStyle.TEXT, new Box(0, 0, 1280, 720)).texts)
                .contains("Operations by row key and time", "Row key", "2025-01-15 UTC", "10:00:00")
                .anyMatch(text -> text.startsWith("Operations per band per "))
                .anyMatch(text -> text.contains(" accesses  ·  "))
                .anyMatch(text -> text.matches("product#\\S+ {2}[\\d.]+%"));
    }

    @Test
    void aRedactedPictureHoldsNoTextOfAnyKey() {
        assertThat(paint(hotRow(), KeyStyle.REDACTED, new Box(0, 0, 1280, 720)).texts)
                .noneMatch(text -> text.contains("product"))
                .anyMatch(text -> text.startsWith("xxxxxxx#"));
    }

    @Test
    void aHotRowIsNamedBesideItsLineAndNotAtTheEndOfTheLog() {
        Random random = new Random(1);
        AccessIndex index = TestLog.index(sink -> IntStream.range(0, 20_000)
                .forEach(i -> sink.accept(TestLog.access(
                        i * 3L,
                        Operation.READ,
                        i < 6_000 && i % 2 == 0 ? "product#555x" : "product#" + (100 + random.nextInt(900))))));
        Transcript painted = paint(index, KeyStyle.TEXT, new Box(0, 0, 1280, 720));

        assertThat(tagsIn(painted))
                .singleElement()
                .satisfies(tag -> assertThat(
                                painted.places.get(painted.texts.indexOf(tag)).right())
                        .isLessThan(640));
    }

    @Test
    void rowsThatAFilterLeavesAreNotHotForStandingAlone() {
        AccessIndex frame = TestLog.index(sink -> IntStream.range(0, 20_000)
                .forEach(i -> sink.accept(TestLog.access(
                        i * 3L, i % 50 < 5 ? Operation.WRITE : Operation.READ, "product#" + (100 + i % 50)))));
        AccessIndex writes = frame.where(ConditionParser.parse("operation=write"), ZoneOffset.UTC, Progress.NONE);
        Grid grid = Grid.toDraw(frame, writes, GridSpec.of(frame), Progress.NONE);

        assertThat(tagsIn(paint(grid, KeyStyle.TEXT, new Box(0, 0, 1280, 720)))).isEmpty();
    }

    private static List<String> tagsIn(Transcript painted) {
        return painted.texts.stream()
                .filter(text -> text.matches("product#\\S+ {2}[\\d.]+%"))
                .toList();
    }

    @Test
    void aPointerThatJustMissesAThinHotBandStillFindsIt() {
        AccessIndex index = hotRow();
        Grid grid = Grid.of(
                index, GridSpec.of(index).withBuckets(300, GridSpec.AUTOMATIC, GridSpec.AUTOMATIC), Progress.NONE);
        Layout layout =
                new Layout(Heatmap.of(grid, 0, Look.of(Palette.LIGHT)), new Box(0, 0, 800, 450), Layout.Trim.BARE);
        KeyRange hot = index.keysWithPrefix(RowKey.ofEscaped("product#555"));
        Box line = layout.boxOf(new Region(hot, index.time()));

        assertThat(layout.regionAt(400, line.y() - 2).map(Region::keys)).contains(hot);
        assertThat(layout.regionAt(400, line.bottom() + 2).map(Region::keys)).contains(hot);
        assertThat(layout.regionAt(400, line.bottom() + 6)).contains(layout.cellNear(400, line.bottom() + 6));
    }

    @Test
    void aWideShapesMarkKeepsOffALineThatHasItsOwn() {
        AccessIndex index = hotRow();
        Grid grid = Grid.of(index, GridSpec.of(index), Progress.NONE);
        Region line = new Region(index.keysWithPrefix(RowKey.of("product#555")), index.time());

        assertThat(grid.hottestCell(index.whole()).overlaps(line)).isTrue();
        assertThat(grid.hottestCell(index.whole(), List.of(line)).overlaps(line))
                .isFalse();
        assertThat(grid.hottestCell(line, List.of(line))).isEqualTo(grid.hottestCell(line));
    }

    @Test
    void aMarkForAllKeysKeepsOffADiagonal() {
        AccessIndex index = TestLog.index(sink -> IntStream.range(0, 20_000)
                .forEach(i -> sink.accept(TestLog.access(
                        i * 3L,
                        Operation.WRITE,
                        i % 2 == 0 ? "order#" + (100_000 + i) : "user#" + (1_000 + i * 7 % 4_001)))));
        Grid grid = Grid.of(index, GridSpec.of(index), Progress.NONE);
        Region step = new Region(KeyRange.of(0), new TimeRange(TestLog.START, TestLog.START + 1));

        assertThat(grid.hottestCell(index.whole(), List.of(step))
                        .keys()
                        .overlaps(index.keysWithPrefix(RowKey.of("user#"))))
                .isTrue();
    }

    @Test
    void aTagLeavesAShortThickLineInSight() {
        AccessIndex index = TestLog.index(sink -> IntStream.range(0, 6_000)
                .forEach(i -> sink.accept(
                        TestLog.access(i * 10L, Operation.READ, i < 1_200 ? "product#all" : "item#" + (10 + i % 30)))));
        Transcript painted = paint(index, KeyStyle.TEXT, new Box(0, 0, 900, 720));
        Box tag = painted.places.get(painted.texts.indexOf(tagsIn(painted).get(0)));
        Box label = painted.places.get(painted.texts.indexOf("product#all"));

        assertThat(Math.abs(tag.centreY() - label.centreY()))
                .as("off the band that the axis names")
                .isGreaterThan(label.height());
    }

    @Test
    void theScaleOfASparseLogEndsOnAWholeCount() {
        AccessIndex index = TestLog.index(sink -> {
            for (int i = 0; i < 30; i++) {
                sink.accept(TestLog.access(i * 1_000L, Operation.READ, "key" + i));
            }
        });
        Grid grid = Grid.of(index, GridSpec.of(index).withBuckets(30, GridSpec.AUTOMATIC, 2_000), Progress.NONE);

        assertThat(16 * grid.mean()).isBetween(1.01, 1.1);
        assertThat(ColourScale.of(List.of(grid), 0).top()).isEqualTo(2);
    }

    @Property(seed = "1", tries = 150)
    void noTextIsCutOffOrOverlapsAnother(
            @ForAll long seed,
            @ForAll @IntRange(min = 500, max = 2_000) int width,
            @ForAll @IntRange(min = 300, max = 1_200) int height) {
        Box page = new Box(0, 0, width, height);
        Transcript painted = paint(RandomLog.of(new Random(seed)).index(), KeyStyle.TEXT, page);
        for (int i = 0; i < painted.places.size(); i++) {
            Box place = painted.places.get(i);
            assertThat(place.keptIn(page)).as(painted.texts.get(i)).isEqualTo(place);
            assertThat(painted.places.subList(0, i)).as(painted.texts.get(i)).noneMatch(place::overlaps);
        }
    }

    private static AccessIndex hotRow() {
        Random random = new Random(1);
        return TestLog.index(sink -> {
            for (int i = 0; i < 20_000; i++) {
                sink.accept(TestLog.access(
                        i * 3L, Operation.READ, "product#" + (i % 2 == 0 ? 555 : 100 + random.nextInt(900))));
            }
        });
    }

    private static Transcript paint(AccessIndex index, KeyStyle keys, Box page) {
        return paint(Grid.of(index, GridSpec.of(index), Progress.NONE), keys, page);
    }

    private static Transcript paint(Grid grid, KeyStyle keys, Box page) {
        Transcript transcript = new Transcript();
        Picture.of(Heatmap.of(grid, 0, Look.of(Palette.LIGHT).withKeys(keys)), Annotations.NONE)
                .paint(transcript, page);
        return transcript;
    }
}
