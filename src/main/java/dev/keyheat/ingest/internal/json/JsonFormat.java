package dev.keyheat.ingest.internal.json;

import dev.keyheat.access.Figures;
import dev.keyheat.ingest.ReadOption;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ingest.internal.bytes.Fields;
import dev.keyheat.ingest.internal.bytes.Limits;
import dev.keyheat.ingest.internal.columns.ColumnPlan;
import dev.keyheat.ingest.internal.columns.RowReader;
import dev.keyheat.ingest.internal.files.Chunk;
import dev.keyheat.ingest.internal.files.FileStart;
import dev.keyheat.ingest.internal.files.NotALogException;
import dev.keyheat.ingest.internal.format.ChunkReader;
import dev.keyheat.ingest.internal.format.CountedWarning;
import dev.keyheat.ingest.internal.format.FirstRecords;
import dev.keyheat.ingest.internal.format.LogFormat;
import dev.keyheat.ingest.internal.format.ReadPlan;
import dev.keyheat.ingest.internal.format.ReadTotals;
import dev.keyheat.ingest.internal.format.ReaderOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** An application's own JSON, flat or nested. It is called jsonl if it has one object a line. */
public record JsonFormat(String name) implements LogFormat {
    /** Bounds the first records where nearly every object brings a new field. */
    private static final int MOST_ROWS = 2 * FirstRecords.ROWS;

    private static final CountedWarning TOO_MANY_PATHS = new CountedWarning(
            "Left out %s, since the log has more than " + Figures.whole(Limits.COLUMNS) + " differently named fields.",
            "value");

    /** Fills fields from each object, by the quick way where it can, and then runs an action. */
    private static final class Records extends JsonRecords {
        private final FlatJson flat;
        private final NestedJson nested;
        private final Runnable action;
        private final boolean wrapped;

        Records(ReaderOutput output, JsonShape shape, JsonColumns columns, Fields fields, Runnable action) {
            super(output, shape.oneALine());
            flat = new FlatJson(columns, fields);
            nested = new NestedJson(columns, fields);
            this.action = action;
            wrapped = shape.start() > 0;
        }

        @Override
        boolean quickLine(byte[] bytes, int from, int to) {
            boolean read = flat.read(bytes, from, to);
            if (read) {
                action.run();
            }
            return read;
        }

        @Override
        protected void object(byte[] bytes, int from, int to) {
            if (!flat.read(bytes, from, to)) {
                nested.read(bytes, from, to);
            }
            action.run();
        }

        @Override
        protected boolean expects(byte[] bytes, int from, int to) {
            return wrapped;
        }
    }

    @Override
    public boolean recognises(FileStart fileStart) {
        return JsonShape.isJson(fileStart) && JsonShape.of(fileStart).oneALine() == name.equals("jsonl");
    }

    @Override
    public ReadPlan readPlan(FileStart fileStart, ReadOptions options, List<String> earlierHeader) {
        JsonShape shape = JsonShape.of(fileStart);
        ColumnPlan plan = new ColumnPlan(firstRecords(fileStart, shape), options);
        return plan.readPlan(shape.start(), shape.cutter(), output -> reader(shape, plan, output), List.of());
    }

    @Override
    public boolean takes(ReadOption option) {
        return option != ReadOption.SEPARATOR;
    }

    @Override
    public Optional<FirstRecords> firstRecords(FileStart fileStart, ReadOptions options) {
        return Optional.of(firstRecords(fileStart, JsonShape.of(fileStart)));
    }

    private static ChunkReader reader(JsonShape shape, ColumnPlan plan, ReaderOutput output) {
        Fields fields = new Fields();
        RowReader rows = new RowReader(plan, fields, output);
        JsonColumns columns =
                new JsonColumns(plan.firstRecords().names(), rows::addColumn, () -> output.warn(TOO_MANY_PATHS));
        return new Records(output, shape, columns, fields, rows::read);
    }

    /** The first objects, and any later one in the start of the file that has a field which those lack. */
    private static FirstRecords firstRecords(FileStart fileStart, JsonShape shape) {
        Fields fields = new Fields();
        List<String> paths = new ArrayList<>();
        List<List<String>> rows = new ArrayList<>();
        JsonColumns columns = new JsonColumns(List.of(), paths::add, () -> {});
        Runnable keep = () -> {
            if (rows.size() < FirstRecords.ROWS
                    || (rows.size() < MOST_ROWS && rows.get(rows.size() - 1).size() < paths.size())) {
                rows.add(IntStream.range(0, paths.size())
                        .mapToObj(column -> fields.slot(column) < 0 ? "" : fields.text(fields.slot(column)))
                        .toList());
            }
        };
        ReaderOutput output = new ReaderOutput(access -> {});
        Chunk chunk = fileStart.chunk(shape.start());
        output.enterChunk(chunk);
        new Records(output, shape, columns, fields, keep).read(chunk.bytes(), chunk.length());
        if (rows.isEmpty() || paths.isEmpty()) {
            throw ReadTotals.of(List.of(output)).skipped().first().stream()
                    .findFirst()
                    .map(line -> new NotALogException(fileStart.file() + " holds no JSON records. Line " + line.number()
                            + ": " + line.cause() + "."))
                    .orElseGet(() -> NotALogException.ofEmpty(fileStart.file(), ": it holds no JSON records"));
        }
        return new FirstRecords(fileStart.file(), FirstRecords.Kind.JSON_PATHS, List.copyOf(paths), rows, false);
    }
}
