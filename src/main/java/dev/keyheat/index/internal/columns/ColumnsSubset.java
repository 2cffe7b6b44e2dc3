package dev.keyheat.index.internal.columns;

import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.Workers;
import dev.keyheat.index.internal.rows.Totals;
import dev.keyheat.index.internal.storage.MemoryBudget;
import dev.keyheat.index.internal.storage.Storage;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of some of an index's records. They are in order already, so nothing is sorted: the numbers are copied,
 * and the keys and further columns are read where they lie.
 */
public final class ColumnsSubset {
    /**
     * Which records of some neighbouring keys are kept.
     *
     * @param kept a bit for each record from the first on
     * @param keyStarts likewise, set for the first record of each key
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared, and a copy would cost a bit for each record.
    public record Bits(int firstRank, int firstRecord, long[] kept, long[] keyStarts) {}

    /** With how many keys and records the bits keep. */
    public record Part(Bits bits, int keys, int records) {}

    private final Columns from;
    private final Storage storage;
    private final List<Part> parts;
    private final int[] firstRanks;
    private final int[] firstRecords;

    private ColumnsSubset(Columns from, Storage storage, List<Part> parts) {
        this.from = from;
        this.storage = storage;
        this.parts = parts;
        firstRanks = new int[parts.size() + 1];
        firstRecords = new int[parts.size() + 1];
        for (int part = 0; part < parts.size(); part++) {
            firstRanks[part + 1] = firstRanks[part] + parts.get(part).keys;
            firstRecords[part + 1] = firstRecords[part] + parts.get(part).records;
        }
    }

    /** The parts are in key order, and keep at least one record. What they come from stays open as long as the result. */
    public static Columns of(Columns from, List<Part> parts, Totals totals, MemoryBudget budget, Progress progress) {
        Storage storage = from.storage().dependent();
        try {
            return new ColumnsSubset(
                            from,
                            storage,
                            parts.stream().filter(part -> part.records > 0).toList())
                    .fill(totals, budget.threads(), progress);
        } catch (RuntimeException | Error failure) {
            storage.close();
            throw failure;
        }
    }

    private Columns fill(Totals totals, int threads, Progress progress) {
        Columns columns =
                Columns.toFill(storage, totals, firstRanks[parts.size()], from.keys(), from.optionalFields(), threads);
        Workers.run(threads, parts.size(), part -> {
            progress.check();
            copy(part, columns);
        });
        storage.finishWriting();
        CrossedKeys.trace(columns, totals, firstRanks, threads, progress);
        return columns;
    }

    private void copy(int number, Columns to) {
        int start = firstRecords[number];
        List<NumberColumn> sources = List.of(from.time(), from.count(), from.bytes(), from.latency());
        List<NumberColumn.Writer> writers = Stream.of(to.time(), to.count(), to.bytes(), to.latency())
                .map(column -> column.writerAt(start))
                .toList();
        BytesColumn oldFields = from.optionalFields();
        BytesColumn newFields = to.optionalFields();
        NumberColumn.Writer places = newFields == null ? null : newFields.placesFrom(start);
        KeyWriter keys = new KeyWriter(to, firstRanks[number], start);
        long[] numbers = new long[KeptBatch.MOST];
        for (KeptBatch batch = new KeptBatch(parts.get(number).bits); batch.next(); ) {
            for (int column = 0; column < sources.size(); column++) {
                if (writers.get(column).holdsAnything()) {
                    writers.get(column).addAll(batch.gather(sources.get(column), numbers), batch.size());
                }
            }
            if (oldFields != null && places != null) {
                places.addAll(batch.gatherPlaces(oldFields, numbers), batch.size());
            }
            keys.add(batch.gather(from.marks(), numbers), batch.ranks(), batch.size());
        }
        Stream.concat(writers.stream(), Stream.ofNullable(places)).forEach(NumberColumn.Writer::flush);
        keys.finish(number == parts.size() - 1);
    }

    /** Writes one part's marks, keys and first records. A key's first kept record now starts it. */
    private final class KeyWriter {
        private final NumberColumn.Writer marks;
        private final NumberColumn.Writer places;
        private final NumberColumn.@Nullable Writer starts;
        private final long[] keyPlaces = new long[KeptBatch.MOST];
        private final long[] keyStarts = new long[KeptBatch.MOST];
        private int lastRank = -1;
        private int record;

        KeyWriter(Columns to, int firstRank, int firstRecord) {
            marks = to.marks().writerAt(firstRecord);
            places = to.keys().placesFrom(firstRank);
            starts = to.firstRecords() == null ? null : to.firstRecords().writerAt(firstRank);
            record = firstRecord;
        }

        void add(long[] oldMarks, int[] ranks, int size) {
            int keys = findKeys(oldMarks, ranks, size);
            marks.addAll(oldMarks, size);
            places.addAll(keyPlaces, keys);
            if (starts != null) {
                starts.addAll(keyStarts, keys);
            }
        }

        /** Marks the records that start a key, with no branch on which do, and returns how many there are. */
        private int findKeys(long[] oldMarks, int[] ranks, int size) {
            int keys = 0;
            int last = lastRank;
            for (int i = 0; i < size; i++) {
                int startsKey = Integer.signum(ranks[i] - last);
                last = ranks[i];
                oldMarks[i] = (oldMarks[i] & ~Columns.STARTS_KEY) | (-startsKey & Columns.STARTS_KEY);
                keyPlaces[keys] = from.keys().storedPlace(last);
                keyStarts[keys] = (long) record + i;
                keys += startsKey;
            }
            lastRank = last;
            record += size;
            return keys;
        }

        /** The last part also says where the records end. */
        void finish(boolean isLast) {
            if (starts != null && isLast) {
                starts.add(record);
            }
            Stream.of(marks, places, starts).filter(Objects::nonNull).forEach(NumberColumn.Writer::flush);
        }
    }
}
