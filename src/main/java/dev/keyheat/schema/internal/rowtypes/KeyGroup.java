package dev.keyheat.schema.internal.rowtypes;

import dev.keyheat.access.RowKey;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.template.internal.Claim;

/**
 * The keys of one claim, less those that narrower claims took out.
 *
 * @param constant the part of the claim's stem that is fields of its own: all of it, unless it ends inside a time
 * @param oneOfMany whether its leading value is data, and not from a list of row types: one of many, or a name
 */
record KeyGroup(Claim claim, RowKey constant, KeySet keys, boolean oneOfMany) {
    KeyGroup(RowKey prefix, KeySet keys) {
        this(Claim.prefix(prefix), prefix, keys, false);
    }

    KeyGroup with(KeySet others) {
        return new KeyGroup(claim, constant, others, false);
    }
}
