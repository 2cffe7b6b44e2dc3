package dev.keyheat.ingest.internal.delimited;

import dev.keyheat.access.Role;
import dev.keyheat.ingest.internal.format.FirstRecords;
import dev.keyheat.ingest.internal.time.TimeStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The field that a header leaves out, where the records have one more than it names. Unless that is the last, each
 * later field would be read under its neighbour's name. The time shows where it is.
 *
 * @param holdsMillis whether it is the end of a time such as {@code 10:00:00,123}, split at its comma
 */
record UnnamedColumn(int place, boolean holdsMillis) {
    /** A column that the header lacks is in nearly every record. Fewer long records are damage. */
    private static final long LONGER_PERCENT = 90;

    /** Looking for a date is slow, and this many that agree leave no doubt. */
    private static final int RECORDS_LOOKED_AT = 20;

    static Optional<UnnamedColumn> find(List<String> names, List<List<String>> records, CsvDialect dialect) {
        List<List<String>> longer = records.stream()
                .filter(cells -> cells.size() == names.size() + 1
                        && !cells.get(names.size()).isBlank())
                .toList();
        if (longer.isEmpty() || 100L * longer.size() < LONGER_PERCENT * records.size()) {
            return Optional.empty();
        }
        return IntStream.range(0, names.size())
                .filter(column -> Role.TIME.rank(names.get(column)) != Role.UNRANKED)
                .mapToObj(time -> beside(time, longer, dialect))
                .flatMap(Optional::stream)
                .findFirst();
    }

    private static Optional<UnnamedColumn> beside(int time, List<List<String>> records, CsvDialect dialect) {
        if (dialect.separator() == ','
                && all(records, time, cell -> cell.matches(".*\\d:\\d\\d:\\d\\d"))
                && all(records, time + 1, cell -> cell.matches("\\d{3}"))) {
            return Optional.of(new UnnamedColumn(time + 1, true));
        } else if (dialect.separator() == ' '
                && all(records, time, TimeStyle::isDate)
                && all(records, time + 1, TimeStyle::isTimeOfDay)) {
            return Optional.of(new UnnamedColumn(time, false));
        }
        // R and pandas can start each record with a row's name.
        boolean shifted =
                all(records, time + 1, TimeStyle::isDate) && all(records, time, cell -> !TimeStyle.isDate(cell));
        return shifted ? Optional.of(new UnnamedColumn(0, false)) : Optional.empty();
    }

    /** The names, with one for this column among them. */
    List<String> among(List<String> names) {
        List<String> all = new ArrayList<>(names);
        all.add(place, FirstRecords.unnamed(place));
        return List.copyOf(all);
    }

    private static boolean all(List<List<String>> records, int column, Predicate<String> test) {
        return records.stream()
                .limit(RECORDS_LOOKED_AT)
                .allMatch(cells -> test.test(cells.get(column).strip()));
    }
}
