package dev.keyheat.export.internal.change;

import dev.keyheat.access.Clock;
import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeText;
import dev.keyheat.access.internal.filter.Portion;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.contrast.Standout;
import dev.keyheat.contrast.internal.change.Change;
import dev.keyheat.contrast.internal.change.Changes;
import dev.keyheat.contrast.internal.change.Stretch;
import dev.keyheat.heatmap.internal.page.Caption;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.internal.Extent;
import dev.keyheat.schema.internal.model.RowType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Changes in words, with keys and times shown in one way. */
public record ChangeWords(Changes changes, KeyStyle style, ZoneId zone) {
    /** The verdict of a comparison. */
    public String headline() {
        double before = changes.before().rate();
        double after = changes.after().rate();
        String whole = hasRates()
                ? " All traffic: " + Figures.rate(before, Math.min(before, after)) + " before, "
                        + Figures.rate(after, Math.min(before, after)) + " after."
                : "";
        String none = changes.conclusive()
                ? "No change in " + measured() + "."
                : "Too little data to tell a change from chance.";
        return (changes.list().isEmpty() ? none : Figures.counted(changes.list().size(), "change") + ".") + whole;
    }

    /** {@code Rate up 50 times}. */
    public String title(Change change) {
        double lower = Math.min(change.before(), change.after());
        String times =
                lower == 0 ? "" : " " + Figures.ratio(Math.max(change.before(), change.after()) / lower) + " times";
        String way = change.rose() ? " up" : " down";
        return switch (change.measure()) {
            case RATE -> lower == 0 ? (change.rose() ? "New traffic" : "Traffic gone") : "Rate" + way + times;
            case READS -> lower == 0 ? (change.rose() ? "New reads" : "Reads gone") : "Reads" + way + times;
            case WRITES -> lower == 0 ? (change.rose() ? "New writes" : "Writes gone") : "Writes" + way + times;
            case LATENCY -> "Latency" + way + times;
            case READ_SIZE -> "Size of reads" + way + times;
            case WRITE_SIZE -> "Size of writes" + way + times;
            case FAILURES -> "Failures" + way;
        };
    }

    /** One sentence. */
    public String summary(Change change) {
        String keys = subject(change);
        String moved = (change.rose() ? " rose from " : " fell from ") + figure(change, change.before()) + " to "
                + figure(change, change.after()) + ".";
        return switch (change.measure()) {
            case RATE -> "Accesses to " + keys + moved;
            case READS -> "Reads of " + keys + moved;
            case WRITES -> "Writes to " + keys + moved;
            case LATENCY -> "The mean latency of " + keys + moved;
            case READ_SIZE -> "The mean size of a read of " + keys + moved;
            case WRITE_SIZE -> "The mean size of a write to " + keys + moved;
            case FAILURES -> "Failures of " + keys + moved;
        };
    }

    /** What the shares outside a change are of. */
    public static String otherSide(Change change) {
        return change.rose() ? "before" : "after";
    }

    /** {@code client = reco: 99% here, 20% before}. */
    public String standout(Change change, Standout one) {
        return one.name(style) + ": " + Standout.percent(one.shareInside()) + " here, "
                + Standout.percent(one.shareOutside()) + " " + otherSide(change);
    }

    /** {@code 2025-01-15 10:00:00 to 10:01:20}. */
    public String time(Stretch side) {
        Clock clock = side.index().info().clock();
        return new TimeText(clock, zone).range(TimeRanges.tidy(side.time(), clock));
    }

    /** {@code 80,000 accesses, 1k/s}. */
    public String size(Stretch side) {
        return Figures.counted(side.index().accesses(), "access")
                + (hasRates() ? ", " + Figures.rate(side.rate()) : "");
    }

    /** Whether the sides are two stretches of one log. */
    public boolean isOneLog() {
        return changes.before().index().frame() == changes.after().index().frame();
    }

    /** What is in force on the sides, once if it is the same for both. */
    public List<String> filters() {
        Optional<String> before = Portion.statement(changes.before().index().info(), style, zone);
        Optional<String> after = Portion.statement(changes.after().index().info(), style, zone);
        return before.equals(after)
                ? before.stream().toList()
                : Stream.concat(
                                before.stream().map(text -> "Before: " + text),
                                after.stream().map(text -> "After: " + text))
                        .toList();
    }

    public Caption caption(int number) {
        Change change = changes.list().get(number - 1);
        // The rest of what stands out would only say again that the requests are slow or fail.
        Stream<String> who = change.standsOut().stream()
                .filter(one -> one.role() == Standout.Role.WHO
                        || (one.role() == Standout.Role.STATUS && change.measure() == Change.Measure.FAILURES))
                .map(one -> standout(change, one));
        return new Caption(
                number,
                title(change),
                Stream.concat(Stream.of(summary(change)), who).toList());
    }

    private String measured() {
        List<AccessIndex> sides =
                List.of(changes.before().index(), changes.after().index());
        List<String> measures = new ArrayList<>(List.of("rate"));
        if (sides.stream().allMatch(AccessIndex::hasLatency)) {
            measures.add("latency");
        }
        if (sides.stream().allMatch(AccessIndex::hasBytes)) {
            measures.add("size");
        }
        if (sides.stream().allMatch(AccessIndex::hasStatus)) {
            measures.add("failures");
        }
        return Figures.listed(measures, "or");
    }

    private String subject(Change change) {
        RowType type = change.rowType();
        if (change.reach() != Change.Reach.RANGE) {
            String rest = change.reach() == Change.Reach.THE_REST ? "the rest of " : "";
            return type == null
                    ? (rest.isEmpty() ? "the whole table" : rest + "the table")
                    : rest + "the row type " + type.describe(style);
        }
        boolean moves = change.steadyKeys() != null;
        Extent.Keys keys = Objects.requireNonNullElse(change.steadyKeys(), change.keys());
        Function<RowKey, String> show = key ->
                '"' + (type == null || moves ? style.name(key) : type.schema().show(key, style, zone)) + '"';
        return keys.first().equals(keys.last())
                ? (moves ? "the keys like " : "the row ") + show.apply(keys.first())
                : "the keys from " + show.apply(keys.first()) + " to " + show.apply(keys.last());
    }

    private String figure(Change change, double value) {
        return switch (change.measure()) {
            case RATE, READS, WRITES ->
                value == 0
                        ? "none"
                        : hasRates()
                                ? Figures.rate(value, smallerRate(change))
                                : Figures.percent(value / 1_000) + " of the lines";
            case LATENCY -> Figures.duration(value);
            case READ_SIZE, WRITE_SIZE -> Figures.bytes(value);
            case FAILURES -> value == 0 ? "none" : Figures.percent(value) + " of requests";
        };
    }

    /** Both rates are given in its unit, or a rise could read as a fall. */
    private static double smallerRate(Change change) {
        double lower = Math.min(change.before(), change.after());
        return lower > 0 ? lower : Math.max(change.before(), change.after());
    }

    private boolean hasRates() {
        return changes.after().index().info().clock().hasRates();
    }
}
