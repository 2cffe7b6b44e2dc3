package dev.keyheat.heatmap;

import static dev.keyheat.access.Operation.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyheat.TestLog;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.heatmap.KeyAxis.Node;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.Schemas;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class KeyAxisTest {
    private static final Look LOOK = Look.of(Palette.LIGHT);
    private static final Box SLIDE = new Box(0, 0, 260, 130);

    /** Six thousand writes over a minute. */
    private static final int WRITES = 6_000;

    private static final int MILLIS_APART = 10;

    static Stream<LongFunction<String>> spellingsOfATime() {
        DateTimeFormatter written =
                DateTimeFormatter.ofPattern("uuuu-MM-dd-HH:mm:ss").withZone(ZoneOffset.UTC);
        DateTimeFormatter path = DateTimeFormatter.ofPattern(
                        "'events/year='uuuu'/month='MM'/day='dd'/hour='HH'/minute='mm'/second='ss")
                .withZone(ZoneOffset.UTC);
        return Stream.of(
                time -> written.format(Instant.ofEpochMilli(time)) + "#car" + time / MILLIS_APART % 100,
                time -> path.format(Instant.ofEpochMilli(time)) + "/car" + time / MILLIS_APART % 100,
                time -> time + "#car" + time / MILLIS_APART % 100,
                time -> "('" + Instant.ofEpochSecond(time / 1_000) + "', 'car" + time / MILLIS_APART % 100 + "')",
                time -> "%012x".formatted(time),
                time -> bigEndian(time) + "dev-" + (100 + time / MILLIS_APART % 100));
    }

    @ParameterizedTest
    @MethodSource("spellingsOfATime")
    void aLeadingTimeReadsAsAClockInAnyEncoding(LongFunction<String> key) {
        KeyAxis axis = axis(writes(key), LOOK, 180);
        assertThat(texts(axis)).containsExactly("10:00:00", "10:00:10", "10:00:20", "10:00:30", "10:00:40", "10:00:50");
        assertThat(axis.caption()).contains("<timestamp>").endsWith("on 2025-01-15");
    }

    @Test
    void aCountSince1970IsToldInTheChosenZone() {
        assertThat(texts(axis(writes(time -> time + "#a"), LOOK.withZone(ZoneId.of("Asia/Tokyo")), 180)))
                .startsWith("19:00:00", "19:00:10");
    }

    @Test
    void aValueIsNotLabelledWithTheNameOfTheNext() {
        AccessIndex index = writes(time -> "tenant=" + List.of("acme", "globex").get(number(time) % 2)
                + ";kind=" + List.of("cart", "order", "user").get(number(time) % 3) + ";id="
                + Integer.toHexString(0x9E3779B1 * (number(time) / 6 % 50)));
        assertThat(texts(axis(index, LOOK, 140)))
                .containsExactly("acme", "cart", "order", "user", "globex", "cart", "order", "user");
    }

    @Test
    void aReversedTimeRunsBackwards() {
        assertThat(texts(axis(writes(time -> (Long.MAX_VALUE - time) + "#a"), LOOK, 180)))
                .startsWith("10:00:50", "10:00:40");
    }

    @Test
    void datesOverACenturyAreMarkedByDecades() {
        AccessIndex index = writes(time -> LocalDate.of(1920, 1, 1).plusDays(6L * number(time)) + "#a");
        assertThat(texts(axis(index, LOOK, 300)).stream().map(text -> text.substring(0, 4)))
                .containsExactly("1920", "1930", "1940", "1950", "1960", "1970", "1980", "1990", "2000", "2010");
    }

    @Test
    void rowTypesAreTheTopLevelAndShareNoBand() {
        AccessIndex index = threeRowTypes();
        assertThat(texts(axis(index, LOOK, 200)))
                .containsExactly(
                        "metrics#",
                        "10:00:00",
                        "10:00:30",
                        "order#",
                        "000000000",
                        "000002001",
                        "000004002",
                        "user#",
                        "a0002",
                        "a2000",
                        "a4001");
        Bands bands = Grid.toDraw(index, GridSpec.of(index).withBuckets(10, 0, 0), Progress.NONE)
                .bands();
        assertThat(bands.count()).isEqualTo(10);
        for (int band = 0; band < bands.count(); band++) {
            assertThat(Schemas.of(index).holding(bands.get(band))).isPresent();
        }
    }

    @Test
    void aRowTypeTooThinForALabelIsStillNamed() {
        AccessIndex index = writes(time -> number(time) % 10 == 0
                ? "session#" + (100 + number(time) / 10 % 50) + "#token"
                : (number(time) % 2 == 0 ? "order#%09d" : "user#a%04d").formatted(number(time)));
        assertThat(painted(index, LOOK, new Box(0, 0, 800, 400))).contains("order#", "session#", "user#");
    }

    @Test
    void bandsOfBinaryKeysEndWithTheirFields() {
        AccessIndex index =
                writes(time -> "\\x0" + number(time) % 4 + bigEndian(time) + "dev-" + (100 + number(time) % 97));
        Grid bySalt = Grid.toDraw(index, GridSpec.of(index).withBuckets(0, 1, 0), Progress.NONE);
        assertThat(IntStream.range(0, bySalt.bands().count())
                        .map(band -> bySalt.bands().get(band).size()))
                .containsExactly(1_500, 1_500, 1_500, 1_500);
        assertThat(texts(axis(index, LOOK, 240))).startsWith("0", "10:00:00", "10:00:30", "1", "10:00:00");
    }

    @Test
    void redactionHidesTimesAndTheNamesThatKeysGive() {
        AccessIndex index = writes(time -> "tenant=acme" + number(time) % 3 + "/" + time);
        assertThat(String.join(" ", texts(axis(index, LOOK.withKeys(KeyStyle.REDACTED), 400))))
                .matches("[x9=/… ]+");
        assertThat(axis(index, LOOK.withKeys(KeyStyle.REDACTED), 400).caption())
                .doesNotContain("tenant", "acme", "2025");
    }

    @Test
    void hexShowsTheBytesThemselves() {
        assertThat(texts(axis(
                        writes(time -> "abc".charAt(number(time) % 3) + "#" + time), LOOK.withKeys(KeyStyle.HEX), 60)))
                .containsExactly("6123", "6223", "6323");
    }

    @Test
    void oneKeyIsNamedWhole() {
        assertThat(texts(axis(writes(time -> "config#global"), LOOK, 300))).containsExactly("config#global");
    }

    @Test
    void aLongKeyKeepsThePartThatDiffers() {
        AccessIndex index = writes(time -> "x".repeat(300) + "%04d".formatted(number(time)));
        assertThat(texts(axis(index, LOOK, 180))).hasSize(6).allMatch(text -> text.matches("…x+\\d000"));
    }

    @Test
    void aHealthyMapOnASlideNamesItsKeysAndNoHotRow() {
        assertThat(painted(writes(time -> "car" + (100 + number(time) % 400)), LOOK, SLIDE))
                .contains("car100", "car300")
                .noneMatch(text -> text.endsWith("%"));
    }

    @Test
    void theHottestRowIsNamedThoughItSharesABand() {
        AccessIndex index = writes(time -> "item#" + (number(time) % 50 == 0 ? 777 : 10_000 + number(time)));
        assertThat(painted(index, LOOK, SLIDE)).contains("item#777  2%");
    }

    @Test
    void aGridForItsNumbersDoesNotReadTheSchema() {
        AccessIndex index = threeRowTypes().withKeySchema("<unfinished");
        assertThat(Grid.of(index, GridSpec.of(index), Progress.NONE).accesses()).isEqualTo(WRITES);
        assertThatThrownBy(() -> Grid.toDraw(index, GridSpec.of(index), Progress.NONE))
                .isInstanceOf(KeyheatException.class);
    }

    @Property(seed = "1", tries = 80)
    void neighbouringLabelsDifferAndFit(
            @ForAll long seed,
            @ForAll @IntRange(min = 110, max = 340) int width,
            @ForAll @IntRange(min = 60, max = 900) int height) {
        Random random = new Random(seed);
        AccessIndex index = random.nextBoolean() ? RandomLog.of(random).index() : randomDesign(random);
        int from = random.nextBoolean() ? 0 : random.nextInt(index.keys());
        int to = from == 0 ? index.keys() : from + 1 + random.nextInt(Math.min(200, index.keys() - from));
        GridSpec spec = GridSpec.of(index).withViewport(new Region(new KeyRange(from, to), index.time()));
        List<Node> nodes = new KeyAxis(
                        Grid.toDraw(index, spec, Progress.NONE), LOOK, true, new Box(0, 0, width, height), 0)
                .nodes();
        assertThat(nodes).anyMatch(node -> !node.text().isEmpty());
        for (Node node : nodes) {
            assertThat(node.text().length() * Type.MONO_ADVANCE * LOOK.textSize())
                    .isLessThanOrEqualTo(node.box().width());
            List<String> below = nodes.stream()
                    .filter(other ->
                            other.label().keys().from() == node.label().keys().to())
                    .filter(other -> other.box().x() == node.box().x() && isSibling(nodes, node, other))
                    .map(Node::text)
                    .filter(text -> !text.isEmpty())
                    .toList();
            assertThat(below).as("the label below %s", node.label().text()).doesNotContain(node.text());
        }
    }

    /** Two labels have one parent if no box to their left ends between them. */
    private static boolean isSibling(List<Node> nodes, Node above, Node below) {
        return nodes.stream()
                .noneMatch(node -> node.box().x() < above.box().x()
                        && node.label().keys().to() == below.label().keys().from());
    }

    /** One to three fields, each of a random sort. */
    private static AccessIndex randomDesign(Random random) {
        List<LongFunction<String>> sorts = List.of(
                time -> "shop",
                time -> "a-long-name-that-every-key-repeats-" + random.nextInt(4),
                time -> Long.toString(time),
                time -> Long.toString(time * 1_000 / 77 + TestLog.START * 987),
                time -> Instant.ofEpochSecond(time / 1_000).toString(),
                time -> "%08d".formatted(number(time)),
                time -> Integer.toString(random.nextInt(3_000)),
                time -> new UUID(random.nextLong(), random.nextLong()).toString(),
                KeyAxisTest::bigEndian);
        List<LongFunction<String>> fields = random.ints(1 + random.nextInt(3), 0, sorts.size())
                .mapToObj(sorts::get)
                .toList();
        return writes(
                600, time -> fields.stream().map(field -> field.apply(time)).collect(Collectors.joining("#")));
    }

    private static AccessIndex threeRowTypes() {
        return writes(time -> switch (number(time) % 3) {
            case 0 -> "order#%09d".formatted(number(time));
            case 1 -> "metrics#" + time + "#host" + number(time) % 7;
            default -> "user#a%04d#cart".formatted(number(time));
        });
    }

    private static AccessIndex writes(LongFunction<String> keyAtTime) {
        return writes(WRITES, keyAtTime);
    }

    private static AccessIndex writes(int count, LongFunction<String> keyAtTime) {
        return TestLog.index(sink -> {
            for (long millis = 0; millis < (long) count * MILLIS_APART; millis += MILLIS_APART) {
                sink.accept(TestLog.access(millis, WRITE, "")
                        .key(RowKey.ofEscaped(keyAtTime.apply(TestLog.START + millis))));
            }
        });
    }

    /** Which of the writes happens at a time, from 0. */
    private static int number(long time) {
        return (int) ((time - TestLog.START) / MILLIS_APART);
    }

    private static String bigEndian(long number) {
        return HexFormat.of()
                .withPrefix("\\x")
                .formatHex(ByteBuffer.allocate(Long.BYTES).putLong(number).array());
    }

    private static KeyAxis axis(AccessIndex index, Look look, int height) {
        return new KeyAxis(
                Grid.toDraw(index, GridSpec.of(index), Progress.NONE), look, true, new Box(0, 0, 220, height), 0);
    }

    private static List<String> texts(KeyAxis axis) {
        return axis.nodes().stream().map(Node::text).toList();
    }

    private static List<String> painted(AccessIndex index, Look look, Box box) {
        Grid grid = Grid.toDraw(index, GridSpec.of(index).forTheBackRow(), Progress.NONE);
        Layout layout = Layout.fitting(Heatmap.of(grid, 0, look), box);
        Transcript transcript = new Transcript();
        layout.paint(transcript);
        new Overlay(layout, Annotations.NONE).paint(transcript);
        return transcript.texts;
    }
}
