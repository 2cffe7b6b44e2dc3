package dev.keyheat.schema.internal.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.index.KeyRange;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KeySetTest {
    private static final int KEYS = 60;

    @Test
    void agreesWithASetOfBits() {
        Random random = new Random(1);
        for (int round = 0; round < 1_000; round++) {
            List<KeyRange> first = ranges(random);
            List<KeyRange> second = ranges(random);
            KeySet one = new KeySet(first);
            KeySet other = new KeySet(second);
            BitSet both = bits(first);
            both.and(bits(second));
            BitSet left = bits(first);
            left.andNot(both);
            BitSet either = bits(second);
            either.or(left);

            assertIs(one.within(other), both);
            assertIs(one.without(other), left);
            assertIs(KeySet.union(List.of(one, other)), either);
            assertThat(second.stream().anyMatch(one::overlaps)).isEqualTo(!both.isEmpty());
        }
    }

    @Test
    void aSampleOfManyRangesIsNoLargerThanAskedFor() {
        KeySet keys = new KeySet(
                IntStream.range(0, 5_000).mapToObj(at -> KeyRange.of(3 * at)).toList());

        assertThat(keys.someKeys(100).boxed()).hasSize(100).isSorted().allMatch(keys::contains);
    }

    private static void assertIs(KeySet set, BitSet wanted) {
        assertThat(IntStream.range(0, 2 * KEYS).filter(set::contains).toArray())
                .isEqualTo(wanted.stream().toArray());
        assertThat(set.size()).isEqualTo(wanted.cardinality());
        assertThat(set)
                .isEqualTo(new KeySet(wanted.stream().mapToObj(KeyRange::of).toList()));
    }

    private static List<KeyRange> ranges(Random random) {
        return random.ints(random.nextInt(6), 0, KEYS)
                .mapToObj(from -> new KeyRange(from, from + random.nextInt(random.nextBoolean() ? 4 : KEYS)))
                .toList();
    }

    private static BitSet bits(List<KeyRange> ranges) {
        BitSet bits = new BitSet();
        ranges.forEach(range -> bits.set(range.from(), range.to()));
        return bits;
    }
}
