package dev.keyheat.advice.internal.rows;

import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Measurement;
import dev.keyheat.cluster.HotRow;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.util.ArrayList;
import java.util.List;

/** When rows are hot. The replay knows only the periods in which they pass its limit. */
final class HotTimes {
    /** A row that keeps this part of its share between its hot periods looks no different there. */
    private static final double AS_BUSY = 0.6;

    private static final double JUST_BEFORE = 0.25;

    private HotTimes() {}

    /** One region for each run of periods. */
    static List<Region> regions(List<HotRow> periods) {
        List<Region> regions = new ArrayList<>();
        for (HotRow row : periods) {
            Region region = new Region(KeyRange.of(row.rank()), row.time());
            int last = regions.size() - 1;
            boolean follows =
                    last >= 0 && regions.get(last).time().end() == row.time().start();
            regions.add(follows ? regions.remove(last).span(region) : region);
        }
        return regions;
    }

    /** A steady row that is near the limit passes it in some periods by chance. It neither begins nor ends with those. */
    static boolean isAsBusyOtherwise(Evidence evidence, List<Region> regions) {
        AccessIndex index = evidence.index();
        Measurement whole = evidence.measure(Area.of(throughout(index, regions)));
        Measurement hot = evidence.measure(Area.of(regions));
        double own = hot.inside().accesses();
        double otherLoad = (double) index.accesses() - own / hot.share();
        return whole.inside().accesses() - own > AS_BUSY * hot.share() * otherLoad;
    }

    /** The regions in which some rows were found hot, or the whole log if they are no different there. */
    static List<Region> whileBusy(Evidence evidence, List<Region> hot) {
        return isAsBusyOtherwise(evidence, hot) ? throughout(evidence.index(), hot) : hot;
    }

    /** All of one row's line in the picture, if that holds the regions in which it is hot; or else the whole log. */
    static List<Region> lineOf(Evidence evidence, List<Region> hot) {
        KeyRange row = hot.get(0).keys();
        return evidence.shapes().busy().stream()
                .filter(line -> line.keys().overlaps(row)
                        && hot.stream().allMatch(own -> own.time().overlaps(line.time())))
                .findFirst()
                .map(line -> List.of(new Region(row, line.time())))
                .orElseGet(() -> throughout(evidence.index(), hot));
    }

    private static List<Region> throughout(AccessIndex index, List<Region> rows) {
        return rows.stream()
                .map(row -> new Region(row.keys(), index.time()))
                .distinct()
                .toList();
    }

    /** A line that starts within a period is found hot only from the next, which is a small part of a long time. */
    static TimeRange fromTheStartOf(TimeRange line, TimeRange hot) {
        return (double) (hot.start() - line.start()) < JUST_BEFORE * (double) hot.length()
                ? new TimeRange(line.start(), hot.end())
                : hot;
    }
}
