package dev.keyheat.index.internal.columns;

import dev.keyheat.access.internal.ByteWords;
import dev.keyheat.index.internal.storage.Bytes;
import dev.keyheat.index.internal.storage.FrontCoding;
import dev.keyheat.index.internal.storage.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A byte string for each key or record. They are front-coded in small groups, so reading one decodes only its group. A
 * page holds some groups, followed by a directory of where each starts and where the last ends.
 */
public final class BytesColumn {

    /**
     * The first string of a group is stored whole. Larger groups are smaller to store, and slower to read at random.
     */
    static final int GROUP = 16;

    /** Large enough that the list of pages stays small beside them. */
    private static final int PAGE_BYTES = 64 << 10;

    /** Where a page lies, where its groups end within it, and how many strings they hold. */
    record Page(Storage.Extent extent, int directory, int strings) {}

    private final Page[] pages;
    private final int[] firstOfPage;

    /** Where each string lies among the stored ones; null unless it is a {@link #subset} of them. */
    private final @Nullable NumberColumn places;

    /** The pages of some writers, one after another. */
    BytesColumn(List<Page> pages) {
        this.pages = pages.toArray(Page[]::new);
        places = null;
        firstOfPage = new int[this.pages.length + 1];
        for (int page = 0; page < this.pages.length; page++) {
            firstOfPage[page + 1] = firstOfPage[page] + this.pages[page].strings();
        }
    }

    private BytesColumn(BytesColumn stored, NumberColumn places) {
        pages = stored.pages;
        firstOfPage = stored.firstOfPage;
        this.places = places;
    }

    /** So many of these strings, which stay where they are. {@link #placesFrom} says which. */
    BytesColumn subset(Storage storage, int size) {
        return new BytesColumn(this, new NumberColumn(storage, size, 0, stored()));
    }

    /** All stored strings of this column and, after them, another column's. Those are copied to the root of the storage, where
     * they outlast any number of such steps.
     */
    BytesColumn withStringsOf(BytesColumn other, Storage storage) {
        Stream<Page> copies = Stream.of(other.pages)
                .map(page -> new Page(storage.root().addAlone(page.extent()), page.directory(), page.strings()));
        return new BytesColumn(Stream.concat(Stream.of(pages), copies).toList());
    }

    void copyPlaces(int from, int to, NumberColumn.Writer writer) {
        if (places != null) {
            writer.addAll(places, from, to);
            return;
        }
        for (int place = from; place < to; place++) {
            writer.add(place);
        }
    }

    /** Takes the {@link #storedPlace} of each string of a subset, from one of them on. */
    NumberColumn.Writer placesFrom(int place) {
        return Objects.requireNonNull(places).writerAt(place);
    }

    int storedPlace(int place) {
        return places == null ? place : (int) places.get(Objects.checkIndex(place, places.size()));
    }

    private int pageWith(int storedPlace) {
        int found = Arrays.binarySearch(firstOfPage, Objects.checkIndex(storedPlace, stored()));
        return found >= 0 ? found : -found - 2;
    }

    public int size() {
        return places == null ? stored() : places.size();
    }

    int stored() {
        return firstOfPage[pages.length];
    }

    /** A reader for one thread. It is quickest going forward. */
    public Cursor cursor() {
        return new Cursor();
    }

    /** Decodes strings into one reused buffer. */
    public final class Cursor {
        private final FrontCoding entries = new FrontCoding(0);
        private int page;
        private int place = -1;
        private int groupEnd;

        private Cursor() {}

        /** The string at a place, as {@link FrontCoding#value} gives it. */
        public byte[] read(int string) {
            int wanted = storedPlace(string);
            if (wanted < place || wanted >= groupEnd) {
                openGroup(wanted);
            }
            entries.skip(wanted - place);
            place = wanted;
            return entries.value();
        }

        /** The length of the string that was read last. */
        public int length() {
            return entries.length();
        }

        /** A place at or a little before another, whose string is stored whole and so is quicker to read. */
        int startOfGroup(int string) {
            return places != null ? string : string - (string - firstOfPage[turnTo(string)]) % GROUP;
        }

        /** Only {@link #openGroup} relies on the page, so it may be turned between reads. */
        private int turnTo(int wanted) {
            if (wanted < firstOfPage[page] || wanted >= firstOfPage[page + 1]) {
                page = pageWith(wanted);
            }
            return page;
        }

        private void openGroup(int wanted) {
            turnTo(wanted);
            int group = (wanted - firstOfPage[page]) / GROUP;
            Storage.Extent extent = pages[page].extent();
            long bounds = extent.block().getLong(extent.at() + pages[page].directory() + group * Integer.BYTES);
            int start = (int) bounds;
            int end = (int) (bounds >>> Integer.SIZE);
            entries.open(new Storage.Extent(extent.block(), extent.at() + start, end - start));
            place = firstOfPage[page] + group * GROUP - 1;
            groupEnd = Math.min(place + 1 + GROUP, firstOfPage[page + 1]);
        }
    }

    /** Stores strings in the order in which they come. */
    static final class Writer {
        private final Storage storage;
        private final List<Page> pages = new ArrayList<>();
        private byte[] page = new byte[256];
        private byte[] directory = new byte[64];
        private int used;
        private int strings;
        private int groups;

        Writer(Storage storage) {
            this.storage = storage;
        }

        /** Adds a string that has at least {@code shared} bytes in common with the one before. */
        void add(byte[] source, int from, int length, int shared) {
            boolean startsGroup = strings % GROUP == 0;
            if (startsGroup) {
                if (used >= PAGE_BYTES) {
                    storePage();
                }
                markGroup();
            }
            if (used + FrontCoding.LONGEST_HEAD + length + Bytes.PADDING > page.length) {
                page = Bytes.withRoom(page, used + FrontCoding.LONGEST_HEAD + length);
            }
            used = FrontCoding.write(page, used, source, from, length, startsGroup ? 0 : shared);
            strings++;
        }

        List<Page> finish() {
            if (strings > 0) {
                storePage();
            }
            return pages;
        }

        private void markGroup() {
            directory = Bytes.withRoom(directory, groups * Integer.BYTES);
            ByteWords.putInt(directory, groups++ * Integer.BYTES, used);
        }

        private void storePage() {
            markGroup();
            int length = used + groups * Integer.BYTES;
            page = Bytes.withRoom(page, length);
            System.arraycopy(directory, 0, page, used, length - used);
            pages.add(new Page(storage.add(page, length), used, strings));
            used = 0;
            strings = 0;
            groups = 0;
        }
    }
}
