package dev.keyheat.advice.internal.rows;

import dev.keyheat.advice.internal.fixes.FixSearch;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.List;

/** Hot rows that are hot for one reason, and so share a finding and a fix. */
public interface RelatedRows {
    /** What the finding adds about them. */
    String describe();

    /** Where they lie in the picture, given where the replay found them hot. The hottest comes first. */
    default List<Region> regions(AccessIndex index, List<Region> hot) {
        return hot;
    }

    /** The keys that would part them. The sample is of the hot ones, and the share that of the hottest. */
    FixSearch.Options splits(TableSchema table, Sample own, double share);
}
