package dev.keyheat.ingest;

import dev.keyheat.access.CsvHeaders;
import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Role;
import dev.keyheat.access.internal.time.TimeNumbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the head of a delimited file shows: its dialect, its header if it has one, and where its records start. */
final class CsvShape {
    private static final String SEPARATORS = ",\t;|\1 ";
    private static final int MOST_TITLE_ROWS = 50;
    private static final int LONGEST_NAME = 80;
    private static final Pattern TIME_WITH_COMMA =
            Pattern.compile("[-\\d]{10}.\\d\\d:\\d\\d:\\d\\d,\\d{3}[\\t;| ][^,]*$");
    private static final Pattern HEADER_MARK = Pattern.compile("(?i)#(fields:?)?");
    private static final Pattern SEPARATOR_LINE = Pattern.compile("\"?sep=([,\t;|])\"?[,;]*");

    /** A record that is not blank, and where it lies in the head. */
    private record Row(List<String> cells, int start, int end) {
        long filled() {
            return cells.stream().filter(cell -> !cell.isBlank()).count();
        }

        boolean hasDate() {
            return cells.stream()
                    .limit(MOST_TITLE_ROWS)
                    .anyMatch(cell -> cell.chars().anyMatch(Character::isDigit) && TimeStyle.isDate(cell.strip()));
        }

        /** A header may be a comment, as W3C's {@code #Fields: date time} is. Its mark names no column. */
        Row withoutCommentMark(int width) {
            if (!HEADER_MARK.matcher(cells.get(0)).lookingAt()) {
                return this;
            }
            List<String> words = cells.size() == 1 ? List.of(cells.get(0).split(" +")) : cells;
            boolean marked = words.size() == width + 1
                    && HEADER_MARK.matcher(words.get(0)).matches();
            return marked ? new Row(words.subList(1, words.size()), start, end) : this;
        }

        boolean isJson() {
            return cells.get(0).contains("{");
        }

        boolean hasNumberOrDate() {
            return cells.stream().anyMatch(cell -> TimeNumbers.isNumber(cell.strip())) || hasDate();
        }
    }

    private final Head head;
    private final CsvDialect dialect;
    private final List<Row> rows = new ArrayList<>();
    private final int width;
    private int header = -1;
    private int namesKnown;

    private CsvShape(Head head, CsvDialect dialect, ReadOptions options) {
        this.head = head;
        this.dialect = dialect;
        Fields fields = new Fields();
        CsvSplitter splitter = new CsvSplitter(dialect, fields);
        int end = head.linesEnd();
        int at = ByteScan.recordStart(head.bytes(), 0, end);
        while (at < end && rows.size() < FirstRecords.ROWS) {
            int recordEnd = splitter.split(head.bytes(), at, end);
            Row row = new Row(fields.texts(), at, recordEnd);
            if (row.filled() > 0) {
                rows.add(row);
            }
            at = ByteScan.recordStart(head.bytes(), recordEnd, end);
        }
        Map<Integer, Long> widths =
                rows.stream().collect(Collectors.groupingBy(row -> row.cells.size(), Collectors.counting()));
        width = widths.entrySet().stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(0);
        rows.replaceAll(row -> row.withoutCommentMark(width));
        findHeader(options);
    }

    static CsvShape of(Head head, ReadOptions options) {
        return options.values().isEmpty() ? head.asTable() : detect(head, options);
    }

    /** Tries each separator that the options and the file leave open, and takes the one that makes most sense. */
    static CsvShape detect(Head head, ReadOptions options) {
        Matcher declared = SEPARATOR_LINE.matcher(head.lines().get(0));
        String separators = options.get(ReadOption.SEPARATOR)
                .map(name -> Character.toString(CsvDialect.separatorNamed(name)))
                .orElse(declared.matches() ? declared.group(1) : likelySeparators(head));
        CsvShape best =
                new CsvShape(head, new CsvDialect((byte) separators.charAt(0), separators.equals(" ")), options);
        for (int i = 1; i < separators.length() && best.namesKnown < 2; i++) {
            char separator = separators.charAt(i);
            CsvShape other = new CsvShape(head, new CsvDialect((byte) separator, separator == ' '), options);
            best = other.sense() > best.sense() ? other : best;
        }
        return best.isPadded() ? new CsvShape(head, new CsvDialect(best.dialect.separator(), true), options) : best;
    }

    /** Python's and Java's loggers put a comma inside their times. */
    private static String likelySeparators(Head head) {
        return head.mostlyStartsWith(TIME_WITH_COMMA) ? SEPARATORS.replace(",", "") : SEPARATORS;
    }

    CsvDialect dialect() {
        return dialect;
    }

    /** Whether the file is a table at all. */
    boolean isTable() {
        return sense() > 0;
    }

    boolean hasKnownHeader() {
        return namesKnown >= 2;
    }

    /** The header's names, or none. */
    List<String> header() {
        if (header < 0) {
            return List.of();
        }
        List<String> cells = rows.get(header).cells;
        return IntStream.range(0, cells.size())
                .mapToObj(column -> cells.get(column).isBlank()
                        ? FirstRecords.unnamed(column)
                        : cells.get(column).strip())
                .toList();
    }

    /** Warnings about what is left out of the file. */
    List<String> remarks() {
        List<String> remarks = new ArrayList<>();
        if (header > 0) {
            remarks.add("Left out " + Figures.counted(header, "row") + " above the header.");
        }
        if (unnamedColumn().filter(UnnamedColumn::holdsMillis).isPresent()) {
            remarks.add(
                    "Left out the milliseconds, which a comma sets apart from each time. To keep them, quote the times.");
        }
        return remarks;
    }

    /** Where the records start. */
    int start() {
        int end = header < 0 ? 0 : rows.get(header).end;
        return ByteScan.startsWith(head.bytes(), end, head.bytes().length, "\r\n") ? end + 2 : end;
    }

    /** The first records. A file with no header goes by an earlier file's, if that fits. */
    FirstRecords firstRecords(List<String> earlierHeader) {
        List<String> names = header < 0 && earlierHeader.size() == width
                ? earlierHeader
                : unnamedColumn().map(column -> column.among(header())).orElse(header());
        if (Math.max(names.size(), width) > Limits.COLUMNS) {
            throw new KeyheatException(
                    head.file() + " has more columns than the limit of " + Figures.whole(Limits.COLUMNS) + ".");
        }
        return new FirstRecords(
                head.file(),
                names.isEmpty() ? FirstRecords.Kind.POSITIONS : FirstRecords.Kind.HEADER,
                names.isEmpty()
                        ? IntStream.range(0, width)
                                .mapToObj(FirstRecords::unnamed)
                                .toList()
                        : names,
                records(),
                dialect.separator() == ';');
    }

    private List<List<String>> records() {
        List<String> names = header();
        return rows.stream()
                .skip(header + 1L)
                .map(Row::cells)
                .filter(cells -> !cells.equals(names))
                .toList();
    }

    private Optional<UnnamedColumn> unnamedColumn() {
        return UnnamedColumn.find(header(), records(), dialect);
    }

    /** The header is the row that names the most roles; failing that, a row of words just above the first record. */
    private void findHeader(ReadOptions options) {
        int words = -1;
        for (int at = 0; at < Math.min(rows.size(), MOST_TITLE_ROWS) && namesKnown < 3; at++) {
            Row row = rows.get(at);
            boolean full = row.cells.size() >= width && 2 * row.filled() > width;
            int known = row.hasDate() || row.isJson() ? 0 : namesKnown(row, options);
            if (known >= 2 && known > namesKnown) {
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

    /** A first record whose time is damaged has no date or number either, but shares values with the others. */
    private boolean isLikeThoseBelow(int at) {
        List<String> cells = rows.get(at).cells;
        return cells.stream().anyMatch(cell -> OperationWords.exactly(cell).isPresent() || cell.matches("\\d.*"))
                || rows.stream()
                        .skip(at + 1L)
                        .map(Row::cells)
                        .filter(below -> below.size() == cells.size() && !below.equals(cells))
                        .anyMatch(below -> IntStream.range(0, cells.size())
                                .anyMatch(column -> !cells.get(column).isBlank()
                                        && cells.get(column).equals(below.get(column))));
    }

    private boolean isRecordLike(int row) {
        return row == rows.size() || rows.get(row).hasNumberOrDate();
    }

    private static int namesKnown(Row row, ReadOptions options) {
        List<String> names = row.cells.stream()
                .map(cell -> cell.strip().replace(CsvHeaders.ESCAPED, ""))
                .filter(name -> !name.isEmpty() && name.length() <= LONGEST_NAME && !Character.isDigit(name.charAt(0)))
                .toList();
        return (int) Arrays.stream(Role.values())
                .filter(role -> {
                    String given = ReadOption.of(role).flatMap(options::get).orElse("");
                    return names.stream().anyMatch(name -> name.equals(given) || role.rank(name) != Role.UNRANKED);
                })
                .count();
    }

    /** Known names count for most, then dates in the records, then rows of one width. Spaces also separate prose. */
    private int sense() {
        List<Row> records = rows.subList(header + 1, rows.size());
        List<Row> first = records.subList(0, Math.min(records.size(), 10));
        boolean even =
                10 * rows.stream().filter(row -> row.cells.size() == width).count() >= 8L * rows.size();
        boolean dated = width > 1
                && !first.isEmpty()
                && 2 * first.stream().filter(Row::hasDate).count() >= first.size();
        if (dialect.separator() == ' ') {
            return even && (dated || namesKnown >= 2) ? namesKnown >= 2 ? 5 : 1 : 0;
        }
        boolean regular = even && width > 1 && rows.size() > 1 && !head.looksBinary();
        boolean named = namesKnown >= 2 || (namesKnown == 1 && even && !head.looksBinary());
        return (named ? namesKnown >= 2 ? 16 : 2 : 0) + (dated ? 4 : 0) + (regular ? 2 : 0);
    }

    /** Whether a space follows every separator, in the header or else in every record. */
    private boolean isPadded() {
        List<Row> telling = header < 0 ? rows : List.of(rows.get(header));
        String unpadded = "(?s).*" + Pattern.quote(Character.toString(dialect.separator())) + "[^ ].*";
        return width > 1
                && !dialect.padded()
                && telling.stream()
                        .noneMatch(row ->
                                ByteScan.text(head.bytes(), row.start, row.end).matches(unpadded));
    }
}
