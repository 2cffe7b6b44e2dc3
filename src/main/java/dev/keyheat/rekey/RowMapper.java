package dev.keyheat.rekey;

import dev.keyheat.access.Access;
import dev.keyheat.access.Hashes;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.template.KeyBuilder;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.internal.Claims;
import dev.keyheat.template.internal.Rule;
import dev.keyheat.template.internal.Rules;
import java.util.HashMap;
import java.util.Map;

/**
 * Gives the accesses of one logged row their new keys. A write makes its key from its own fields. A read or a delete
 * must find a row that a write made, so it takes its time, and any column that it lacks, from the entity's latest
 * write. For one thread.
 */
final class RowMapper {
    /** Takes a record under its new key. A record comes once for each random bucket that it touches. */
    @FunctionalInterface
    interface Visitor {
        void visit(int record, Access moved);
    }

    private static final int NONE = -1;

    private final AccessIndex index;
    private final KeyBuilder builder;
    private final AccessIndex.Reader reader;
    private final AccessIndex.Reader writeReader;
    private final Rules rules;
    private final int[] bucketsOfRules;
    private final boolean usesColumns;
    private final boolean usesTime;
    private final boolean hasWrites;

    /** Of the bulk of the log, so that one wild timestamp does not date every row that was written before. */
    private final long logStart;

    /** Where one old row holds several entities, told apart by a column: each one's latest write. */
    private final Map<RowKey, Long> latestTimes = new HashMap<>();

    private int rank;
    private int buckets;
    private int latestWrite;
    private int firstWrite;
    private boolean lacksField;

    /** @param reader one of its own, which decodes the template's columns and any others that are to be passed on */
    RowMapper(AccessIndex index, KeyTemplate template, AccessIndex.Reader reader) {
        this.index = index;
        builder = template.builder(index.delimiter());
        this.reader = reader;
        writeReader = index.reader(template.columns());
        rules = template.rules();
        bucketsOfRules = rules.list().stream().mapToInt(Rule::randomBuckets).toArray();
        buckets = template.randomBuckets();
        usesColumns = !template.columns().isEmpty();
        usesTime = template.usesTime();
        hasWrites = index.accesses(Operation.WRITE) > 0;
        logStart = index.bulk().time().start();
    }

    /**
     * Visits a row's records, but not scans of a range. A row that only starts scans is visited once, as a scan, so
     * that it keeps a place among the new keys.
     *
     * @return false if some record lacked a field and kept its key
     */
    boolean map(int rank, Visitor visitor) {
        int first = index.firstRecord(rank);
        int end = index.firstRecord(rank + 1);
        this.rank = rank;
        if (!rules.isPlain()) {
            Access any = reader.read(rank, first);
            int rule = rules.claims().find(any.keyBuffer(), any.keyOffset(), any.keyLength());
            buckets = rule == Claims.NONE ? 1 : bucketsOfRules[rule];
        }
        latestWrite = NONE;
        firstWrite = NONE;
        lacksField = false;
        boolean hasPoints = false;
        boolean looksUp = false;
        for (int record = end - 1; record >= first; record--) {
            boolean write = index.operation(record) == Operation.WRITE;
            firstWrite = write ? record : firstWrite;
            looksUp |= !write;
            hasPoints = hasPoints || !isRange(record);
        }
        boolean tracksEntities = usesTime && usesColumns && looksUp && firstWrite != NONE;
        latestTimes.clear();
        // A read sees the writes of its own millisecond, in whatever order the index holds them.
        int seen = first;
        for (int record = first; record < end; record++) {
            for (; looksUp && seen < end && index.time(seen) <= index.time(record); seen++) {
                note(seen, tracksEntities);
            }
            if (index.operation(record) == Operation.WRITE) {
                write(record, record - first, visitor);
            } else if (!isRange(record) || (!hasPoints && record == first && startsAtRow(record))) {
                lookUp(record, visitor);
            }
        }
        return !lacksField;
    }

    /** The new key of a scan's start, for a scan that crosses no logged row. */
    RowKey startOf(int rank, int record) {
        Access access = reader.read(rank, record);
        return builder.build(access, access.time(), 0) ? builder.key() : access.key();
    }

    private boolean isRange(int record) {
        return reader.scan(record) != null;
    }

    /** A scan by row count starts at a row; one with bounds starts at a prefix that may be no row's key. */
    private boolean startsAtRow(int record) {
        Scan scan = reader.scan(record);
        return scan != null && scan.endKey() == null && scan.limit() > 0;
    }

    private void note(int record, boolean tracksEntities) {
        if (index.operation(record) == Operation.WRITE) {
            latestWrite = record;
            if (tracksEntities && builder.build(writeReader.read(rank, record), 0, 0)) {
                latestTimes.put(builder.key(), index.time(record));
            }
        }
    }

    private void write(int record, int ordinal, Visitor visitor) {
        long count = index.count(record);
        int shares = (int) Math.min(count, buckets);
        int bucket = 0;
        for (int share = 0; share < shares; share++) {
            Access access = reader.read(rank, record);
            bucket = share == 0 ? draw(access, ordinal) : (bucket + 1) % buckets;
            if (!builder.build(access, access.time(), bucket)) {
                keep(record, access, visitor);
                return;
            }
            visitor.visit(record, builder.setKeyOf(access).count(count / shares + (share < count % shares ? 1 : 0)));
        }
    }

    private void lookUp(int record, Visitor visitor) {
        int write = latestWrite != NONE ? latestWrite : firstWrite;
        for (int bucket = 0; bucket < buckets; bucket++) {
            Access access = reader.read(rank, record);
            long time = timeOfRow(access);
            if (!builder.build(access, time, bucket)
                    && !(usesColumns && write != NONE && builder.build(writeReader.read(rank, write), time, bucket))) {
                keep(record, access, visitor);
                return;
            }
            visitor.visit(record, builder.setKeyOf(access));
        }
    }

    /**
     * When the row that an access looks for was written. One written before the log counts as written at its start.
     * A log with no write at all names no operations, or holds only one side of the traffic: each access is an event.
     */
    private long timeOfRow(Access access) {
        if (!hasWrites) {
            return access.time();
        } else if (!latestTimes.isEmpty() && builder.build(access, 0, 0)) {
            return latestTimes.getOrDefault(builder.key(), logStart);
        }
        return latestWrite == NONE ? logStart : index.time(latestWrite);
    }

    private void keep(int record, Access access, Visitor visitor) {
        lacksField = true;
        visitor.visit(record, access);
    }

    /** A bucket that looks random but follows from the write alone, so that every replay draws the same. */
    private int draw(Access access, int ordinal) {
        if (buckets == 1) {
            return 0;
        }
        long hash = access.time() * 0x9E3779B97F4A7C15L + ordinal;
        for (int i = 0; i < access.keyLength(); i++) {
            hash = (hash ^ access.keyBuffer()[access.keyOffset() + i]) * 0x100000001B3L;
        }
        return Math.floorMod(Hashes.mix(hash), buckets);
    }
}
