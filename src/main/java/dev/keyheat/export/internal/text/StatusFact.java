package dev.keyheat.export.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyheat.access.Access;
import dev.keyheat.access.FurtherColumns;
import dev.keyheat.access.internal.csv.CsvHeaderMarks;
import dev.keyheat.access.internal.status.StatusColumn;
import dev.keyheat.ingest.ReadOption;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.PriorityQueue;

/**
 * Works out whether Keyheat's CSV must say which column is the status. It keeps the earliest accesses' further columns,
 * which are what a reader of the file will go by.
 */
final class StatusFact {
    private record Row(long time, long order, Map<String, String> values) {}

    private final PriorityQueue<Row> latestFirst = new PriorityQueue<>(
            Comparator.comparingLong(Row::time).thenComparingLong(Row::order).reversed());
    private long seen;
    private String statusColumn = "";

    void add(Access access) {
        statusColumn = access.statusColumn().isEmpty() ? statusColumn : access.statusColumn();
        if (latestFirst.size() == StatusColumn.RECORDS_SEEN) {
            if (access.time() >= latestFirst.element().time()) {
                return;
            }
            latestFirst.remove();
        }
        FurtherColumns columns = access.columns();
        Map<String, String> values = new HashMap<>();
        for (int at = 0; at < columns.size(); at++) {
            values.put(columns.name(at), new String(columns.buffer(at), columns.offset(at), columns.length(at), UTF_8));
        }
        latestFirst.add(new Row(access.time(), seen++, values));
    }

    /** What to state; empty if a reader would come to the same by itself. */
    Optional<String> value(Collection<String> furtherNames) {
        List<StatusColumn> open = furtherNames.stream()
                .filter(name -> CsvHeaderMarks.ofFurther(name).equals(name))
                .map(name -> new StatusColumn(
                        name,
                        latestFirst.stream()
                                .map(row -> row.values().getOrDefault(name, ""))
                                .toList()))
                .toList();
        OptionalInt found = StatusColumn.choose(open);
        String detected = found.isPresent() ? open.get(found.getAsInt()).name() : "";
        if (statusColumn.isEmpty() || !furtherNames.contains(statusColumn)) {
            return detected.isEmpty() ? Optional.empty() : Optional.of(ReadOption.NONE);
        }
        return detected.equals(statusColumn) ? Optional.empty() : Optional.of(CsvHeaderMarks.ofFurther(statusColumn));
    }
}
