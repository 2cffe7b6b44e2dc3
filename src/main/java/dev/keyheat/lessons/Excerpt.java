package dev.keyheat.lessons;

import dev.keyheat.access.RowKey;
import dev.keyheat.simulate.StoredTable;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A few rows of a stored table: few enough to read from the back of a room. */
public record Excerpt(
        List<StoredTable.Heading> headings, List<Line> lines, int rows, long cellsStored, long cellsPossible) {
    private static final int MOST_IN_FOCUS = 6;

    /** A line of the excerpt. */
    public sealed interface Line {}

    /** A row, with an empty text for each cell that it lacks. */
    public record Row(RowKey key, List<String> cells, boolean inFocus) implements Line {}

    /** Rows that are left out. */
    public record Gap(int rows) implements Line {}

    /** The first rows whose keys contain one of some texts, with the neighbours of an unbroken run; or the first of all. */
    static Excerpt of(StoredTable table, List<String> focus, int mostRows) {
        Predicate<Integer> inFocus =
                row -> focus.stream().anyMatch(table.key(row).toString()::contains);
        TreeSet<Integer> shown = IntStream.range(0, focus.isEmpty() ? 0 : table.rows())
                .boxed()
                .filter(inFocus)
                .limit(Math.min(MOST_IN_FOCUS, mostRows))
                .collect(Collectors.toCollection(TreeSet::new));
        if (shown.isEmpty()) {
            IntStream.range(0, Math.min(mostRows, table.rows())).forEach(shown::add);
        } else if (shown.last() - shown.first() < shown.size() && shown.size() + 2 <= mostRows) {
            shown.addAll(List.of(Math.max(0, shown.first() - 1), Math.min(table.rows() - 1, shown.last() + 1)));
        }
        List<StoredTable.Heading> headings = table.headings();
        List<Line> lines = new ArrayList<>();
        int next = 0;
        for (int row : shown) {
            if (row > next) {
                lines.add(new Gap(row - next));
            }
            List<String> cells = IntStream.range(0, headings.size())
                    .mapToObj(heading -> table.cell(row, heading).orElse(""))
                    .toList();
            lines.add(new Row(table.key(row), cells, inFocus.test(row)));
            next = row + 1;
        }
        if (next < table.rows()) {
            lines.add(new Gap(table.rows() - next));
        }
        return new Excerpt(headings, List.copyOf(lines), table.rows(), table.cellsStored(), table.cellsPossible());
    }
}
