package dev.keyheat.ingest.internal.stores;

import dev.keyheat.access.Access;
import dev.keyheat.access.Clock;
import dev.keyheat.access.internal.Store;
import dev.keyheat.access.internal.StoreChoice;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ingest.internal.bytes.BadLine;
import dev.keyheat.ingest.internal.bytes.ByteScan;
import dev.keyheat.ingest.internal.files.ChunkSource;
import dev.keyheat.ingest.internal.files.FileStart;
import dev.keyheat.ingest.internal.format.LineReader;
import dev.keyheat.ingest.internal.format.LogFormat;
import dev.keyheat.ingest.internal.format.ReadPlan;
import dev.keyheat.ingest.internal.format.ReaderOutput;
import dev.keyheat.ingest.internal.time.TimeParser;
import dev.keyheat.ingest.internal.time.TimeStyle;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The text that HBase's WALPrettyPrinter writes, from 0.98 to 2.6. With {@code -k} it has rows and no times. */
public final class HbaseTextFormat implements LogFormat {
    private static final Pattern EDIT = Pattern.compile(
            "Sequence[= ]\\d+(?:, table=(\\S+),| from region \\S+ in table (\\S+))?.* at write timestamp(?:=|: )(.+)");
    private static final Pattern ROW_ALONE = Pattern.compile("row=|Writer Classes:");
    private static final Pattern CELL_END = Pattern.compile("(?:, timestamp=(-?\\d{1,19}))?, type=(\\w+)\\s*$");
    private static final Pattern DETAIL = Pattern.compile("Action:|timestamp:|tag:|value:");
    private static final String COLUMN = ", column=";

    @Override
    public Optional<StoreChoice> store() {
        return Optional.of(StoreChoice.named(Store.HBASE));
    }

    @Override
    public String name() {
        return "hbase";
    }

    @Override
    public boolean recognises(FileStart fileStart) {
        return fileStart.anyStartsWith(EDIT) || fileStart.mostlyStartsWith(ROW_ALONE);
    }

    @Override
    public ReadPlan readPlan(FileStart fileStart, ReadOptions options, List<String> earlierHeader) {
        boolean timed = fileStart.anyStartsWith(EDIT);
        return ReadPlan.ofSequence(
                timed ? Clock.WALL : Clock.LINE_ORDER,
                0,
                ChunkSource.Cutter.LINES,
                output -> new Edits(output, options, timed));
    }

    private static final class Edits extends LineReader {
        private final TimeParser times;
        private final boolean timed;
        private final WalEdit edit;
        private boolean inEdit;
        private long written;
        // Version 0.98 gives a cell's row and column on separate lines.
        private @Nullable String row;

        Edits(ReaderOutput output, ReadOptions options, boolean timed) {
            super(output);
            this.timed = timed;
            times = new TimeParser(TimeStyle.of(options), output::warn);
            edit = new WalEdit(output);
        }

        @Override
        protected void line(byte[] bytes, int from, int to) {
            String line = ByteScan.text(bytes, from, to);
            if (line.startsWith("Sequence")) {
                startEdit(line);
            } else if (line.startsWith("row=")) {
                cell(line.substring("row=".length()));
            } else if (line.startsWith("row: ")) {
                row = line.substring("row: ".length());
            } else if (line.startsWith("column: ") && row != null) {
                cell(row + COLUMN + line.substring("column: ".length()));
                row = null;
            } else if (!WalEdit.STATUS_LINE.matcher(line).lookingAt()
                    && !DETAIL.matcher(line).lookingAt()) {
                throw new BadLine("it is not part of an HBase edit");
            }
        }

        @Override
        public void finish() {
            edit.finish();
        }

        private void startEdit(String line) {
            edit.finish();
            inEdit = false;
            Matcher start = EDIT.matcher(line);
            if (!start.matches()) {
                throw new BadLine("the edit has no write time");
            }
            written = times.parse(start.group(3));
            edit.start(Stream.of(start.group(1), start.group(2))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(""));
            inEdit = true;
        }

        private void cell(String text) {
            // Commas are not escaped, and a row is likelier than a qualifier to hold this.
            int column = text.lastIndexOf(COLUMN);
            if (timed && (!inEdit || column < 0)) {
                throw new BadLine(inEdit ? "the cell is cut short" : "the cell belongs to no edit");
            }
            String rest = column < 0 ? "" : text.substring(column + COLUMN.length());
            Matcher end = CELL_END.matcher(rest);
            boolean typed = end.find();
            // The write time has whole seconds. A cell's own is finer, but a client can set it to anything.
            double own = typed && end.group(1) != null ? Double.parseDouble(end.group(1)) : -1;
            long time = own >= (double) written && own < (double) (written + 1_000) ? (long) own : written;
            edit.cell(
                    timed ? time : output.accepted(),
                    column < 0 ? text : text.substring(0, column),
                    rest.split(":", 2)[0],
                    typed ? end.group(2) : "",
                    Access.UNKNOWN);
            if (!timed) {
                edit.finish();
            }
        }
    }
}
