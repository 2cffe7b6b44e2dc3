package dev.keyheat.advice.internal.shapes;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Neighbouring keys that stand out together for some time: a line, a block or a stripe in the picture.
 *
 * @param keys exact, and not whole bands
 * @param times in order; several if it comes and goes
 * @param ratio how many times the usual it has of what it stands out in
 * @param steps in time order, the parts of its keys that it covers if it widens or narrows; none for a rectangle
 */
public record Block(KeyRange keys, List<TimeRange> times, double ratio, List<Region> steps) {
    /** Rows that are used this many times as often as others of their sort are hammered, and not just popular. */
    public static final double HAMMERED = 5;

    /** A range with this part of a table's keys is the table. */
    private static final double NEARLY_ALL = 0.9;

    public Block(KeyRange keys, List<TimeRange> times, double ratio) {
        this(keys, times, ratio, List.of());
    }

    public static boolean isWholeTable(KeyRange keys, AccessIndex index) {
        return keys.size() >= NEARLY_ALL * index.keys();
    }

    /** Whether its keys, with so many records among them, are hammered beside those of a tail or of a row type. One row never is. */
    public boolean isHammeredAmong(KeySet others, double records, AccessIndex index) {
        return keys.size() > 1 && records * others.size() >= HAMMERED * others.records(index) * keys.size();
    }

    /** Of steps, the widest comes first, since a finding's number goes on its first region. */
    public List<Region> regions() {
        return steps.isEmpty()
                ? times.stream().map(time -> new Region(keys, time)).toList()
                : steps.stream()
                        .sorted(Comparator.comparingInt(step -> -step.keys().size()))
                        .toList();
    }

    /** From its first start to its last end. */
    public TimeRange time() {
        return times.get(0).span(times.get(times.size() - 1));
    }

    /** Its part within some times, if it has any. */
    Optional<Block> during(List<TimeRange> others) {
        List<TimeRange> shared = TimeRanges.shared(times, others);
        return shared.isEmpty() ? Optional.empty() : Optional.of(new Block(keys, shared, ratio));
    }

    public Area area() {
        return Area.of(regions());
    }

    public boolean overlaps(Region region) {
        return regions().stream().anyMatch(region::overlaps);
    }

    /** Whether it lies at much the same time as something else: they share half of the time that they span. */
    public boolean coincidesInTime(TimeRange other) {
        return 2.0 * (time().length() + other.length())
                > 3.0 * time().span(other).length();
    }
}
