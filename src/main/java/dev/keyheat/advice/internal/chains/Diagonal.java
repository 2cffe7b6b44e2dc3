package dev.keyheat.advice.internal.chains;

import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.List;

/**
 * Load that moves through neighbouring keys in order.
 *
 * @param steps in key order
 * @param ownsItsKeys whether it brings most of all that its keys ever get
 */
public record Diagonal(List<Region> steps, boolean ownsItsKeys) {
    /** With this part of its keys' load, a diagonal has them to itself. */
    public static final double OWNS_ITS_KEYS = 0.5;

    /** Whether it is a tail: its keys hold a time or a counter, and are used only as it passes. Otherwise it is a sweep. */
    public boolean isOfNewKeys(TableSchema table) {
        return ownsItsKeys() && rowType(table).schema().firstMoving().isPresent();
    }

    public RowType rowType(TableSchema table) {
        return table.at(middle().keys().from());
    }

    public Region extent() {
        return steps.stream().reduce(Region::span).orElseThrow();
    }

    public Region middle() {
        return steps.get(steps.size() / 2);
    }
}
