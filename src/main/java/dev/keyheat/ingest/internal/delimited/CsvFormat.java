package dev.keyheat.ingest.internal.delimited;

import dev.keyheat.access.KeyheatException;
import dev.keyheat.ingest.ReadOption;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ingest.internal.columns.ColumnPlan;
import dev.keyheat.ingest.internal.files.FileStart;
import dev.keyheat.ingest.internal.format.FirstRecords;
import dev.keyheat.ingest.internal.format.LogFormat;
import dev.keyheat.ingest.internal.format.OptionValues;
import dev.keyheat.ingest.internal.format.ReadPlan;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Delimited text with any separator and any columns, Keyheat's own CSV among them. It is called tsv if tabs separate.
 */
public record CsvFormat(String name) implements LogFormat {
    @Override
    public boolean recognises(FileStart fileStart) {
        boolean tabs = name.equals("tsv");
        if (tabs && fileStart.lines().stream().noneMatch(line -> line.contains("\t"))) {
            return false;
        }
        CsvShape shape = CsvShape.of(fileStart);
        return shape.isTable() && (!tabs || shape.dialect().separator() == '\t');
    }

    @Override
    public ReadPlan readPlan(FileStart fileStart, ReadOptions options, List<String> earlierHeader) {
        CsvShape shape = shape(fileStart, options);
        ColumnPlan plan = new ColumnPlan(shape.firstRecords(earlierHeader), options);

        return plan.readPlan(
                shape.start(),
                shape.dialect(),
                output -> new CsvRecords(shape.dialect(), plan, output),
                shape.warnings());
    }

    @Override
    public boolean takes(ReadOption option) {
        return true;
    }

    @Override
    public Optional<FirstRecords> firstRecords(FileStart fileStart, ReadOptions options) {
        return Optional.of(shape(fileStart, options).firstRecords(List.of()));
    }

    private CsvShape shape(FileStart fileStart, ReadOptions options) {
        if (fileStart.linesEnd() == 0) {
            throw new KeyheatException(fileStart.file() + ", line 1: the line is too long to be a row of a table.");
        }
        return CsvShape.of(
                fileStart,
                name.equals("tsv") ? OptionValues.withDefaults(options, Map.of(ReadOption.SEPARATOR, "tab")) : options);
    }
}
