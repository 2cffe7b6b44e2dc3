package dev.keyheat.index;

import dev.keyheat.access.TimeRange;

/** A rectangle of one index: some neighbouring keys over some time. A viewport, a selection and a cell are each one. */
public record Region(KeyRange keys, TimeRange time) {
    public boolean overlaps(Region other) {
        return keys.overlaps(other.keys) && time.overlaps(other.time);
    }

    /** The smallest region that holds both. */
    public Region span(Region other) {
        return new Region(keys.span(other.keys), time.span(other.time));
    }
}
