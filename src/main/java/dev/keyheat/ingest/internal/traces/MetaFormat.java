package dev.keyheat.ingest.internal.traces;

import dev.keyheat.access.Placement;
import dev.keyheat.ingest.ReadOption;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ingest.internal.files.FileStart;
import dev.keyheat.ingest.internal.format.OptionValues;
import java.util.Map;

/** Meta's kvcache traces, in which {@code op_count} is a weight. The 2022 form has no times. */
public final class MetaFormat extends CsvTrace {
    public MetaFormat() {
        super(Placement.HASH, "key", "op", "opcount", "keysize");
    }

    @Override
    public String name() {
        return "meta";
    }

    @Override
    public ReadOptions withDefaults(FileStart fileStart, ReadOptions options) {
        String time = columns(fileStart).contains("optime") ? "op_time" : ReadOption.NONE;
        return OptionValues.withDefaults(
                options,
                Map.of(ReadOption.TIME_COLUMN, time, ReadOption.TIME_UNIT, "s", ReadOption.COUNT_COLUMN, "op_count"));
    }
}
