package dev.keyheat.index.internal.columns;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.index.internal.storage.MemoryBudget;
import dev.keyheat.index.internal.storage.Storage;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NumberColumnTest {
    @Test
    void aColumnHoldsNumbersAcrossItsBlocks(@TempDir Path folder) {
        int size = (1 << 24) + 5;
        try (Storage storage = new Storage(new MemoryBudget(1L << 30, 1, folder))) {
            NumberColumn column = new NumberColumn(storage, size, -7, 70_000);
            NumberColumn.Writer writer = column.writerAt(size - 10);
            for (int i = 0; i < 10; i++) {
                writer.add(7_000 * i - 7);
            }
            writer.flush();
            long[] across = new long[10];
            long[] within = new long[5];
            column.read(size - 10, 10, across);
            column.read(size - 5, 5, within);
            int[] places = new int[10];
            long[] picked = new long[4];
            assertThat(column.select(size - 10, size, 7_000 * 3 - 7, 7_000 * 7 - 8, places))
                    .isEqualTo(4);
            column.pick(places, 4, picked);
            assertThat(places).startsWith(size - 7, size - 6, size - 5, size - 4);
            assertThat(picked).containsExactly(20_993, 27_993, 34_993, 41_993);
            for (int i = 0; i < 10; i++) {
                assertThat(column.get(size - 10 + i)).isEqualTo(7_000 * i - 7).isEqualTo(across[i]);
                assertThat(within[i / 2]).isEqualTo(7_000 * (5 + i / 2) - 7);
            }
        }
    }
}
