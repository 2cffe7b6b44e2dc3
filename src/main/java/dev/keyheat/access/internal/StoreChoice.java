package dev.keyheat.access.internal;

import dev.keyheat.access.Placement;
import java.util.Arrays;
import java.util.Optional;

/** The store that a log is judged as, and on what grounds. */
public record StoreChoice(Store store, Basis basis) {
    private static final String WEB = "web";

    /** Why a log is judged as its store. */
    public enum Basis {
        /** The format, the file or the user names it. */
        NAMED,
        /** Nothing names one. */
        ASSUMED,
        /** Nothing names one, and the log is a web server's: its sizes and rates are not those of a store's nodes. */
        WEB_LOG
    }

    public static StoreChoice named(Store store) {
        return new StoreChoice(store, Basis.NAMED);
    }

    public static StoreChoice assumed(Placement placement) {
        return new StoreChoice(usualFor(placement), Basis.ASSUMED);
    }

    public static StoreChoice ofWebLog() {
        return new StoreChoice(Store.BIGTABLE, Basis.WEB_LOG);
    }

    /** The inverse of {@link #mark}; none for any other text. */
    public static Optional<StoreChoice> ofMark(String mark) {
        return mark.equalsIgnoreCase(WEB)
                ? Optional.of(ofWebLog())
                : Arrays.stream(Store.values())
                        .filter(store -> store.label().equalsIgnoreCase(mark))
                        .findFirst()
                        .map(StoreChoice::named);
    }

    /** What Keyheat's CSV must say for the same choice to be made when it is read; none if nothing. */
    public Optional<String> mark() {
        return switch (basis) {
            case NAMED -> Optional.of(store.label());
            case WEB_LOG -> Optional.of(WEB);
            case ASSUMED -> Optional.empty();
        };
    }

    /** A store that nothing names follows the placement. */
    public StoreChoice under(Placement placement) {
        return isNamed() ? this : new StoreChoice(usualFor(placement), basis);
    }

    public boolean isNamed() {
        return basis == Basis.NAMED;
    }

    private static Store usualFor(Placement placement) {
        return placement == Placement.HASH ? Store.HASHED : Store.BIGTABLE;
    }
}
