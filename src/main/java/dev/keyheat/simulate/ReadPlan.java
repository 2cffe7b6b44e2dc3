package dev.keyheat.simulate;

import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * How a client that knows every entity would fetch some rows at the end of a scenario, under its key.
 *
 * @param requests in key order
 * @param rowsCrossed what the requests pass over, wanted or not; none if each write makes a row, as the log then tells
 */
public record ReadPlan(List<Request> requests, OptionalLong rowsCrossed) {
    /** The keys from a start up to an end, or with none to the end of the table. */
    public record Request(RowKey start, @Nullable RowKey end) {}

    /**
     * Plans the read of the rows that match the middle entity in some fields.
     *
     * @param last how many milliseconds it looks back, or 0 for no limit
     */
    public static ReadPlan of(Scenario scenario, List<String> match, long last, Progress progress) {
        Scenario grown = scenario.withEntities(finalEntities(scenario));
        List<ScanPlanner.Request> planned = new ScanPlanner(
                        grown,
                        new Traffic.Query(match, last),
                        new LatestWrites(grown.time().start()),
                        progress)
                .plan(grown.entities() / 2, grown.time().end());
        // The planner looks for each row in every bucket, and it lies in one.
        int buckets = KeyLayout.of(scenario).prefix().randomBuckets();
        return new ReadPlan(
                planned.stream().map(ReadPlan::range).toList(),
                FieldReader.pace(scenario.key(), scenario.fields()) == Field.Pace.FOLLOWS_CLOCK
                        ? OptionalLong.empty()
                        : OptionalLong.of(planned.stream()
                                        .mapToLong(ScanPlanner.Request::rowsCrossed)
                                        .sum()
                                / buckets));
    }

    /** The fields that a read can match: those that never change for an entity. */
    public static List<String> matchable(Scenario scenario) {
        return scenario.fields().stream()
                .filter(field -> field.pace() == Field.Pace.FIXED)
                .map(Field::name)
                .toList();
    }

    private static Request range(ScanPlanner.Request request) {
        Scan scan = request.scan();
        return new Request(request.start(), scan == null ? request.start().successor() : scan.endKey());
    }

    private static int finalEntities(Scenario scenario) {
        double added = scenario.traffic().stream()
                .filter(Traffic::addsEntities)
                .mapToDouble(stream -> scenario.rate(stream) * stream.active().length() / 1_000)
                .sum();
        return (int) Math.min(Scenario.MOST_ENTITIES, scenario.entities() + added);
    }
}
