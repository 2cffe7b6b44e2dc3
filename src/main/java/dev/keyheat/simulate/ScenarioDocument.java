package dev.keyheat.simulate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.keyheat.access.JsonField;
import dev.keyheat.access.internal.time.BadTime;
import dev.keyheat.access.internal.time.Dates;
import dev.keyheat.access.internal.time.TimeSpelling;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;

/** Where the parts of a scenario stand in its JSON, and how those are read that have no reader of their own. */
final class ScenarioDocument {
    /** The years that bound a start are those of its own zone, which may be this far from UTC. */
    private static final long LARGEST_OFFSET = 18 * 3_600_000L;

    static final String OTHERS = "otherRowTypes";
    static final String QUERIES = "queries";

    private ScenarioDocument() {}

    /** Streams are numbered as {@link #streams} lists them. */
    static ObjectNode stream(JsonNode rowType, int position) {
        int unnamed = rowType.path("traffic").size();
        return (ObjectNode)
                (position < unnamed
                        ? rowType.get("traffic").get(position)
                        : rowType.get(QUERIES).get(position - unnamed));
    }

    /** The streams of the traffic, which a table that is only queried can leave out, and then one for each query. */
    static List<Traffic> streams(JsonField json, long duration, List<Field> fields) {
        JsonField list = json.get("traffic");
        ScenarioLimits.requireAtMost(list, list.node().size(), ScenarioLimits.MOST_PARTS, "streams");
        List<Traffic> unnamed = !list.isPresent() && json.get(QUERIES).isPresent()
                ? List.of()
                : list.items().stream()
                        .map(new TrafficReader(duration, fields)::read)
                        .toList();
        List<Traffic> queries = json.optional(QUERIES, new QueryReader(duration, fields, unnamed)::read)
                .orElse(List.of());
        return Stream.concat(unnamed.stream(), queries.stream()).toList();
    }

    /** Each field replaces the base's whole, but for the entities, whose name, count and fields each stand alone. */
    static ObjectNode overlay(ObjectNode base, JsonNode own) {
        ObjectNode merged = own.deepCopy();
        base.properties().forEach(field -> merged.putIfAbsent(field.getKey(), field.getValue()));
        if (base.has(OTHERS)) {
            merged.set("version", base.get("version"));
        }
        if (merged.get("entities") instanceof ObjectNode population) {
            base.get("entities")
                    .properties()
                    .forEach(field -> population.putIfAbsent(field.getKey(), field.getValue()));
        }
        return merged;
    }

    static long start(JsonField json) {
        try {
            long start = TimeSpelling.parseTyped(json.text(), null, null, ZoneOffset.UTC)
                    .millis();
            json.require(
                    start >= Dates.startOf(1971, 1, 1) - LARGEST_OFFSET
                            && start < Dates.startOf(9000, 1, 1) + LARGEST_OFFSET,
                    "in the years 1971 to 8999");
            return start;
        } catch (BadTime e) {
            throw json.mistake("must be a time such as \"2025-01-15T10:00:00Z\"; it is " + json.node() + ".");
        }
    }
}
