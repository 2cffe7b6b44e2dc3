package dev.keyheat.ingest.internal.delimited;

import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Role;
import dev.keyheat.access.SkippedLines;
import dev.keyheat.access.internal.csv.CsvHeaderMarks;
import dev.keyheat.ingest.internal.bytes.BadLine;
import dev.keyheat.ingest.internal.bytes.ByteScan;
import dev.keyheat.ingest.internal.bytes.Fields;
import dev.keyheat.ingest.internal.bytes.Lines;
import dev.keyheat.ingest.internal.bytes.RecordBatch;
import dev.keyheat.ingest.internal.columns.ColumnPlan;
import dev.keyheat.ingest.internal.columns.RowReader;
import dev.keyheat.ingest.internal.format.BatchReader;
import dev.keyheat.ingest.internal.format.ChunkReader;
import dev.keyheat.ingest.internal.format.CountedWarning;
import dev.keyheat.ingest.internal.format.FirstRecords;
import dev.keyheat.ingest.internal.format.ReaderOutput;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the records of a delimited file, passing over the rows that people and tools put among them. */
final class CsvRecords implements ChunkReader {
    /** CRLF. A record with no more than this after it is the last of its chunk. */
    private static final int LONGEST_LINE_END = 2;

    private static final CountedWarning LONG_ROW = new CountedWarning(
            "Found more fields than columns in %s, and left the extra fields out. If keys hold the separator, quote them.",
            "row");
    private static final CountedWarning COMMENT = new CountedWarning("Left out %s.", "comment line");

    /** The rules and the closing count with which database shells print a table. */
    private static final Pattern SHELL_DECORATION =
            Pattern.compile("(?=.*--)[-+|:,\\t ]+|\\(\\d+ rows?( affected)?\\)|\\d+ rows? in set.*");

    private static final Pattern FIXED_WIDTH_TIME = Pattern.compile("\\d{10,19}|\\d{4}-\\d\\d-\\d\\d.\\d\\d:\\d\\d.*");

    /** Plain lines are looked for as long as no more than one record in so many is of another kind. */
    private static final int OTHER_ONE_IN = 4;

    /** So many records of another kind may come first in a chunk, as comments do. */
    private static final int FIRST_OTHERS = 16;

    private final Fields fields = new Fields();
    private final PlainLines plainLines;
    private final @Nullable BatchReader batches;
    private final CsvSplitter splitter;
    private final RowReader rows;
    private final ReaderOutput output;
    private final List<String> header;
    private final int width;
    private final int needed;
    private final int operationColumn;
    private final boolean timed;
    // A time that has lost its end may still be a time, so it is known only by its length.
    private final int closingTimeLength;

    CsvRecords(CsvDialect dialect, ColumnPlan plan, ReaderOutput output) {
        this.output = output;
        splitter = new CsvSplitter(dialect, fields);
        rows = new RowReader(plan, fields, output);
        header = plan.firstRecords().names().stream().map(Role::spelling).toList();
        width = header.size();
        plainLines = new PlainLines(dialect.separator(), width);
        batches = dialect.padded() ? null : rows.batches().orElse(null);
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

    /**
     * Leaves out the last time, which may be the cut one, and fractions, which some writers drop when they are zero.
     */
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
        int at = batches == null ? 0 : readWhilePlain(batches, bytes, length);
        while ((at = Lines.recordStart(bytes, at, length)) < length) {
            at = readRecord(bytes, at, length);
        }
    }

    /** Returns how far it has read. A chunk's last record may be cut short or hold totals, so it is never plain. */
    private int readWhilePlain(BatchReader reader, byte[] bytes, int length) {
        int credit = FIRST_OTHERS * OTHER_ONE_IN;
        int at = Lines.recordStart(bytes, 0, length);
        for (boolean opens = true; at < length && credit > 0; at = Lines.recordStart(bytes, at, length)) {
            if (opens) {
                plainLines.open(bytes, at, length - LONGEST_LINE_END - 1);
            }
            RecordBatch batch = plainLines.from(bytes, at);
            if (batch.records() > 0) {
                reader.read(batch, record -> readRecord(bytes, batch.from(record, 0), length));
                at = plainLines.end();
                credit += batch.records();
            } else {
                at = readRecord(bytes, at, length);
                credit -= OTHER_ONE_IN;
            }
            opens = plainLines.isUsedUp();
        }
        return at;
    }

    private int readRecord(byte[] bytes, int from, int length) {
        int end = splitter.split(bytes, from, length);
        try {
            // A time that cannot be read gives away a repeated header, so only a log without times is checked first.
            if (timed || !isHeader()) {
                if (length - end <= LONGEST_LINE_END && isTotals()) {
                    throw new BadLine("it is a row of totals");
                }
                readFields(end == length);
            }
        } catch (BadLine bad) {
            splitter.split(bytes, from, length);
            if (isBlankFrom(0) || isHeader() || isShellDecoration(bytes, from, end)) {
                return end;
            }
            if (bytes[from] == '#' || ByteScan.startsWith(bytes, from, end, "```")) {
                output.warn(COMMENT);
            } else {
                refuseOtherHeader(from, end);
                output.skip(from, end, bad);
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
            output.warn(LONG_ROW);
        }
    }

    /** The lines below such a header would be read under the wrong names, and might not even fail. */
    private void refuseOtherHeader(int from, int end) {
        if (Stream.of(Role.TIME, Role.KEY).allMatch(this::isNamed)) {
            SkippedLines.Line line = output.describe(from, end, "a second header has other columns than the first");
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

    private static boolean isShellDecoration(byte[] bytes, int from, int end) {
        return SHELL_DECORATION.matcher(ByteScan.text(bytes, from, end)).matches();
    }

    private boolean isNamed(Role role) {
        return IntStream.range(0, fields.size())
                .mapToObj(slot -> fields.text(slot).replace(CsvHeaderMarks.ESCAPED, ""))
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
