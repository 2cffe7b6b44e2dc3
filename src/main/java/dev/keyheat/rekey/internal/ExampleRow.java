package dev.keyheat.rekey.internal;

import dev.keyheat.access.Access;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.template.KeyBuilder;
import dev.keyheat.template.KeyTemplate;
import java.util.Optional;

/**
 * One row's key before and after a template.
 *
 * @param after empty if the template cannot build a key for this row
 */
public record ExampleRow(RowKey before, Optional<RowKey> after) {
    /** The row in the middle of the key order, where a stray key is least likely. */
    public static ExampleRow of(AccessIndex index, KeyTemplate template) {
        int middle = index.keys() / 2;
        Access access = index.reader().read(middle, index.firstRecord(middle));
        KeyBuilder builder = template.builder(index.delimiter());
        return new ExampleRow(
                index.key(middle),
                builder.build(access, access.time(), 0) ? Optional.of(builder.key()) : Optional.empty());
    }
}
