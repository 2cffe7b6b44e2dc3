package dev.keyheat.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyheat.index.internal.storage.MemoryBudget;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScratchTest {
    @ParameterizedTest
    @CsvSource({"1000000000, 20000012", "1000, 12"})
    void arraysHoldTheirValuesInTheHeapOrPastIt(long heap, long taken, @TempDir Path folder) {
        MemoryBudget budget = new MemoryBudget(heap, 1, folder);
        try (Scratch scratch = new Scratch(budget)) {
            Scratch.Ints small = scratch.ints(3);
            Scratch.Ints large = scratch.ints(5_000_000);
            IntStream.range(0, large.size()).forEach(at -> large.getAndAdd(at, -at));
            small.set(1, 7);

            assertThat(IntStream.range(0, large.size()).filter(at -> large.get(at) != -at))
                    .isEmpty();
            assertThat(IntStream.range(0, small.size()).map(small::get)).containsExactly(0, 7, 0);
            assertThat(scratch.ints(0).size()).isZero();
            assertThat(budget.reserved()).isEqualTo(taken);
        }
        assertThat(budget.reserved()).isZero();
    }

    @Test
    void anArrayOnDiskRefusesUseAfterClosing(@TempDir Path folder) {
        Scratch scratch = new Scratch(new MemoryBudget(1_000, 1, folder));
        Scratch.Ints ints = scratch.ints(100_000);
        scratch.close();
        assertThatThrownBy(() -> ints.set(50_000, 1)).isInstanceOf(IndexOutOfBoundsException.class);
    }
}
