package dev.keyheat.advice.internal.evidence;

import dev.keyheat.access.Progress;
import dev.keyheat.advice.internal.sample.Segments;
import dev.keyheat.advice.internal.shapes.Shapes;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.contrast.internal.Tally;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.List;

/** What can be seen of a log without a replay, and so is worked out beside one. */
record Overview(TableSchema table, Shapes shapes, RunningLoad load, Tally.Split whole) {
    static Overview of(AccessIndex index, Progress progress) {
        TableSchema table = Schemas.of(index, progress);
        Shapes shapes = Shapes.of(index, table, progress);
        // A tail's fixes will need this count, and now a core is free for it.
        table.rowTypes().stream()
                .filter(type -> type.schema().firstVarying().kind().moves())
                .forEach(type -> Segments.most(index, type));
        return new Overview(
                table,
                shapes,
                new RunningLoad(index, index.whole().keys(), progress),
                Tally.of(index, Area.of(List.of(index.whole())), progress));
    }
}
