package dev.keyheat.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyheat.access.Figures;
import dev.keyheat.access.LogInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The names of one table's further columns, and the ids that stand for them in rows. An id comes from its name and not
 * from who came first, since ids take part in the order of rows.
 */
final class ColumnNames {
    /** JSON whose field names are data could otherwise fill the heap with them. */
    static final int MOST = 4_096;

    static final int LEFT_OUT = -1;

    private static final int ID_MASK = 0xFFFFFF;

    private static final class Name {
        final String text;
        final int id;
        volatile int latestPlace;

        Name(String text, int id) {
            this.text = text;
            this.id = id;
        }
    }

    private final Map<String, Name> byText = new HashMap<>();

    /** Open addressing, at most half full. */
    private @Nullable Name[] byId = new Name[1];

    private boolean overflowed;

    /** A look-up for one thread. */
    Ids ids() {
        return new Ids();
    }

    /** The name of an id. Call this only once all rows are written. */
    String nameOf(int id) {
        return Objects.requireNonNull(byId[slotOf(id)]).text;
    }

    /** In the log's order. An empty value moves those after it forward, so a column's latest place is its true one. */
    synchronized List<String> inOrder() {
        List<Name> names = new ArrayList<>(byText.values());
        names.sort(Comparator.<Name>comparingInt(name -> name.latestPlace).thenComparing(name -> name.text));
        return names.stream().map(name -> name.text).toList();
    }

    /** The info, with a warning if columns were left out. */
    synchronized LogInfo noteIn(LogInfo info) {
        return overflowed
                ? info.withWarning("The log has more than " + Figures.whole(MOST) + " further columns. The others were"
                        + " left out, so no key template can use them.")
                : info;
    }

    private synchronized @Nullable Name register(String text, int place) {
        Name name = byText.get(text);
        if (name == null) {
            if (byText.size() == MOST) {
                overflowed = true;
                return null;
            }
            name = new Name(text, freeId(text));
            byText.put(text, name);
            if (2 * byText.size() > byId.length) {
                byId = new Name[4 * byId.length];
                byText.values().forEach(known -> byId[slotOf(known.id)] = known);
            }
            byId[slotOf(name.id)] = name;
        }
        name.latestPlace = Math.max(place, name.latestPlace);
        return name;
    }

    private int freeId(String text) {
        CRC32 hash = new CRC32();
        hash.update(text.getBytes(UTF_8));
        int id = (int) hash.getValue() & ID_MASK;
        while (id == Extras.SCAN_ID || byId[slotOf(id)] != null) {
            id = (id + 1) & ID_MASK;
        }
        return id;
    }

    private int slotOf(int id) {
        int slot = id & (byId.length - 1);
        for (Name there; (there = byId[slot]) != null && there.id != id; ) {
            slot = (slot + 1) & (byId.length - 1);
        }
        return slot;
    }

    /** Remembers the name that it last saw at each place, since most lines have the columns of the line before. */
    final class Ids {
        private final Map<String, Name> seen = new HashMap<>();
        private @Nullable Name[] lastAt = new Name[0];

        private Ids() {}

        /** The id of an access's column at some place among its columns, or {@link #LEFT_OUT}. */
        int idOf(String text, int place) {
            Name name = place < lastAt.length ? lastAt[place] : null;
            return name != null && name.text.equals(text) ? name.id : lookUp(text, place);
        }

        private int lookUp(String text, int place) {
            Name name = seen.get(text);
            if (name == null || name.latestPlace < place) {
                name = register(text, place);
                if (name == null) {
                    return LEFT_OUT;
                }
                seen.put(text, name);
            }
            if (place >= lastAt.length) {
                lastAt = Arrays.copyOf(lastAt, 2 * place + 1);
            }
            lastAt[place] = name;
            return name.id;
        }
    }
}
