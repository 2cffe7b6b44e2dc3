package dev.keyheat.advice.internal.stores;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.internal.RedisSlots;
import dev.keyheat.cluster.internal.Work;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A hash tag whose keys together take much of a node's share in some periods, though no one of them takes most of it.
 *
 * @param tag with its braces
 * @param extents from its first key to its last, in each row type that has any
 * @param share its part of the work in its worst period
 * @param work its work in all the periods that were looked at
 */
record CrowdedTag(RowKey tag, int slot, int keys, List<KeyRange> extents, TimeRange time, double share, double work) {
    /** Two tags of more than half a node's share each no longer fit on one node. */
    private static final double PART_OF_A_NODE = 0.5;

    /** Busiest first. The periods are in order, and few: each takes room for every slot. */
    static List<CrowdedTag> find(Evidence evidence, List<Period> periods) {
        Tally tally = new Tally(evidence, periods);
        double[][] bySlot = new double[RedisSlots.COUNT][];
        tally.forEachTaggedKey((rank, key, slot) -> {
            bySlot[slot] = bySlot[slot] == null ? new double[periods.size()] : bySlot[slot];
            tally.add(rank, bySlot[slot]);
        });
        BitSet crowded = new BitSet();
        IntStream.range(0, bySlot.length)
                .filter(slot -> bySlot[slot] != null && tally.crowdedPeriods(bySlot[slot]).length > 0)
                .forEach(crowded::set);
        if (crowded.isEmpty()) {
            return List.of();
        }
        Map<RowKey, Group> groups = new TreeMap<>();
        tally.forEachTaggedKey((rank, key, slot) -> {
            if (crowded.get(slot)) {
                groups.computeIfAbsent(key.tag(), tag -> new Group(tally, tag, slot))
                        .add(rank);
            }
        });
        return groups.values().stream()
                .flatMap(group -> group.crowded().stream())
                .sorted(Comparator.comparingDouble(tag -> -tag.work))
                .toList();
    }

    private interface KeyVisitor {
        void visit(int rank, TaggedKey key, int slot);
    }

    /** Counts keys' work in each of some periods, as the replay did. */
    private static final class Tally {
        private final Evidence evidence;
        private final AccessIndex index;
        private final Work work;
        private final List<Period> periods;
        private final long[] starts;

        Tally(Evidence evidence, List<Period> periods) {
            this.evidence = evidence;
            this.periods = periods;
            index = evidence.index();
            work = Work.of(index, evidence.replay().ignoredSizes());
            starts = periods.stream().mapToLong(period -> period.time().start()).toArray();
        }

        void forEachTaggedKey(KeyVisitor visitor) {
            AccessIndex.Reader reader = index.reader();
            for (int rank = 0, keys = index.keys(); rank < keys; rank++) {
                evidence.progress().check();
                TaggedKey key = TaggedKey.of(reader.key(rank)).orElse(null);
                if (key != null) {
                    visitor.visit(rank, key, RedisSlots.of(key.key().toBytes()));
                }
            }
        }

        /** Adds a key's work to each period's sum, and gives all of it. */
        double add(int rank, double[] sums) {
            double all = 0;
            for (int record = index.firstRecord(rank), end = index.firstRecord(rank + 1); record < end; record++) {
                long time = index.time(record);
                int found = Arrays.binarySearch(starts, time);
                int at = found >= 0 ? found : -found - 2;
                if (at >= 0 && periods.get(at).time().contains(time)) {
                    double own = evidence.replay().limits().inPeriod(rank, work.each(rank, record))
                            * (double) index.count(record);
                    sums[at] += own;
                    all += own;
                }
            }
            return all;
        }

        int[] crowdedPeriods(double[] sums) {
            return IntStream.range(0, sums.length)
                    .filter(at -> share(sums, at) * evidence.nodes() > PART_OF_A_NODE)
                    .toArray();
        }

        double share(double[] sums, int at) {
            return sums[at] / periods.get(at).work();
        }
    }

    /** The keys of one tag, which are added in order. */
    private static final class Group {
        private final Tally tally;
        private final RowKey tag;
        private final int slot;
        private final double[] sums;
        private final Map<Integer, KeyRange> byRowType = new LinkedHashMap<>();
        private int keys;
        private double busiestKey;

        Group(Tally tally, RowKey tag, int slot) {
            this.tally = tally;
            this.tag = tag;
            this.slot = slot;
            sums = new double[tally.periods.size()];
        }

        void add(int rank) {
            keys++;
            busiestKey = Math.max(busiestKey, tally.add(rank, sums));
            byRowType.merge(tally.evidence.table().indexAt(rank), KeyRange.of(rank), KeyRange::span);
        }

        /** None if it only shares a slot with a crowded tag, or if its load is one hot key's. */
        Optional<CrowdedTag> crowded() {
            int[] when = tally.crowdedPeriods(sums);
            double work = Arrays.stream(sums).sum();
            if (when.length == 0 || 2 * busiestKey > work) {
                return Optional.empty();
            }
            TimeRange time = tally.periods
                    .get(when[0])
                    .time()
                    .span(tally.periods.get(when[when.length - 1]).time());
            double share = IntStream.of(when)
                    .mapToDouble(at -> tally.share(sums, at))
                    .max()
                    .orElseThrow();
            return Optional.of(new CrowdedTag(tag, slot, keys, List.copyOf(byRowType.values()), time, share, work));
        }
    }
}
