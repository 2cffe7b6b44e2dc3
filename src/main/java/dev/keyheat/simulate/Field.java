package dev.keyheat.simulate;

import java.util.List;

/**
 * Something that an entity has: a field that a key can use, or the value of a column.
 *
 * @param per how many entities in a row share one value
 * @param first the values of the first entities or groups, ahead of those made up
 */
record Field(String name, Values values, int per, List<String> first, Pace pace) {
    /** How a value behaves from one write of its entity to the next. */
    enum Pace {
        FIXED,
        CHANGES,
        FOLLOWS_CLOCK
    }
}
