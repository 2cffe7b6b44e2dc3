package dev.keyheat.ingest;

import dev.keyheat.access.KeyheatException;
import java.util.List;
import java.util.Optional;

/** Delimited text with any separator and any columns, Keyheat's own CSV among them. It is called tsv if tabs separate. */
record CsvFormat(String name) implements LogFormat {
    @Override
    public boolean recognises(Head head) {
        boolean tabs = name.equals("tsv");
        if (tabs && head.lines().stream().noneMatch(line -> line.contains("\t"))) {
            return false;
        }
        CsvShape shape = head.asTable();
        return shape.isTable() && (!tabs || shape.dialect().separator() == '\t');
    }

    @Override
    public Layout layout(Head head, ReadOptions options, List<String> earlierHeader) {
        CsvShape shape = shape(head, options);
        ColumnPlan plan = new ColumnPlan(shape.firstRecords(earlierHeader), options);

        return plan.layout(
                shape.start(),
                shape.dialect(),
                outlet -> new CsvRecords(shape.dialect(), plan, outlet),
                shape.remarks());
    }

    @Override
    public boolean takes(ReadOption option) {
        return true;
    }

    @Override
    public Optional<FirstRecords> firstRecords(Head head, ReadOptions options) {
        return Optional.of(shape(head, options).firstRecords(List.of()));
    }

    private CsvShape shape(Head head, ReadOptions options) {
        if (head.linesEnd() == 0) {
            throw new KeyheatException(head.file() + ", line 1: the line is too long to be a row of a table.");
        }
        return CsvShape.of(head, name.equals("tsv") ? options.withDefault(ReadOption.SEPARATOR, "tab") : options);
    }
}
