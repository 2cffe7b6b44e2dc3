package dev.keyheat.heatmap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.Access;
import dev.keyheat.access.Clock;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Placement;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.SkippedLines;
import dev.keyheat.index.AccessIndex;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeAxisTest {
    private static final int RECORDS = 2_000;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            WALL       | 2025-01-15T10:00:00Z | PT10M    | UTC           | 500 | 10:00, 10:02, 10:04, 10:06, 10:08, 10:10
            WALL       | 2025-03-29T12:00:00Z | PT48H    | Europe/London | 500 | 12:00, 30 Mar, 12:00, 31 Mar, 12:00
            WALL       | 2025-01-15T10:00:00Z | P30D     | UTC           | 500 | 20 Jan, 27 Jan, 3 Feb, 10 Feb
            WALL       | 2025-01-15T10:00:00Z | P120D    | Asia/Tokyo    | 500 | Feb 2025, Mar 2025, Apr 2025, May 2025
            WALL       | 2025-01-15T10:00:00Z | P730D    | UTC           | 500 | Jan 2025, Jul 2025, Jan 2026, Jul 2026, Jan 2027
            WALL       | 1925-06-15T10:00:00Z | P36525D  | UTC           | 500 | 1940, 1960, 1980, 2000, 2020
            WALL       | 2025-01-15T10:00:00Z | P730D    | UTC           | 10  | ''
            RELATIVE   | 1970-01-01T00:00:00Z | P30D     | UTC           | 500 | +0 d, +7 d, +14 d, +21 d, +28 d
            RELATIVE   | 1970-03-07T00:00:00Z | PT18H    | UTC           | 600 | +65 d, +65 d 06:00, +65 d 12:00, +65 d 18:00
            RELATIVE   | 1970-01-01T00:00:00Z | P36525D  | UTC           | 500 | +0 y, +20 y, +40 y, +60 y, +80 y, +100 y
            """)
    void ticksFallOnRoundTimesOfTheCalendar(
            Clock clock, Instant start, Duration span, ZoneId zone, double width, String labels) {
        AccessIndex index = AccessIndex.of(
                (sinks, progress) -> {
                    var sink = sinks.get();
                    for (int i = 0; i < RECORDS; i++) {
                        long time = start.toEpochMilli() + span.toMillis() * i / RECORDS;
                        sink.accept(new Access().start(time, Operation.WRITE).key(RowKey.of("key" + i)));
                    }
                    return new LogInfo("test", "csv", clock, Placement.RANGE, 1, SkippedLines.NONE, List.of());
                },
                Progress.NONE);
        Transcript painted = new Transcript();

        TimeAxis.paint(
                painted,
                new Box(0, 0, width, 30),
                Grid.of(index, GridSpec.of(index).withZone(zone), Progress.NONE),
                Look.of(Palette.LIGHT).withZone(zone));

        assertThat(String.join(", ", painted.texts)).isEqualTo(labels);
    }
}
