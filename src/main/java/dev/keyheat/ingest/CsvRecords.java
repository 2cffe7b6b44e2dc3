package dev.keyheat.ingest;

import dev.keyheat.access.CsvHeaders;
import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Role;
import dev.keyheat.access.SkippedLines;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the records of a delimited file, passing over the rows that people and tools put among them. */
final class CsvRecords implements ChunkReader {
    private static final Note LONG_ROW = new Note(
            "Found more fields than columns in %s, and left the extra fields out. If keys hold the separator, quote them.",
            "row");
    private static final Note COMMENT = new Note("Left out %s.", "comment line");

    /** The rules and the closing count with which database shells print a table. */
    private static final Pattern FRAME =
            Pattern.compile("(?=.*--)[-+|:,\\t ]+|\\(\\d+ rows?( affected)?\\)|\\d+ rows? in set.*");

    private static final Pattern FIXED_WIDTH_TIME = Pattern.compile("\\d{10,19}|\\d{4}-\\d\\d-\\d\\d.\\d\\d:\\d\\d.*");

    private final Fields fields = new Fields();
    private final CsvSplitter splitter;
    private final RowReader rows;
    private final Outlet outlet;
    private final List<String> header;
    private final int width;
    private final int needed;
    private final int operationColumn;
    private final boolean timed;
    // A time that has lost its end may still be a time, so it is known only by its length.
    private final int closingTimeLength;

    CsvRecords(CsvDialect dialect, ColumnPlan plan, Outlet outlet) {
        this.outlet = outlet;
        splitter = new CsvSplitter(dialect, fields);
        rows = new RowReader(plan, fields, outlet);
        header = plan.firstRecords().names().stream().map(Role::spelling).toList();
        width = header.size();
        needed = 1
                + Stream.of(Role.TIME, Role.KEY, Role.OPERATION)
                        .mapToInt(plan::column)
                        .max()
                        .orElse(0);
        operationColumn = plan.column(Role.OPERATION);
        timed = plan.timeStyle() != null;
        closingTimeLength = plan.column(Role.TIME) == width - 1
                ? shortestTime(plan.firstRecords().cells(width - 1))
                : 0;
    }

    /** Leaves out the last time, which may be the cut one, and fractions, which some writers drop when they are zero. */
    private static int shortestTime(List<String> times) {
        return times.stream()
                .limit(Math.max(1, times.size() - 1))
                .filter(FIXED_WIDTH_TIME.asMatchPredicate())
                .mapToInt(time -> time.replaceFirst("[.,]\\d+", "").length())
                .min()
                .orElse(0);
    }

    @Override
    public void read(byte[] bytes, int length) {
        int at = ByteScan.recordStart(bytes, 0, length);
        while (at < length) {
            at = ByteScan.recordStart(bytes, readRecord(bytes, at, length), length);
        }
    }

    private int readRecord(byte[] bytes, int from, int length) {
        int end = splitter.split(bytes, from, length);
        try {
            // A time that cannot be read gives away a repeated header, so only a log without times is checked first.
            if (timed || !isHeader()) {
                if (length - end <= 2 && isTotals()) {
                    throw new BadLine("it is a row of totals");
                }
                readFields(end == length);
            }
        } catch (BadLine bad) {
            splitter.split(bytes, from, length);
            if (isBlankFrom(0) || isHeader() || isFrame(bytes, from, end)) {
                return end;
            }
            if (bytes[from] == '#' || ByteScan.startsWith(bytes, from, end, "```")) {
                outlet.note(COMMENT);
            } else {
                refuseOtherHeader(from, end);
                outlet.skip(from, end, bad);
            }
        }
        return end;
    }

    private void readFields(boolean unterminated) {
        if (splitter.sawUnclosedQuote()) {
            throw new BadLine("a quote is opened and never closed");
        }
        if (fields.size() < (unterminated ? width : needed)) {
            throw new BadLine((unterminated ? "the last line is cut short: it has " : "it has ")
                    + Figures.counted(fields.size(), "field") + ", not " + width);
        }
        if (unterminated && fields.to(width - 1) - fields.from(width - 1) < closingTimeLength) {
            throw new BadLine("the last line is cut short in its time");
        }
        rows.read();
        if (fields.size() > width && !isBlankFrom(width)) {
            outlet.note(LONG_ROW);
        }
    }

    /** The lines below such a header would be read under the wrong names, and might not even fail. */
    private void refuseOtherHeader(int from, int end) {
        if (Stream.of(Role.TIME, Role.KEY).allMatch(this::isNamed)) {
            SkippedLines.Line line = outlet.describe(from, end, "a second header has other columns than the first");
            throw new KeyheatException(line.file() + ", line " + line.number() + ": " + line.cause()
                    + ". Split the file there, and open the parts together.");
        }
    }

    /** Where times are numbers, their sum is a time too, so a spreadsheet's last row can pass for a record. */
    private boolean isTotals() {
        int operation = fields.slot(operationColumn);
        return operation > 0
                && fields.text(operation).isBlank()
                && fields.text(0).matches("(?i)(grand )?totals?|sum");
    }

    private static boolean isFrame(byte[] bytes, int from, int end) {
        return FRAME.matcher(ByteScan.text(bytes, from, end)).matches();
    }

    private boolean isNamed(Role role) {
        return IntStream.range(0, fields.size())
                .mapToObj(slot -> fields.text(slot).replace(CsvHeaders.ESCAPED, ""))
                .anyMatch(name -> role.rank(name) != Role.UNRANKED);
    }

    private boolean isBlankFrom(int first) {
        return IntStream.range(first, fields.size())
                .allMatch(slot -> fields.text(slot).isBlank());
    }

    private boolean isHeader() {
        if (fields.size() != width) {
            return false;
        }
        for (int slot = 0; slot < width; slot++) {
            String name = fields.text(slot).isBlank() ? FirstRecords.unnamed(slot) : Role.spelling(fields.text(slot));
            if (!name.equals(header.get(slot))) {
                return false;
            }
        }
        return true;
    }
}
