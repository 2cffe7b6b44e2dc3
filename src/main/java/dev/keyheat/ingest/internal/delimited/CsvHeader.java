package dev.keyheat.ingest.internal.delimited;

import dev.keyheat.access.Role;
import dev.keyheat.access.internal.csv.CsvHeaderMarks;
import dev.keyheat.ingest.ReadOption;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ingest.internal.format.OperationWords;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Finds which of a file's first rows is its header. Titles and notes may stand above it, or there may be none. */
final class CsvHeader {
    /** How far down a header may stand, below a report's title and notes. */
    private static final int MOST_TITLE_ROWS = 50;

    /** A longer cell is a sentence, not a column's name. */
    private static final int LONGEST_NAME = 80;

    /** One word of a title may happen to name a role. Two make a header. */
    private static final int NAMES_OF_A_HEADER = 2;

    /** A row that names so many roles is the header, whatever follows it. */
    private static final int NAMES_THAT_END_THE_SEARCH = 3;

    private final List<CsvRow> rows;
    private int header = -1;
    private int namesKnown;

    /** Takes the row that names the most roles; failing that, a row of words just above the first record. */
    CsvHeader(List<CsvRow> rows, int width, ReadOptions options) {
        this.rows = rows;
        int words = -1;
        for (int at = 0; at < Math.min(rows.size(), MOST_TITLE_ROWS) && namesKnown < NAMES_THAT_END_THE_SEARCH; at++) {
            CsvRow row = rows.get(at);
            boolean full = row.cells().size() >= width && 2 * row.filled() > width;
            int known = row.hasDate() || row.isJson() ? 0 : namesKnown(row, options);
            if (known >= NAMES_OF_A_HEADER && known > namesKnown) {
                header = at;
                namesKnown = known;
            } else if (full && row.hasNumberOrDate()) {
                if (header >= 0 || isRecordLike(at + 1)) {
                    break;
                }
            } else if (full && header < 0 && (known > 0 || (namesKnown == 0 && !isLikeThoseBelow(at)))) {
                words = known > 0 || at + 1 == rows.size() || isRecordLike(at + 1) ? at : words;
                namesKnown = Math.max(namesKnown, Math.min(known, 1));
            }
        }
        if (header < 0 && (namesKnown > 0 || words + 1 < rows.size())) {
            header = words;
        }
    }

    /** Its place among the rows, or -1 if there is no header. */
    int row() {
        return header;
    }

    /** Whether it names so many roles, such as the time and the key, that it is surely a header. */
    boolean isCertain() {
        return namesKnown >= NAMES_OF_A_HEADER;
    }

    boolean namesAnyRole() {
        return namesKnown > 0;
    }

    /** A first record whose time is damaged has no date or number either, but shares values with the others. */
    private boolean isLikeThoseBelow(int at) {
        List<String> cells = rows.get(at).cells();
        return cells.stream().anyMatch(cell -> OperationWords.exactly(cell).isPresent() || cell.matches("\\d.*"))
                || rows.stream()
                        .skip(at + 1L)
                        .map(CsvRow::cells)
                        .filter(below -> below.size() == cells.size() && !below.equals(cells))
                        .anyMatch(below -> IntStream.range(0, cells.size())
                                .anyMatch(column -> !cells.get(column).isBlank()
                                        && cells.get(column).equals(below.get(column))));
    }

    private boolean isRecordLike(int row) {
        return row == rows.size() || rows.get(row).hasNumberOrDate();
    }

    private static int namesKnown(CsvRow row, ReadOptions options) {
        List<String> names = row.cells().stream()
                .map(cell -> cell.strip().replace(CsvHeaderMarks.ESCAPED, ""))
                .filter(name -> !name.isEmpty() && name.length() <= LONGEST_NAME && !Character.isDigit(name.charAt(0)))
                .toList();
        return (int) Arrays.stream(Role.values())
                .filter(role -> {
                    String given = ReadOption.of(role).flatMap(options::get).orElse("");
                    // A status column's names, such as "ok" and "error", are also its values.
                    return names.stream()
                            .anyMatch(name ->
                                    name.equals(given) || (role != Role.STATUS && role.rank(name) != Role.UNRANKED));
                })
                .count();
    }
}
