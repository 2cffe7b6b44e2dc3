package dev.keyheat.ui.state;

import dev.keyheat.access.AccessSource;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.Store;
import dev.keyheat.access.internal.StoreChoice;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Log;
import dev.keyheat.index.internal.KeyScope;
import dev.keyheat.schema.internal.Schemas;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The log in the window.
 *
 * @param source what it was read from; a feature can tell its own kind of source, and read it again
 * @param files the files among that source, which no output may overwrite
 * @param index the chosen table, or those of its keys that are being analysed alone
 * @param whole the chosen table
 */
public record OpenLog(AccessSource source, List<Path> files, Log log, AccessIndex index, AccessIndex whole)
        implements AutoCloseable {
    public OpenLog(AccessSource source, List<Path> files, Log log, AccessIndex index) {
        this(source, files, log, index, index);
    }

    /** This log, just read, with only the keys of a scope if there is one. It is slow, and closes the log on failure. */
    public OpenLog narrowedTo(Optional<KeyScope> scope, Progress progress) {
        try {
            return scope.map(keys -> withIndex(keysOf(whole, keys, progress))).orElse(this);
        } catch (RuntimeException failure) {
            close();
            throw failure;
        }
    }

    /** A schema that the user gave for other row types only says nothing about these keys, so theirs is inferred. */
    static AccessIndex keysOf(AccessIndex table, KeyScope scope, Progress progress) {
        AccessIndex keys = table.within(scope, progress);
        try {
            Schemas.of(keys, progress);
            return keys;
        } catch (KeyheatException fitsNoKey) {
            return keys.withKeySchema("");
        } catch (RuntimeException failure) {
            keys.close();
            throw failure;
        }
    }

    /** Under a key schema, which holds for the whole table even while only some keys are analysed. It is slow. */
    OpenLog withKeySchema(String schema, Progress progress) {
        AccessIndex declared = Schemas.declare(index, schema, progress);
        return new OpenLog(
                source, files, log, declared, index == whole ? declared : Schemas.declare(table(), schema, progress));
    }

    /** Judged as another store's, and the whole table too if only some keys are analysed. */
    OpenLog withStore(Store store) {
        AccessIndex judged = index.withStore(store);
        return new OpenLog(source, files, log, judged, index == whole ? judged : whole.withStore(store));
    }

    /** On the store that a user has chosen for an earlier index of the same log, if they have. */
    public OpenLog withStoreOf(AccessIndex earlier) {
        StoreChoice choice = earlier.info().storeChoice();
        return choice.isNamed() && !choice.equals(index.info().storeChoice()) ? withStore(choice.store()) : this;
    }

    /** The whole table, under the delimiter that is now in force. */
    AccessIndex table() {
        return whole.delimiter().equals(index.delimiter()) ? whole : whole.withDelimiter(index.delimiter());
    }
    /** Whether this is a later state of a followed log, so that what was worked out before can stay up meanwhile. */
    boolean grewFrom(OpenLog earlier) {
        return !files.isEmpty()
                && source.equals(earlier.source)
                && index.table().equals(earlier.index.table())
                && index.scope().equals(earlier.index.scope())
                && index.records() > earlier.index.records();
    }

    OpenLog withIndex(AccessIndex other) {
        return new OpenLog(source, files, log, other, other.scope().isPresent() ? whole : other);
    }

    /** Closes the copy of the keys that are being analysed alone, if there is one. */
    void closeScope() {
        if (index != whole) {
            index.close();
        }
    }

    @Override
    public void close() {
        closeScope();
        whole.close();
        log.close();
    }
}
