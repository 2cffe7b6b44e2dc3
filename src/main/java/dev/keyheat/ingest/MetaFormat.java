package dev.keyheat.ingest;

import dev.keyheat.access.Placement;

/** Meta's kvcache traces, in which {@code op_count} is a weight. The 2022 form has no times. */
final class MetaFormat extends CsvTrace {
    MetaFormat() {
        super(Placement.HASH, "key", "op", "opcount", "keysize");
    }

    @Override
    public String name() {
        return "meta";
    }

    @Override
    public ReadOptions withDefaults(Head head, ReadOptions options) {
        return options.withDefault(
                        ReadOption.TIME_COLUMN, columns(head).contains("optime") ? "op_time" : ReadOption.NONE)
                .withDefault(ReadOption.TIME_UNIT, "s")
                .withDefault(ReadOption.COUNT_COLUMN, "op_count");
    }
}
