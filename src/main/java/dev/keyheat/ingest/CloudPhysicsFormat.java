package dev.keyheat.ingest;

import dev.keyheat.access.Placement;

/** CloudPhysics block traces: {@code version,time,op,size,lbn}, with SCSI operation codes. The block is the key. */
final class CloudPhysicsFormat extends CsvTrace {
    CloudPhysicsFormat() {
        super(Placement.RANGE, "time", "op", "size", "lbn");
    }

    @Override
    public String name() {
        return "cloudphysics";
    }

    @Override
    public ReadOptions withDefaults(Head head, ReadOptions options) {
        return options.withDefault(ReadOption.KEY_COLUMN, "lbn").withDefault(ReadOption.TIME_UNIT, "s");
    }
}
