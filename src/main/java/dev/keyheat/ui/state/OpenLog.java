package dev.keyheat.ui.state;

import dev.keyheat.access.AccessSource;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.HotTablets;
import dev.keyheat.access.internal.Store;
import dev.keyheat.access.internal.StoreChoice;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Log;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.view.internal.Narrowing;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The log in the window.
 *
 * @param source what it was read from; a feature can tell its own kind of source, and read it again
 * @param files the files among that source, which no output may overwrite
 * @param index what the narrowing keeps of the chosen table. The heatmap draws it on the bands of its frame
 * @param whole the chosen table
 */
public record OpenLog(
        AccessSource source, List<Path> files, Log log, AccessIndex index, AccessIndex whole, Narrowing narrowing)
        implements AutoCloseable {

    public OpenLog(AccessSource source, List<Path> files, Log log, AccessIndex index) {
        this(source, files, log, index, index, Narrowing.NONE);
    }

    /** This log, just read, with only what a narrowing keeps. It is slow, and closes the log on failure. */
    public OpenLog narrowedTo(Narrowing wanted, Progress progress) {
        try {
            return narrowed(wanted, progress);
        } catch (RuntimeException failure) {
            close();
            throw failure;
        }
    }

    /** This log, just read, under an earlier one's filter; or all of it, if that filter does not suit it. It is slow. */
    public OpenLog withFilterOf(Narrowing earlier, Progress progress) {
        try {
            return narrowed(earlier.withScope(Optional.empty()), progress);
        } catch (KeyheatException keepsNothing) {
            return this;
        } catch (RuntimeException failure) {
            close();
            throw failure;
        }
    }

    /** The same table under another narrowing. The frame stays, and with it the bands, unless the scope changes. */
    OpenLog narrowed(Narrowing wanted, Progress progress) {
        boolean sameKeys = wanted.scope().equals(narrowing.scope());
        AccessIndex table = table();
        AccessIndex keys = sameKeys ? index.frame() : wanted.keysOf(table, progress);
        try {
            return new OpenLog(
                    source,
                    files,
                    log,
                    wanted.accessesOf(keys, progress),
                    wanted.scope().isEmpty() ? keys : table,
                    wanted);
        } catch (RuntimeException failure) {
            if (!sameKeys && wanted.scope().isPresent()) {
                keys.close();
            }
            throw failure;
        }
    }

    /** Under a key schema, which holds for the whole table even while only some of it is analysed. It is slow. */
    OpenLog withKeySchema(String schema, Progress progress) {
        AccessIndex declared = Schemas.declare(index, schema, progress);
        Schemas.of(declared.frame(), progress);
        return new OpenLog(
                source,
                files,
                log,
                declared,
                narrowing.scope().isEmpty() ? declared.frame() : Schemas.declare(table(), schema, progress),
                narrowing);
    }

    /** Judged as another store's, and the whole table too if only some of it is analysed. */
    OpenLog withStore(Store store) {
        return new OpenLog(source, files, log, index, whole.withStore(store), narrowing)
                .withIndex(index.withStore(store));
    }

    OpenLog withHotTablets(Optional<HotTablets> list) {
        return new OpenLog(source, files, log, index, whole.withHotTablets(list), narrowing)
                .withIndex(index.withHotTablets(list));
    }

    /** With the store and the hot tablets that a user has chosen for an earlier index of the same log, if they have. */
    public OpenLog withChoicesOf(AccessIndex earlier) {
        StoreChoice choice = earlier.info().storeChoice();
        OpenLog judged =
                choice.isNamed() && !choice.equals(index.info().storeChoice()) ? withStore(choice.store()) : this;
        return earlier.hotTablets().isEmpty() ? judged : judged.withHotTablets(earlier.hotTablets());
    }

    /** The whole table, under the delimiter that is now in force. */
    public AccessIndex table() {
        return whole.delimiter().equals(index.delimiter()) ? whole : whole.withDelimiter(index.delimiter());
    }

    /** Whether this is a later state of a followed log, so that what was worked out before can stay up meanwhile. */
    boolean grewFrom(OpenLog earlier) {
        return !files.isEmpty()
                && source.equals(earlier.source)
                && index.table().equals(earlier.index.table())
                && narrowing.equals(earlier.narrowing)
                && log != earlier.log
                && whole.records() >= earlier.whole.records();
    }

    /** The same accesses, read in another way. */
    OpenLog withIndex(AccessIndex other) {
        return new OpenLog(source, files, log, other, narrowing.scope().isPresent() ? whole : other.frame(), narrowing);
    }

    /** Closes what its narrowing made, but for the frame if another state of the table shares that. */
    void closeNarrowing(Narrowing kept) {
        if (!narrowing.where().isEmpty()) {
            index.close();
        }
        if (narrowing.scope().isPresent() && !narrowing.scope().equals(kept.scope())) {
            index.frame().close();
        }
    }

    @Override
    public void close() {
        closeNarrowing(Narrowing.NONE);
        whole.close();
        log.close();
    }
}
