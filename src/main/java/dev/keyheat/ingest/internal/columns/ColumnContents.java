package dev.keyheat.ingest.internal.columns;

import dev.keyheat.access.Role;
import dev.keyheat.access.internal.time.TimeNumbers;
import dev.keyheat.ingest.internal.format.FirstRecords;
import dev.keyheat.ingest.internal.format.OperationWords;
import dev.keyheat.ingest.internal.time.TimeStyle;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** What kind of values each column holds, whatever it is called. */
record ColumnContents(FirstRecords firstRecords) {
    /** Single letters such as R and W are as likely to be grades or sizes, so nearly all of them must be operations. */
    private static final long LETTERS_PERCENT = 90;

    /** Whether a column could play a role, going by its values alone. */
    boolean suits(Role role, int column) {
        return switch (role) {
            case TIME -> holdsDateOrTimeOfDay(column) || firstRecords.mostly(column, TimeNumbers::isNumber);
            case OPERATION ->
                holdsOperations(column, cell -> OperationWords.named(cell).isPresent());
            case COUNT ->
                firstRecords.cells(column).stream()
                                .filter(Quantities::isQuantity)
                                .noneMatch(cell -> cell.matches(".*\\.\\d*[1-9]\\d*"))
                        && firstRecords.mostly(column, Quantities::isQuantity);
            case BYTES, LATENCY, SCAN_LIMIT, ROWS_RETURNED -> firstRecords.mostly(column, Quantities::isQuantity);
            case KEY, TABLE, END_KEY, FILTER, STATUS -> true;
        };
    }

    /** Whether most of a column's values are operations. */
    boolean holdsOperations(int column, Predicate<String> isOperation) {
        List<String> cells = firstRecords.cells(column);
        return firstRecords.mostly(column, isOperation)
                && (!firstRecords.mostly(column, cell -> cell.length() == 1)
                        || 100 * cells.stream().filter(isOperation).count() >= LETTERS_PERCENT * cells.size());
    }

    boolean holdsDateOrTimeOfDay(int column) {
        return firstRecords.mostly(column, cell -> TimeStyle.isDate(cell) || TimeStyle.isTimeOfDay(cell));
    }

    boolean holdsDateAlone(int column) {
        return firstRecords.mostly(column, cell -> TimeStyle.isDate(cell + " 00:00:00"));
    }

    boolean holdsLengthsOfTime(int column) {
        return firstRecords.mostly(column, cell -> TimeNumbers.isNumber(cell) && !TimeStyle.isDate(cell))
                && !countsUp(column);
    }

    boolean countsUp(int column) {
        List<String> cells = firstRecords.cells(column);
        return cells.stream().allMatch(TimeNumbers::isNumber)
                && IntStream.range(1, cells.size())
                        .allMatch(row -> TimeNumbers.size(cells.get(row - 1)) <= TimeNumbers.size(cells.get(row)));
    }
}
