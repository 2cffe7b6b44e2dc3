package dev.keyheat.index.internal.columns;

import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Workers;
import dev.keyheat.index.internal.rows.Totals;
import dev.keyheat.index.internal.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The columns of a large index and of a few later records, as one. Nothing is sorted or decoded: the large one's numbers
 * are copied in long runs, and all keys and further columns stay where they lie.
 */
public final class ColumnsMerge {
    /**
     * Some neighbouring entries of one of the two.
     *
     * @param added whether they are of the later records
     */
    private record Run(boolean added, int from, int to) {}

    private final Columns old;
    private final Columns added;
    private final Storage storage;
    private final Progress progress;
    private final List<Run> keyRuns = new ArrayList<>();
    private final List<Run> recordRuns = new ArrayList<>();

    /** For each added key: the first old rank that is not before it, and whether that is the same key. */
    private final int[] ranks;

    private final boolean[] known;

    /** For each added record, the old record that it goes in front of. */
    private final int[] places;

    private int keys;

    private ColumnsMerge(Columns old, Columns added, Storage storage, Progress progress) {
        this.progress = progress;
        this.old = old;
        this.added = added;
        this.storage = storage;
        ranks = new int[added.keys().size()];
        known = new boolean[ranks.length];
        places = new int[added.records()];
    }

    /** Both have further columns, or neither. The old ones stay open as long as the result, and the added can be closed. */
    public static Columns of(Columns old, Columns added, Totals totals, int threads, Progress progress) {
        Storage storage = old.storage().root().dependent();
        try {
            ColumnsMerge merge = new ColumnsMerge(old, added, storage, progress);
            merge.findPlaces();
            return merge.fill(totals, threads);
        } catch (RuntimeException | Error failure) {
            storage.close();
            throw failure;
        }
    }

    private void findPlaces() {
        KeyReader oldKeys = new KeyReader(old.keys());
        KeyReader addedKeys = new KeyReader(added.keys());
        int rank = 0;
        int keysTaken = 0;
        int recordsTaken = 0;
        keys = old.keys().size();
        for (int key = 0; key < ranks.length; key++) {
            progress.check();
            RowKey wanted = addedKeys.key(key);
            rank = oldKeys.rankFrom(rank, wanted);
            ranks[key] = rank;
            known[key] = rank < old.keys().size() && oldKeys.key(rank).equals(wanted);
            if (!known[key]) {
                add(keyRuns, false, keysTaken, rank);
                add(keyRuns, true, key, key + 1);
                keysTaken = rank;
                keys++;
            }
            int first = old.firstRecord(rank);
            int end = known[key] ? old.firstRecord(rank + 1) : first;
            for (int record = added.firstRecord(key); record < added.firstRecord(key + 1); record++) {
                places[record] = firstLaterThan(added.time().get(record), first, end);
                add(recordRuns, false, recordsTaken, places[record]);
                add(recordRuns, true, record, record + 1);
                recordsTaken = places[record];
            }
        }
        add(keyRuns, false, keysTaken, old.keys().size());
        add(recordRuns, false, recordsTaken, old.records());
    }

    private static void add(List<Run> runs, boolean ofAdded, int from, int to) {
        int last = runs.size() - 1;
        if (from < to) {
            runs.add(
                    new Run(ofAdded, last >= 0 && runs.get(last).added == ofAdded ? runs.remove(last).from : from, to));
        }
    }

    /** Among one key's old records. Added lines are nearly always later than all of them, so the last is tried first. */
    private int firstLaterThan(long time, int first, int end) {
        int low = first;
        for (int high = end, probe = end - 1; low < high; probe = (low + high) >>> 1) {
            if (old.time().get(probe) <= time) {
                low = probe + 1;
            } else {
                high = probe;
            }
        }
        return low;
    }

    private Columns fill(Totals totals, int threads) {

        BytesColumn oldFields = old.optionalFields();
        BytesColumn addedFields = added.optionalFields();
        Columns columns = Columns.toFill(
                storage,
                totals,
                keys,
                old.keys().withStringsOf(added.keys(), storage),
                oldFields == null || addedFields == null ? null : oldFields.withStringsOf(addedFields, storage),
                threads);
        BytesColumn fields = columns.optionalFields();
        List<Runnable> tasks = new ArrayList<>(
                List.of(() -> place(keyRuns, old.keys(), added.keys(), columns.keys()), () -> markKeys(columns)));
        Stream.<Function<Columns, NumberColumn>>of(Columns::time, Columns::count, Columns::bytes, Columns::latency)
                .forEach(column -> tasks.add(() -> copy(column, columns)));
        if (oldFields != null && addedFields != null && fields != null) {
            tasks.add(() -> place(recordRuns, oldFields, addedFields, fields));
        }
        Workers.run(threads, tasks.size(), task -> tasks.get(task).run());
        storage.finishWriting();
        CrossedKeys.trace(
                columns,
                totals,
                IntStream.rangeClosed(0, threads)
                        .map(part -> (int) ((long) keys * part / threads))
                        .toArray(),
                threads,
                progress);
        return columns;
    }

    private void copy(Function<Columns, NumberColumn> column, Columns to) {
        NumberColumn.Writer writer = column.apply(to).writerAt(0);
        for (Run run : recordRuns) {
            progress.check();
            writer.addAll(column.apply(run.added ? added : old), run.from, run.to);
        }
        writer.flush();
    }

    private void place(List<Run> runs, BytesColumn earlier, BytesColumn later, BytesColumn to) {
        NumberColumn.Writer writer = to.placesFrom(0);
        for (Run run : runs) {
            progress.check();
            if (run.added) {
                IntStream.range(run.from, run.to)
                        .forEach(place -> writer.add((long) earlier.stored() + later.storedPlace(place)));
            } else {
                earlier.copyPlaces(run.from, run.to, writer);
            }
        }
        writer.flush();
    }

    /** The marks and first records. A key that both have starts with whichever of their first records is earlier. */
    private void markKeys(Columns to) {
        NumberColumn.Writer marks = to.marks().writerAt(0);
        int taken = 0;
        for (int key = 0; key < ranks.length; key++) {
            progress.check();
            int first = added.firstRecord(key);
            int end = added.firstRecord(key + 1);
            int oldFirst = old.firstRecord(ranks[key]);
            boolean leads = places[first] == oldFirst;
            for (int record = first; record <= end; record++) {
                int upTo = record < end ? places[record] : known[key] ? Math.max(taken, oldFirst + 1) : taken;
                if (leads && record > first && taken == oldFirst && upTo > taken) {
                    marks.add(old.marks().get(taken++) & ~Columns.STARTS_KEY);
                }
                marks.addAll(old.marks(), taken, upTo);
                taken = upTo;
                if (record < end) {
                    marks.add(added.marks().get(record) & (leads ? -1 : ~Columns.STARTS_KEY));
                }
            }
        }
        marks.addAll(old.marks(), taken, old.records());
        marks.flush();
        if (to.firstRecords() != null) {
            writeFirstRecords(to.firstRecords().writerAt(0));
        }
    }

    /** A key starts after all old and added records of the keys before it. */
    private void writeFirstRecords(NumberColumn.Writer starts) {
        int rank = 0;
        for (int key = 0; key <= ranks.length; key++) {
            int before = added.firstRecord(key);
            for (int upTo = key < ranks.length ? ranks[key] : old.keys().size(); rank < upTo; rank++) {
                starts.add((long) old.firstRecord(rank) + before);
            }
            starts.add((long) old.firstRecord(rank) + before);
            rank += key < ranks.length && known[key] ? 1 : 0;
        }
        starts.flush();
    }
}
