package dev.keyheat.index.internal.columns;

/** What an index extends so that {@link Columns#of} can reach its columns, which its public methods must not show. */
public abstract class ColumnsOwner {
    final Columns owned;

    protected ColumnsOwner(Columns owned) {
        this.owned = owned;
    }
}
