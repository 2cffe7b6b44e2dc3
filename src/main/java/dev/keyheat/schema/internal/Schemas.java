package dev.keyheat.schema.internal;

import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.internal.PerIndex;
import dev.keyheat.schema.internal.declared.SchemaFit;
import dev.keyheat.schema.internal.declared.SchemaText;
import dev.keyheat.schema.internal.model.TableSchema;
import dev.keyheat.schema.internal.rowtypes.RowTypeFinder;

/** The one schema of each index. */
public final class Schemas {
    private static final PerIndex<TableSchema> KNOWN = new PerIndex<>();

    private Schemas() {}

    /**
     * The row types of an index: those that {@link AccessIndex#keySchema} declares, and the rest as a sample of the keys
     * shows them. The first call for an index takes up to some tenths of a second, and later ones no time.
     *
     * @throws KeyheatException if the declared schema has a mistake, or fits no key
     */
    public static TableSchema of(AccessIndex index, Progress progress) {
        return KNOWN.get(
                index,
                known -> true,
                progress,
                () -> SchemaFit.checked(RowTypeFinder.find(index, SchemaText.parse(index.keySchema()), progress)));
    }

    public static TableSchema of(AccessIndex index) {
        return of(index, Progress.NONE);
    }

    /** The same accesses under a schema that a user gives, which is checked against the keys at once. */
    public static AccessIndex declare(AccessIndex index, String schema, Progress progress) {
        AccessIndex declared = index.withKeySchema(schema);
        of(declared, progress);
        return declared;
    }
}
