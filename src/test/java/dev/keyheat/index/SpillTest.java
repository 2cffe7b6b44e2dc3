package dev.keyheat.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Progress;
import dev.keyheat.index.internal.storage.MemoryBudget;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpillTest {
    private static final List<Logged> LOG = Logged.random(5, Logged.Shape.ENTITY_AND_TIME, 20_000);
    private static final long SMALL_HEAP = 500_000;

    @TempDir
    Path folder;

    @Test
    void aClosedIndexLeavesNothingAndCanStillBeRead() {
        MemoryBudget budget = new MemoryBudget(SMALL_HEAP, 2, folder);
        AccessIndex first = index(budget, Progress.NONE);
        AccessIndex second = index(budget, Progress.NONE);
        List<Logged> records = Logged.in(first);
        first.close();
        second.close();
        assertThat(folder).isEmptyDirectory();
        assertThat(budget.reserved()).isZero();
        assertThat(Logged.in(second)).hasSameSizeAs(LOG).isEqualTo(records);
    }

    @Test
    void aClosedIndexStaysReadableUntilItIsIdleAndThenCancelsItsReaders() {
        Queue<Runnable> delayed = new ArrayDeque<>();
        AccessIndex index = index(new MemoryBudget(SMALL_HEAP, 2, folder, delayed::add), Progress.NONE);
        index.close();
        index.close();

        for (int wait = 0; wait < 3; wait++) {
            assertThat(Logged.in(index)).hasSameSizeAs(LOG);
            delayed.remove().run();
        }
        delayed.remove().run();

        assertThat(delayed).isEmpty();
        assertThatThrownBy(() -> Logged.in(index)).isInstanceOf(CancellationException.class);
        assertThatThrownBy(() -> Summary.of(index, index.whole(), 1, Progress.NONE))
                .isInstanceOf(CancellationException.class);
    }

    @Test
    void aCancelledReadLeavesNothingWheneverItStops() {
        MemoryBudget budget = new MemoryBudget(SMALL_HEAP, 2, folder);
        AtomicInteger checks = new AtomicInteger();
        index(budget, () -> checks.incrementAndGet() < 0).close();
        for (int allowed : new int[] {0, checks.get() / 2, checks.get() - 1}) {
            AtomicInteger left = new AtomicInteger(allowed);
            assertThatThrownBy(() -> index(budget, () -> left.getAndDecrement() <= 0))
                    .isInstanceOf(CancellationException.class);
            assertThat(folder).isEmptyDirectory();
            assertThat(budget.reserved()).isZero();
        }
    }

    @Test
    void theFolderIsNeededOnlyBeyondMemory() {
        Path missing = folder.resolve("missing");
        assertThat(index(new MemoryBudget(1L << 30, 2, missing), Progress.NONE).records())
                .isEqualTo(LOG.size());
        assertThatThrownBy(() -> index(new MemoryBudget(SMALL_HEAP, 2, missing), Progress.NONE))
                .isInstanceOf(KeyheatException.class)
                .hasMessageContainingAll(missing.toString(), "no such file or folder", "TMPDIR");
    }

    private static AccessIndex index(MemoryBudget budget, Progress progress) {
        try (Log log = Log.read(Logged.source(LOG, 2), LogFilter.ALL, progress, budget)) {
            return log.busiest(progress);
        }
    }
}
