package dev.keyheat.ingest;

import dev.keyheat.access.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** An application's own JSON, flat or nested. It is called jsonl if it has one object a line. */
record JsonFormat(String name) implements LogFormat {
    private static final Note TOO_MANY_PATHS = new Note(
            "Left out %s, since the log has more than " + Figures.whole(Limits.COLUMNS) + " differently named fields.",
            "value");

    /** Fills fields from each object, by the quick way where it can, and then runs an action. */
    private static final class Records extends JsonRecords {
        private final FlatJson flat;
        private final NestedJson nested;
        private final Runnable action;
        private final boolean wrapped;

        Records(Outlet outlet, JsonShape shape, JsonColumns columns, Fields fields, Runnable action) {
            super(outlet, shape.oneALine());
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
        void object(byte[] bytes, int from, int to) {
            if (!flat.read(bytes, from, to)) {
                nested.read(bytes, from, to);
            }
            action.run();
        }

        @Override
        boolean expects(byte[] bytes, int from, int to) {
            return wrapped;
        }
    }

    @Override
    public boolean recognises(Head head) {
        return JsonShape.isJson(head) && JsonShape.of(head).oneALine() == name.equals("jsonl");
    }

    @Override
    public Layout layout(Head head, ReadOptions options, List<String> earlierHeader) {
        JsonShape shape = JsonShape.of(head);
        ColumnPlan plan = new ColumnPlan(firstRecords(head, shape), options);
        return plan.layout(shape.start(), shape.cutter(), outlet -> reader(shape, plan, outlet), List.of());
    }

    @Override
    public boolean takes(ReadOption option) {
        return option != ReadOption.SEPARATOR;
    }

    @Override
    public Optional<FirstRecords> firstRecords(Head head, ReadOptions options) {
        return Optional.of(firstRecords(head, JsonShape.of(head)));
    }

    private static ChunkReader reader(JsonShape shape, ColumnPlan plan, Outlet outlet) {
        Fields fields = new Fields();
        RowReader rows = new RowReader(plan, fields, outlet);
        JsonColumns columns =
                new JsonColumns(plan.firstRecords().names(), rows::addColumn, () -> outlet.note(TOO_MANY_PATHS));
        return new Records(outlet, shape, columns, fields, rows::read);
    }

    /** The first objects, and any later one in the head that has a field which those lack. */
    private static FirstRecords firstRecords(Head head, JsonShape shape) {
        Fields fields = new Fields();
        List<String> paths = new ArrayList<>();
        List<List<String>> rows = new ArrayList<>();
        JsonColumns columns = new JsonColumns(List.of(), paths::add, () -> {});
        Runnable keep = () -> {
            if (rows.size() < FirstRecords.ROWS
                    || (rows.size() < 2 * FirstRecords.ROWS
                            && rows.get(rows.size() - 1).size() < paths.size())) {
                rows.add(IntStream.range(0, paths.size())
                        .mapToObj(column -> fields.slot(column) < 0 ? "" : fields.text(fields.slot(column)))
                        .toList());
            }
        };
        Outlet outlet = new Outlet(access -> {});
        Chunk chunk = head.chunk(shape.start());
        outlet.enterChunk(chunk);
        new Records(outlet, shape, columns, fields, keep).read(chunk.bytes(), chunk.length());
        if (rows.isEmpty() || paths.isEmpty()) {
            throw Outlet.skippedLines(List.of(outlet)).first().stream()
                    .findFirst()
                    .map(line -> new NotALogException(
                            head.file() + " holds no JSON records. Line " + line.number() + ": " + line.cause() + "."))
                    .orElseGet(() -> NotALogException.ofEmpty(head.file(), ": it holds no JSON records"));
        }
        return new FirstRecords(head.file(), FirstRecords.Kind.JSON_PATHS, List.copyOf(paths), rows, false);
    }
}
