package dev.keyheat.ingest.internal.traces;

import dev.keyheat.access.Placement;
import dev.keyheat.ingest.ReadOption;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ingest.internal.files.FileStart;
import dev.keyheat.ingest.internal.format.OptionValues;
import java.util.Map;

/** CloudPhysics block traces: {@code version,time,op,size,lbn}, with SCSI operation codes. The block is the key. */
public final class CloudPhysicsFormat extends CsvTrace {
    public CloudPhysicsFormat() {
        super(Placement.RANGE, "time", "op", "size", "lbn");
    }

    @Override
    public String name() {
        return "cloudphysics";
    }

    @Override
    public ReadOptions withDefaults(FileStart fileStart, ReadOptions options) {
        return OptionValues.withDefaults(options, Map.of(ReadOption.KEY_COLUMN, "lbn", ReadOption.TIME_UNIT, "s"));
    }
}
